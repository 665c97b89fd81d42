// What is stored, and what happens when storing goes wrong.
import assert from 'node:assert/strict'
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { assertFails, HOUSE, LINTEL, newFolder, output, run, scratch, serve, until } from './harness.mjs'

const box = (id, name = '') => [{ create: { id, name, item: {} } }]
const tryToServe = (data) => run(LINTEL, ['serve', '--listen', '127.0.0.1:0', '--http', '127.0.0.1:0', '--data', data])

/** A folder with the sessions "house" and "other", that no server is using. */
async function storedFolder(t) {
  const data = newFolder()
  const server = await serve(t, ['--data', data, '--open', HOUSE])
  server.output('session', 'create', HOUSE, '--id', 'other')
  server.edit('house', box('a'))
  assert.equal(await server.stop(), 0)
  return data
}

function tamper(data, sql) {
  const database = new DatabaseSync(join(data, 'lintel.db'))
  database.exec(sql)
  database.close()
}

test('a data folder of format version 1 opens whole', async (t) => {
  const fixture = 'tests/stored/v1'
  const data = newFolder()
  for (const name of ['lintel.db', 'lintel.db-wal']) writeFileSync(join(data, name), readFileSync(join(fixture, name)))
  const server = await serve(t, ['--data', data])
  const { revision, labels, expireTime } = server.show('house')
  assert.deepEqual([revision, labels, expireTime], ['7', { client: 'Müller' }, '2999-01-01T00:00:00Z'])
  assert.deepEqual(server.saved('house'), {
    ...JSON.parse(readFileSync(join(fixture, 'house.lintel.json'))),
    formatVersion: 2,
  })
  const repeat = server.call('Apply', { sessionId: 'house', clientId: 'first', sequence: 1 }).reply
  assert.deepEqual(repeat, { revision: '7', inverse: [{ delete: { id: 'crate' } }] })
  assert.equal(server.edit('house', box('new')).revision, '8')
  await server.stop()
  const { user_version: version } = new DatabaseSync(join(data, 'lintel.db')).prepare('PRAGMA user_version').get()
  assert.equal(version, 2, 'an earlier release must now refuse it')
})

test('a data folder of format version 2 opens whole', async (t) => {
  const data = newFolder()
  writeFileSync(join(data, 'lintel.db'), readFileSync('tests/stored/v2/lintel.db'))
  const server = await serve(t, ['--data', data])
  assert.deepEqual(server.saved('fittings'), JSON.parse(readFileSync('tests/stored/v2/fittings.lintel.json')))
  assert.equal(server.edit('fittings', box('new')).revision, '2')
})

test('sessions are stored by default, and --open resumes one but never replaces it', async (t) => {
  const env = { HOME: newFolder() }
  let server = await serve(t, ['--open', HOUSE], env)
  server.edit('house', box('a'))
  server.output('session', 'create', '--id', 'fleeting', '--ephemeral')
  await server.stop('SIGKILL')
  assert.ok(existsSync(join(env.HOME, '.local/share/lintel/lintel.db')))

  server = await serve(t, ['--open', HOUSE], env)
  assert.equal(server.show('house').revision, '1')
  assertFails(server.run('session', 'show', 'fleeting'), /no session/)
  await server.stop()

  server = await serve(t, ['--open', scratch('house.json', '{"nodes":[{"id":"a","group":{}}]}')], env)
  assert.equal(server.show('house').revision, '1')
  assert.equal(server.show('house-2').nodeCount, 1)
})

test('one server uses a folder, and a backup can be made meanwhile', async (t) => {
  const data = await storedFolder(t)
  const server = await serve(t, ['--data', data])
  assertFails(tryToServe(data), /another server is using/)
  server.edit('house', box('b'))
  const copy = join(newFolder(), 'copy')
  output(LINTEL, ['backup', '--data', data, copy])
  assertFails(run(LINTEL, ['backup', '--data', data, copy]), /already holds a store/)
  assert.deepEqual((await serve(t, ['--data', copy])).saved('house'), server.saved('house'))
})

test('a store that is newer, damaged or foreign is refused and left as it is', async (t) => {
  const original = await storedFolder(t)
  const rewrite = (change) => (data) =>
    writeFileSync(join(data, 'lintel.db'), change(readFileSync(join(data, 'lintel.db'))))
  for (const [spoil, message] of [
    [(data) => tamper(data, 'PRAGMA user_version = 1000'), /format version 1000/],
    [(data) => tamper(data, 'PRAGMA application_id = 7'), /not a Lintel store/],
    [rewrite((bytes) => bytes.subarray(0, bytes.length / 2)), /damaged/],
    [rewrite((bytes) => bytes.fill(7, 4096 * 2, 4096 * 4)), /damaged/],
    [rewrite(() => ''), /damaged/],
  ]) {
    const data = newFolder()
    cpSync(original, data, { recursive: true })
    spoil(data)
    const before = readFileSync(join(data, 'lintel.db'))
    assertFails(tryToServe(data), message)
    assert.ok(readFileSync(join(data, 'lintel.db')).equals(before))
  }
})

for (const sql of [
  "UPDATE records SET record = substr(record, 2) WHERE id = 'house' AND number = 2",
  "DELETE FROM records WHERE id = 'house' AND number = 2",
  "UPDATE sessions SET header = x'00' WHERE id = 'house'",
]) {
  test(`one session is isolated after: ${sql}`, async (t) => {
    const data = await storedFolder(t)
    tamper(data, sql)
    const server = await serve(t, ['--data', data])
    assert.equal(server.call('Apply', { sessionId: 'house' }).code, 'DataLoss')
    assertFails(server.run('export', 'house', '-o', scratch('a.lintel')), /is damaged/)
    assertFails(server.run('session', 'create', '--id', 'house'), /already exists/)
    assert.equal(server.show('house').state, 'STATE_DAMAGED')
    assert.equal(server.edit('other', box('a')).revision, '1')
  })
}

test('a full disk gives clear refusals, loses nothing, and clears when space returns', async (t) => {
  const data = await storedFolder(t)
  let server = await serve(t, ['--data', data])
  const allow = (bytes) => output('prlimit', ['--pid', server.pid, `--fsize=${bytes}:unlimited`])
  allow(statSync(join(data, 'lintel.db')).size + 200_000)
  let accepted = 0
  let refusal
  while (!refusal) {
    const result = server.call('Apply', { sessionId: 'house', edits: box(`box${accepted}`, 'x'.repeat(20_000)) })
    if (result.code === 'OK') accepted++
    else refusal = result
  }
  assert.ok(accepted > 0)
  assert.equal(refusal.code, 'ResourceExhausted')
  assert.match(refusal.message, /disk is full, so nothing was changed/)

  allow(4000)
  assertFails(server.run('session', 'create', HOUSE), /disk is full/)
  assert.match(await (await server.get('/healthz')).text(), /disk is full/)
  assert.equal((await server.get('/livez')).status, 200)
  await until(() => server.call('grpc.health.v1.Health/Check', {}).reply.status === 'NOT_SERVING')
  const boxes = () => server.saved('house').nodes.filter(({ id }) => id.startsWith('box')).length
  assert.equal(boxes(), accepted)

  allow('unlimited')
  await until(async () => (await server.get('/readyz')).ok)
  assert.equal(server.edit('house', box(`box${accepted}`)).revision, `${accepted + 2}`)
  await server.stop('SIGKILL')
  server = await serve(t, ['--data', data])
  assert.equal(boxes(), accepted + 1)
})

test('the log is compacted', async (t) => {
  const data = await storedFolder(t)
  const server = await serve(t, ['--data', data])
  const rename = (i) => JSON.stringify({ edits: [{ update: { node: { id: 'a', name: `${i}`.padEnd(10_000) } } }] })
  server.output('edit', 'house', scratch('renames.jsonl', Array.from({ length: 500 }, (_, i) => rename(i)).join('\n')))
  await server.stop()
  assert.ok(statSync(join(data, 'lintel.db')).size < 500_000, 'a tenth of what was written')
})

test('an idle session leaves memory and comes back, but a watched or ephemeral one stays', async (t) => {
  const server = await serve(t, ['--data', await storedFolder(t), '--idle-time', '1ms'])
  assert.equal(await server.metric('loaded_sessions'), 0)
  await server.start('watch', 'other').nextLine()
  server.output('session', 'create', '--ephemeral')
  server.edit('house', box('b'))
  await until(() => server.logged('session-unloaded').length > 0)
  assert.equal(await server.metric('loaded_sessions'), 2)
  assert.equal(server.edit('house', [{ delete: { id: 'b' } }]).revision, '3')
})

test('labels are kept and searched, and a session expires', async (t) => {
  const data = newFolder()
  let server = await serve(t, ['--data', data])
  server.output('session', 'create', '--id', 'a', '--label', 'site=oak', '--label', 'stage=1', '--ttl', '1h')
  server.output('session', 'fork', 'a', '--id', 'b', '--label', 'site=elm')
  server.output('session', 'update', 'a', '--label', 'stage=', '--never-expire')
  await server.stop('SIGKILL')
  server = await serve(t, ['--data', data])
  const { id, labels, expireTime } = JSON.parse(server.output('session', 'list', '--json', '--label', 'site=oak'))
  assert.deepEqual([id, labels, expireTime], ['a', { site: 'oak' }, undefined])
  const viewer = server.start('watch', 'b')
  await viewer.nextLine()
  server.output('session', 'update', 'b', '--ttl', '1ms')
  assert.equal(await viewer.exited, 1)
  assertFails(server.run('session', 'show', 'b'), /no session/)
})
