import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { EXAMPLE, HOUSE, jsonLines, LINTEL, output, readValidGlb, run, SERVICE, scratch, serve } from './harness.mjs'

const serveHouse = (t) => serve(t, ['--in-memory', '--open', HOUSE])

test('the example edits apply, are watched, and export as they would build', async (t) => {
  const server = await serve(t, ['--in-memory', '--open', EXAMPLE])
  const watcher = server.start('watch', 'house', '--json')
  assert.ok(JSON.parse(await watcher.nextLine()).reset)
  const replies = jsonLines(server.output('edit', 'house', 'examples/edits.jsonl'))
  assert.deepEqual(
    replies.map(({ revision }) => revision),
    ['1', '2', '3', '4', '5'],
  )
  for (let revision; revision !== '5'; ) revision = JSON.parse(await watcher.nextLine()).revision

  const [saved, exported, built] = ['saved.lintel.json', 'exported.glb', 'built.glb'].map((name) => scratch(name))
  for (const path of [saved, exported]) server.output('export', 'house', '-o', path)
  output(LINTEL, ['build', saved, '-o', built])
  await readValidGlb(exported)
  assert.ok(readFileSync(exported).equals(readFileSync(built)))

  for (const series of [
    'sessions',
    'viewers',
    'edits_total',
    'system_seconds_total{system="wall.mesh"}',
    'nodes_rebuilt_total{system="wall.mesh"}',
    'edit_to_publish_seconds_count',
    'sent_bytes_total{rpc="Watch"}',
  ]) {
    assert.ok((await server.metric(series)) > 0, series)
  }
})

test('sessions are created, shown, listed and deleted', async (t) => {
  const server = await serveHouse(t)
  const id = server.output('session', 'create', HOUSE)
  assert.match(id, /^\w+$/)
  assert.ok(JSON.parse(server.output('session', 'show', id, '--json')).nodeCount > 40)
  assert.ok(server.output('session', 'list').includes(id))
  server.output('session', 'delete', id)
  assert.equal(server.run('session', 'show', id).stderr, `error: there is no session "${id}"\n`)
})

test('creating is safe to repeat, with an id or without', async (t) => {
  const server = await serveHouse(t)
  for (const request of [{ requestId: 'a' }, { requestId: 'b', sessionId: 'b' }]) {
    const [first, second] = [1, 2].map(() => server.call('CreateSession', request))
    assert.deepEqual([second.code, second.reply.id], ['OK', first.reply.id])
  }
  assert.equal(server.call('CreateSession', { requestId: 'c', sessionId: 'b' }).code, 'AlreadyExists')
})

test('edit answers every line, and fails if any was refused', async (t) => {
  const server = await serveHouse(t)
  server.output('session', 'create', '--id', 'lines')
  const create = '{"edits":[{"create":{"id":"a","group":{}}}]}'
  const { status, stdout } = run(
    LINTEL,
    ['edit', 'lines', '--server', server.address],
    `\ufeff{"edits":\r\n\r\n${create}\r\n${create}`,
  )
  assert.equal(status, 1)
  assert.deepEqual(
    jsonLines(stdout).map(({ revision, error }) => revision ?? error.code),
    ['CODE_MALFORMED', '1', 'CODE_DUPLICATE_ID'],
  )
})

test('grpcurl creates, edits and watches a session by reflection alone', async (t) => {
  const server = await serveHouse(t)
  const scene = { nodes: [{ id: 'level', level: {} }] }
  assert.equal(server.call('CreateSession', { sessionId: 'curl', scene }).reply.id, 'curl')
  const watcher = server.startCall('Watch', {}, '-H', 'x-lintel-session: curl')
  async function nextUpdate() {
    let text = ''
    while (!text.endsWith('\n}')) text += `\n${await watcher.nextLine()}`
    return JSON.parse(text)
  }
  assert.ok((await nextUpdate()).reset)
  const wall = { id: 'w1', parent: 'level', wall: { start: { x: 0, z: 0 }, end: { x: 4, z: 0 } } }
  assert.equal(server.call('Apply', { sessionId: 'curl', edits: [{ create: wall }] }).reply.revision, '1')
  const { nodes, meshes } = await nextUpdate()
  assert.equal(nodes[0].id, 'w1')
  assert.equal(nodes[0].parts.parts[0].mesh, meshes[0].id)
  assert.equal(server.call('Edit', { sessionId: 'curl', edits: [{ delete: { id: 'w1' } }] }).reply.revision, '2')
})

test('health answers over gRPC and HTTP', async (t) => {
  const server = await serveHouse(t)
  assert.equal(server.call('grpc.health.v1.Health/Check', { service: SERVICE }).reply.status, 'SERVING')
  assert.equal((await server.get('/healthz')).status, 200)
  assert.equal((await server.get('/other')).status, 404)
})

test('a second server cannot take the same port', async (t) => {
  const server = await serveHouse(t)
  const { status, stderr } = run(LINTEL, ['serve', '--in-memory', '--listen', server.address, '--http', '127.0.0.1:0'])
  assert.equal(status, 1)
  assert.match(stderr, /^error: cannot listen on /m)
})

test('the C++ example runs', async (t) => {
  const server = await serveHouse(t)
  assert.match(output('examples/room', [server.address]), /wall_0 has 12 triangles/)
})
