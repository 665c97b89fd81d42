import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { after, before, test } from 'node:test'
import { HOUSE, LINTEL, output, readValidGlb, run, scratch, start } from './harness.mjs'

const GRPCURL = 'external/env/bin/grpcurl'
const SERVICE = 'lintel.v1.SceneService'

let server
let address
let http

before(async () => {
  server = start(LINTEL, ['serve', '--listen', '127.0.0.1:0', '--http', '127.0.0.1:0', '--open', HOUSE])
  const line = await server.nextLine()
  address = line.match(/listening on ([^,]+)/)[1]
  http = line.match(/http:\/\/[^/]+/)[0]
})
after(async () => assert.equal(await server.stop(), 0))

const at = (...args) => [...args, '--server', address]
const jsonLines = (text) => text.trim().split('\n').map(JSON.parse)
const grpcurlArgs = (method, request, ...flags) => [
  '-plaintext',
  ...flags,
  '-d',
  JSON.stringify(request),
  address,
  method,
]
const grpcurl = (...args) => JSON.parse(output(GRPCURL, grpcurlArgs(...args)))

test('the example edits apply, are watched, and export as they would build', async (t) => {
  const watcher = start(LINTEL, at('watch', 'house', '--json'))
  t.after(watcher.stop)
  assert.ok(JSON.parse(await watcher.nextLine()).reset)
  const replies = jsonLines(output(LINTEL, at('edit', 'house', 'examples/edits.jsonl')))
  assert.deepEqual(
    replies.map(({ revision }) => revision),
    ['1', '2', '3', '4', '5'],
  )
  for (let revision; revision !== '5'; ) revision = JSON.parse(await watcher.nextLine()).revision

  const [saved, exported, built] = ['saved.lintel.json', 'exported.glb', 'built.glb'].map((name) => scratch(name))
  for (const path of [saved, exported]) output(LINTEL, at('export', 'house', '-o', path))
  output(LINTEL, ['build', saved, '-o', built])
  await readValidGlb(exported)
  assert.ok(readFileSync(exported).equals(readFileSync(built)))

  const metrics = await (await fetch(`${http}/metrics`)).text()
  for (const series of [
    'sessions',
    'viewers',
    'edits_total',
    'system_seconds_total{system="wall.mesh"}',
    'nodes_rebuilt_total{system="wall.mesh"}',
    'edit_to_publish_seconds_count',
    'sent_bytes_total{rpc="Watch"}',
  ]) {
    assert.ok(Number(metrics.split(`\nlintel_${series} `)[1]?.split('\n')[0]) > 0, series)
  }
})

test('sessions are created, shown, listed and deleted', () => {
  const id = output(LINTEL, at('session', 'create', HOUSE)).trim()
  assert.match(id, /^\w+$/)
  assert.ok(JSON.parse(output(LINTEL, at('session', 'show', id, '--json'))).nodeCount > 40)
  assert.ok(output(LINTEL, at('session', 'list')).includes(id))
  output(LINTEL, at('session', 'delete', id))
  assert.equal(run(LINTEL, at('session', 'show', id)).stderr, `error: there is no session "${id}"\n`)
})

test('edit answers every line, and fails if any was refused', () => {
  output(LINTEL, at('session', 'create', '--id', 'lines'))
  const create = '{"edits":[{"create":{"id":"a","group":{}}}]}'
  const { status, stdout } = run(LINTEL, at('edit', 'lines'), `\ufeff{"edits":\r\n\r\n${create}\r\n${create}`)
  assert.equal(status, 1)
  assert.deepEqual(
    jsonLines(stdout).map(({ revision, error }) => revision ?? error.code),
    ['CODE_MALFORMED', '1', 'CODE_DUPLICATE_ID'],
  )
})

test('grpcurl creates, edits and watches a session by reflection alone', async (t) => {
  const scene = { nodes: [{ id: 'level', level: {} }] }
  assert.equal(grpcurl(`${SERVICE}/CreateSession`, { sessionId: 'curl', scene }).id, 'curl')
  const watcher = start(GRPCURL, grpcurlArgs(`${SERVICE}/Watch`, {}, '-H', 'x-lintel-session: curl'))
  t.after(watcher.stop)
  async function nextUpdate() {
    let text = ''
    while (!text.endsWith('\n}')) text += `\n${await watcher.nextLine()}`
    return JSON.parse(text)
  }
  assert.ok((await nextUpdate()).reset)
  const wall = { id: 'w1', parent: 'level', wall: { start: { x: 0, z: 0 }, end: { x: 4, z: 0 } } }
  assert.equal(grpcurl(`${SERVICE}/Apply`, { sessionId: 'curl', edits: [{ create: wall }] }).revision, '1')
  const { nodes, meshes } = await nextUpdate()
  assert.equal(nodes[0].id, 'w1')
  assert.equal(nodes[0].parts.parts[0].mesh, meshes[0].id)
  assert.equal(grpcurl(`${SERVICE}/Edit`, { sessionId: 'curl', edits: [{ delete: { id: 'w1' } }] }).revision, '2')
})

test('health answers over gRPC and HTTP', async () => {
  assert.equal(grpcurl('grpc.health.v1.Health/Check', { service: SERVICE }).status, 'SERVING')
  assert.equal((await fetch(`${http}/healthz`)).status, 200)
  assert.equal((await fetch(`${http}/other`)).status, 404)
})

test('a second server cannot take the same port', () => {
  const { status, stderr } = run(LINTEL, ['serve', '--listen', address, '--http', '127.0.0.1:0'])
  assert.equal(status, 1)
  assert.match(stderr, /^error: cannot listen on [^\n]*\n$/)
})

test('the C++ example runs', () => {
  assert.match(output('examples/room', [address]), /wall_0 has 12 triangles/)
})
