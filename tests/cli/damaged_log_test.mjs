// What happens when SQLite's write-ahead log is damaged after the server was killed.
import assert from 'node:assert/strict'
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { assertFails, HOUSE, jsonLines, LINTEL, newFolder, output, run, scratch, serve } from './harness.mjs'

const [DATABASE, LOG, ACKS] = ['lintel.db', 'lintel.db-wal', 'lintel.db-ack']
const HEADER_BYTES = 32
const FRAME_BYTES = 24 + 4096
const EDITS = 40

const box = (id) => [{ create: { id, item: {} } }]
const read = (data, name) => readFileSync(join(data, name))
const backUp = (data, copy) => run(LINTEL, ['backup', '--data', data, copy])
const recover = (data) => output(LINTEL, ['recover', '--data', data])
const statesOn = (server) =>
  Object.fromEntries(jsonLines(server.output('session', 'list', '--json')).map(({ id, state }) => [id, state]))
const damagedOn = (server) => Object.keys(statesOn(server)).filter((id) => statesOn(server)[id] === 'STATE_DAMAGED')

async function serveCapped(t, data) {
  const server = await serve(t, ['--data', data])
  output('prlimit', ['--pid', server.pid, `--data=${4 * 2 ** 30}`])
  return server
}

function rewrite(data, name, change) {
  writeFileSync(join(data, name), change(read(data, name)))
}

/** Changes the byte of the log whose offset `place` gives from the log's length. */
const flip = (place) => (data) =>
  rewrite(data, LOG, (log) => {
    log[Math.floor(place(log.length))] ^= 1
    return log
  })
const flipInMiddle = flip((length) => length / 2)

let killed

/**
 * A folder whose database has the sessions "house" and "quiet", and whose log has 40 edits to "house". `oldAcks` is
 * what the file of acknowledgements held before the last edit.
 */
async function killedFolder(t) {
  if (!killed) {
    const data = newFolder()
    let server = await serveCapped(t, data)
    for (const id of ['house', 'quiet']) server.output('session', 'create', HOUSE, '--id', id)
    assert.equal(await server.stop(), 0)
    server = await serveCapped(t, data)
    for (let i = 1; i < EDITS; i++) server.edit('house', box(`box${i}`))
    const oldAcks = read(data, ACKS)
    assert.equal(server.edit('house', box('last')).revision, `${EDITS}`)
    await server.stop('SIGKILL')
    killed = { data, oldAcks }
  }
  const data = newFolder()
  cpSync(killed.data, data, { recursive: true })
  return { ...killed, data }
}

for (const [what, spoil] of Object.entries({
  'a changed byte in its header': flip(() => 17),
  'a changed byte in its first frame': flip(() => HEADER_BYTES + 100),
  'a changed byte in its middle': flipInMiddle,
  'a changed byte in its last commit': flip((length) => length - 1),
  'its last frame cut off': (data) => rewrite(data, LOG, (log) => log.subarray(0, -FRAME_BYTES)),
  'nothing in it': (data) => rewrite(data, LOG, () => ''),
  'no file': (data) => rmSync(join(data, LOG)),
})) {
  test(`a log with ${what} damages only the session that lost edits`, async (t) => {
    const { data } = await killedFolder(t)
    spoil(data)
    const server = await serveCapped(t, data)
    assert.deepEqual(statesOn(server), { house: 'STATE_DAMAGED', quiet: 'STATE_ACTIVE' })
    const refusal = server.call('Apply', { sessionId: 'house' })
    assert.equal(refusal.code, 'DataLoss')
    assert.match(refusal.message, /log has lost what followed its revision \d+/)
    assert.equal(server.logged('store-log-damaged').length, 1)
    assert.equal(server.logged('session-damaged')[0].session, 'house')
    assert.equal(server.edit('quiet', box('a')).revision, '1')
  })
}

for (const [what, tear] of Object.entries({
  'is missing its end': (data) => rewrite(data, LOG, (log) => log.subarray(0, -100)),
  'has a wrong frame before its last': flip((length) => length - FRAME_BYTES - 100),
})) {
  for (const hasAcks of [true, false]) {
    test(`an unacknowledged commit that ${what} is no damage, ${hasAcks ? 'with' : 'without'} ${ACKS}`, async (t) => {
      const { data, oldAcks } = await killedFolder(t)
      tear(data)
      writeFileSync(join(data, ACKS), hasAcks ? oldAcks : '')
      assert.equal(backUp(data, newFolder()).status, 0)
      const server = await serveCapped(t, data)
      assert.deepEqual(server.logged('store-log-damaged'), [])
      assert.equal(server.edit('house', box('last')).revision, `${EDITS}`)
    })
  }
}

test('a commit that the kill left unacknowledged is guarded once it has been served', async (t) => {
  const { data, oldAcks } = await killedFolder(t)
  const length = read(data, LOG).length
  writeFileSync(join(data, ACKS), oldAcks)
  const server = await serveCapped(t, data)
  assert.equal(server.show('house').revision, `${EDITS}`)
  await server.stop('SIGKILL')
  flip(() => length - 1)(data)
  assert.deepEqual(damagedOn(await serveCapped(t, data)), ['house'])
})

test('a damaged log that the database had taken in is not silent, and can be removed with no loss', async (t) => {
  const { data } = await killedFolder(t)
  const log = read(data, LOG)
  const database = new DatabaseSync(join(data, DATABASE))
  database.exec('PRAGMA wal_checkpoint')
  database.close()
  writeFileSync(join(data, LOG), log)
  flipInMiddle(data)
  assert.match(backUp(data, newFolder()).stderr, /is damaged/)
  rmSync(join(data, LOG))
  assert.equal((await serveCapped(t, data)).edit('house', box('next')).revision, `${EDITS + 1}`)
})

test(`damage to ${ACKS} alone harms nothing`, async (t) => {
  const { data } = await killedFolder(t)
  rewrite(data, ACKS, (acks) => acks.fill(0xff, 0, 8).subarray(0, -1))
  assert.deepEqual(damagedOn(await serveCapped(t, data)), [])
})

for (const [where, spoil] of Object.entries({ header: flip(() => 17), middle: flipInMiddle })) {
  test(`without ${ACKS}, damage in the log's ${where} counts against every session`, async (t) => {
    const { data } = await killedFolder(t)
    rmSync(join(data, ACKS))
    spoil(data)
    const server = await serveCapped(t, data)
    assert.deepEqual(damagedOn(server), ['house', 'quiet'])
    await server.stop('SIGKILL')
    recover(data)
    assert.deepEqual(damagedOn(await serveCapped(t, data)), [])
  })
}

test('the damaged files are kept, and the session stays damaged until the loss is accepted', async (t) => {
  const { data } = await killedFolder(t)
  flip((length) => length - 1)(data)
  const files = (folder) => [DATABASE, LOG, ACKS].map((name) => read(folder, name))
  const before = files(data)
  let server = await serveCapped(t, data)
  const [{ evidence }] = server.logged('store-log-damaged')
  server.edit('quiet', box('a'))
  assertFails(run(LINTEL, ['recover', '--data', data]), /another server is using/)
  for (const signal of ['SIGKILL', 'SIGTERM']) {
    await server.stop(signal)
    server = await serveCapped(t, data)
    assert.deepEqual(damagedOn(server), ['house'])
    assert.deepEqual(server.logged('store-log-damaged'), [])
  }
  await server.stop()
  assert.deepEqual(files(evidence), before)

  assert.equal(recover(data), `the session "house" of default goes on from revision ${EDITS - 1}\n`)
  assert.match(recover(data), /^no session/)
  server = await serveCapped(t, data)
  assert.equal(server.edit('house', box('last')).revision, `${EDITS}`)
  assert.equal(server.show('quiet').revision, '1')
})

test('a lost creation, deletion or change of labels is damage too', async (t) => {
  const { data } = await killedFolder(t)
  let server = await serveCapped(t, data)
  server.output('session', 'create', '--id', 'whole')
  const length = read(data, LOG).length
  server.output('session', 'delete', 'quiet')
  server.output('session', 'create', '--id', 'new')
  server.output('session', 'update', 'house', '--label', 'site=oak')
  await server.stop('SIGKILL')
  flip(() => length + 100)(data)
  server = await serveCapped(t, data)
  assert.deepEqual(damagedOn(server), ['house', 'new', 'quiet'])
  server.output('session', 'delete', 'quiet')
  await server.stop()
  assert.match(recover(data), /"new" of default is deleted/)
  assert.deepEqual(statesOn(await serveCapped(t, data)), { house: 'STATE_ACTIVE', whole: 'STATE_ACTIVE' })
})

test('a backup names the sessions that lost edits, keeps them damaged, and changes nothing', async (t) => {
  const { data } = await killedFolder(t)
  flipInMiddle(data)
  const before = read(data, LOG)
  const copy = newFolder()
  const { status, stderr } = backUp(data, copy)
  assert.equal(status, 1)
  assert.match(stderr, /^warning: the session "house" of default is damaged: .*\nerror: the copy was made, .* 1 of 2 /)
  assert.ok(read(data, LOG).equals(before))
  assert.deepEqual(readdirSync(copy), [DATABASE])
  assert.deepEqual(damagedOn(await serveCapped(t, copy)), ['house'])
})

test('a backup names a session whose record fails its checksum', async (t) => {
  const { data } = await killedFolder(t)
  const database = new DatabaseSync(join(data, DATABASE))
  database.exec("UPDATE records SET record = substr(record, 2) WHERE id = 'quiet'")
  database.close()
  const { status, stderr } = backUp(data, newFolder())
  assert.equal(status, 1)
  assert.match(stderr, /^warning: the session "quiet" of default is damaged: its record 1 fails its checksum\nerror/)
})

test('backups that are made during edits find no damage', async (t) => {
  const { data } = await killedFolder(t)
  const server = await serveCapped(t, data)
  const batches = Array.from({ length: 1000 }, (_, i) => JSON.stringify({ edits: box(`more${i}`), wait: true }))
  const editor = server.start('edit', 'house', scratch('batches.jsonl', batches.join('\n')))
  await editor.nextLine()
  for (let i = 0; i < 5; i++) assert.equal(backUp(data, newFolder()).stderr, '')
})
