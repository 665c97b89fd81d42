// Health, logs, settings and stopping.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { HOUSE, jsonLines, LINTEL, newFolder, run, serve, until } from './harness.mjs'

test('flags come from variables too, and the log is JSON', async (t) => {
  const server = await serve(t, [], { LINTEL_IN_MEMORY: '1', LINTEL_MAX_SESSIONS: '1', LINTEL_OPEN: HOUSE })
  assert.ok(server.show('house').ephemeral)
  assert.equal(server.call('CreateSession', {}).code, 'ResourceExhausted')
  assert.equal(await server.stop(), 0)
  assert.deepEqual(
    jsonLines(server.stderr()).map(({ level, event }) => `${level} ${event}`),
    ['info server-started', 'info session-created', 'info server-stopping', 'info server-stopped'],
  )
})

test('on SIGTERM streams are told to reconnect', async (t) => {
  const server = await serve(t, ['--in-memory'])
  const sessionId = server.output('session', 'create')
  const streams = [server.startCall('Watch', { sessionId }), server.startCall('Edit')]
  streams[1].stdin.write(JSON.stringify({ sessionId }))
  for (const stream of streams) await stream.nextLine()
  assert.equal(await server.stop(), 0)
  for (const stream of streams) {
    stream.stdin.end()
    await stream.exited
    assert.match(stream.stderr(), /Unavailable\s+Message: the server is stopping: reconnect/)
  }
})

/** A server whose store is locked, with one batch waiting for it. */
async function serveBlocked(t, ...flags) {
  const data = newFolder()
  const server = await serve(t, ['--data', data, '--open', HOUSE, '--stuck-time', '100ms', ...flags])
  const database = new DatabaseSync(join(data, 'lintel.db'))
  database.exec('BEGIN IMMEDIATE')
  const editor = server.start('edit', 'house')
  editor.stdin.end('{}')
  await until(async () => (await server.get('/healthz')).status === 503)
  return { server, editor, unblock: () => database.close() }
}

test('a commit that is stuck fails health but not liveness, and SIGTERM keeps its deadline', async (t) => {
  const { server } = await serveBlocked(t, '--stop-time', '1500ms')
  assert.match(await (await server.get('/healthz')).text(), /a commit has been stuck/)
  await until(() => server.call('grpc.health.v1.Health/Check', {}).reply.status === 'NOT_SERVING')
  const exited = server.stop()
  await until(async () => /stopping/.test(await (await server.get('/readyz')).text()))
  assert.equal((await server.get('/livez')).status, 200)
  assert.equal(server.call('GetSession', { sessionId: 'house' }).code, 'Unavailable')
  assert.equal(await exited, 1)
  assert.equal(server.logged('stop-deadline-passed').length, 1)
})

test('on SIGTERM a batch that was accepted is finished', async (t) => {
  const { server, editor, unblock } = await serveBlocked(t)
  const exited = server.stop()
  await until(async () => /stopping/.test(await (await server.get('/readyz')).text()))
  unblock()
  assert.equal(await editor.nextLine(), '{"revision":"1"}')
  assert.equal(await exited, 0)
})

test('a batch whose deadline passes while it waits is not applied', async (t) => {
  const { server, unblock } = await serveBlocked(t)
  assert.equal(server.call('Apply', { sessionId: 'house' }, '-max-time', '1').code, 'DeadlineExceeded')
  assert.equal(server.show('house').revision, undefined)
  unblock()
  assert.equal(server.edit('house', []).revision, '2')
})

test('the program tells its version, its completions and whether a server is ready', async (t) => {
  const lintel = (...args) => run(LINTEL, args)
  assert.match(lintel('--version').stdout, /^lintel \d+\.\d+\.\d+\n$/)
  assert.equal(lintel('complete', '--', 'session', 'cr').stdout, 'create\n')
  assert.equal(lintel('complete', '--', 'serve', '--data').stdout, '--data\n--database\n')
  const server = await serve(t, ['--in-memory'])
  const address = new URL(server.web).host
  assert.equal(lintel('health', '--http', address).status, 0)
  await server.stop()
  assert.equal(lintel('health', '--http', address).status, 1)
})
