// Every limit, on each side of it.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { assertFails, HOUSE, LINTEL, newFolder, output, scratch, serve, until } from './harness.mjs'
import { misbehaving, SLOW_LINTEL, times } from './misbehaving.mjs'

const wall = (id, end) => ({ id, parent: 'level', wall: { start: {}, end } })
const padded = (bytes) => ({ id: 'a', name: 'x'.repeat(bytes), group: {} })

// For each limit of a scene: a value for it, and the nodes that use so much of it.
const SCENES = {
  nodes: [5, (n) => times(n - 1, (i) => ({ id: `${i}`, group: {} }))],
  depth: [5, (n) => times(n, (i) => ({ id: `${i}`, parent: i ? `${i - 1}` : undefined, group: {} }))],
  // The level and the rest of the node take 20 bytes.
  'scene-bytes': [1000, (n) => [padded(n - 19)]],
  'polygon-points': [
    5,
    (n) => [{ id: 'a', parent: 'level', slab: { outline: { points: times(n, (i) => ({ x: i, z: i * i })) } } }],
  ],
  coordinate: [500, (n) => [wall('a', { x: n })]],
  openings: [
    5,
    (n) => [wall('w', { x: 9 }), ...times(n, (i) => ({ id: `${i}`, parent: 'w', [i % 2 ? 'door' : 'window']: {} }))],
  ],
  'junction-walls': [5, (n) => times(n, (i) => wall(`${i}`, { x: i, z: 3 }))],
  panes: [5, (n) => [wall('w', { x: 9 }), { id: 'a', parent: 'w', window: { columns: times(n, () => 1) } }]],
  steps: [20, (n) => [{ id: 'a', parent: 'level', stair: { stepCount: n } }]],
  'stair-segments': [
    5,
    (n) => [
      { id: 'a', parent: 'level', stair: {} },
      ...times(n, (i) => ({ id: `${i}`, parent: 'a', stairSegment: {} })),
    ],
  ],
  'roof-segments': [
    2,
    (n) => [{ id: 'a', parent: 'level', roof: {} }, ...times(n, (i) => ({ id: `${i}`, parent: 'a', roofSegment: {} }))],
  ],
  'roof-fixtures': [
    2,
    (n) => [
      { id: 'a', parent: 'level', roof: {} },
      { id: 'b', parent: 'a', roofSegment: {} },
      ...times(n, (i) => ({ id: `${i}`, parent: 'b', [i % 2 ? 'chimney' : 'skylight']: {} })),
    ],
  ],
  posts: [
    5,
    (n) => [
      {
        id: 'a',
        parent: 'level',
        fence: { style: 'STYLE_HORIZONTAL', start: {}, end: { x: n - 0.5 }, postSpacing: 1 },
      },
    ],
  ],
  'mesh-triangles': [5, (n) => [{ id: 'a', mesh: { positions: times(9 * n, (i) => (i * i) % 7) } }]],
  'sphere-triangles': [100, (n) => [{ id: 'a', sphere: { sides: Math.ceil(Math.sqrt(n)) } }]],
  'terrain-samples': [6, (n) => [{ id: 'a', site: { terrain: { columns: 2, heights: times(n + (n % 2), () => 0) } } }]],
}
SCENES['total-bytes'] = SCENES['scene-bytes']

const tested = new Set()

/** `body` gets a server with the limit set, and a pattern for its refusal. */
function testLimit(name, value, body, program = LINTEL) {
  tested.add(name)
  test(name, async (t) =>
    body(await serve(t, ['--in-memory', `--max-${name}=${value}`], {}, program), new RegExp(`limit max-${name}\\b`), t),
  )
}

const LEVEL = { id: 'level', level: {} }
const creating = (nodes) => nodes.map((create) => ({ create }))

for (const [name, [most, nodes]] of Object.entries(SCENES)) {
  testLimit(name, most, (server, refusal) => {
    const file = (amount) => scratch('scene.json', JSON.stringify({ nodes: [LEVEL, ...nodes(amount)] }))
    assertFails(server.run('session', 'create', file(most + 1)), refusal)
    server.output('session', 'delete', server.output('session', 'create', file(most)))
    server.output('session', 'create', '--id', 's')
    const { error } = server.edit('s', creating([LEVEL, ...nodes(most + 1)]))
    assert.equal(error.code, 'CODE_LIMIT_EXCEEDED')
    assert.match(error.reason, refusal)
    assert.deepEqual(server.edit('s', creating([LEVEL, ...nodes(most)])), { revision: '1' })
  })
}

const groups = (count) => creating(times(count, (i) => ({ id: `${i}`, group: {} })))

testLimit('nodes', 20, (server, refusal) => {
  server.output('session', 'create', '--id', 's')
  const row = (count) => ({ id: 'row', array: { source: '0', line: { count, step: {} } } })
  assert.match(server.edit('s', [...groups(1), { create: row(21) }]).error.reason, refusal)
  assert.match(server.edit('s', creating([{ id: 'jet', emitter: { rate: 20 } }])).error.reason, refusal)
  server.edit('s', [...groups(1), { create: row(18) }])
  const copies = () => server.output('query', 's', 'Copy').split('\n').length - 1
  assert.equal(copies(), 18)
  server.edit('s', creating([{ id: 'more', group: {} }]))
  assert.equal(copies(), 0)
  assert.match(server.output('query', 's', 'Array', '--json'), refusal)
})

testLimit('clock-steps', 5, (server, refusal) => {
  const id = server.output('session', 'create')
  assertFails(server.run('clock', id, '--steps', '6'), refusal)
  assert.match(server.output('clock', id, '--steps', '5'), /^step 5,/)
})

testLimit('filters', 1, async (server, refusal) => {
  const id = server.output('session', 'create')
  const first = server.start('watch', id, '--query', 'Wall')
  await first.nextLine()
  assertFails(server.run('watch', id, '--query', 'Door', '--once'), refusal)
  server.output('watch', id, '--query', 'Wall', '--once')
  await first.stop()
  await until(() => server.run('watch', id, '--query', 'Door', '--once').status === 0)
})

testLimit('batch-edits', 5, (server, refusal) => {
  const id = server.output('session', 'create')
  assert.match(server.edit(id, groups(6)).error.reason, refusal)
  assert.equal(server.edit(id, groups(5)).revision, '1')
})

// One that fits in a message, and one that is uploaded; each with its framing.
for (const [bytes, framing] of [
  [1000, 15],
  [2_000_000, 18],
]) {
  testLimit('batch-bytes', bytes, (server, refusal) => {
    const id = server.output('session', 'create')
    assert.match(server.edit(id, creating([padded(bytes - framing + 1)])).error.reason, refusal)
    assert.equal(server.edit(id, creating([padded(bytes - framing)])).revision, '1')
  })
}

testLimit('rewritten-bytes', 3000, (server, refusal) => {
  const id = server.output('session', 'create')
  server.edit(id, creating([padded(990)]))
  const touches = (count) => times(count, () => ({ update: { node: { id: 'a' } } }))
  assert.match(server.edit(id, touches(4)).error.reason, refusal)
  assert.equal(server.edit(id, touches(3)).revision, '2')
  const paint = (i) => ({ configure: { resources: { materials: { [i]: {} } } } })
  assert.equal(server.edit(id, times(200, paint)).revision, '3', 'the resources count once')
})

testLimit('rewritten-bytes', 20_000, (server, refusal) => {
  const id = server.output('session', 'create')
  server.edit(id, creating([LEVEL, ...times(20, (i) => wall(`${i}`, { x: i, z: 3 }))]))
  const idle = (count) => times(count, () => ({ moveJunction: { wall: '0', end: 'END_START', to: {} } }))
  assert.match(server.edit(id, idle(40)).error.reason, refusal)
  assert.equal(server.edit(id, idle(20)).revision, '2')
})

testLimit('export-bytes', 1000, (server, refusal) => {
  const id = server.output('session', 'create')
  server.edit(id, creating([padded(900)]))
  server.output('export', id, '-o', scratch('a.lintel'))
  server.edit(id, [{ update: { node: padded(1000) } }])
  assertFails(server.run('export', id, '-o', scratch('a.lintel')), refusal)
})

const house = readFileSync(HOUSE)
testLimit('import-bytes', house.length, (server, refusal) => {
  assertFails(server.run('session', 'create', scratch('longer.json', `${house} `)), refusal)
  server.output('session', 'create', HOUSE)
})

testLimit('upload-bytes', 3000, (server, refusal) => {
  const upload = (bytes) => server.call('Upload', { data: Buffer.alloc(bytes).toString('base64') })
  assert.match(upload(3001).message, refusal)
  assert.equal(upload(3000).code, 'OK')
})

testLimit('sessions', 2, (server, refusal) => {
  const [first] = times(2, () => server.output('session', 'create'))
  assertFails(server.run('session', 'fork', first), refusal)
  server.output('session', 'delete', first)
  server.output('session', 'create')
})

testLimit('viewers', 2, async (server, refusal) => {
  const id = server.output('session', 'create')
  const viewers = times(2, () => server.start('watch', id))
  for (const viewer of viewers) await viewer.nextLine()
  assertFails(server.run('watch', id), refusal)
  await viewers[0].stop()
  await until(() => server.run('watch', id, '--once').status === 0)
})

testLimit('editors', 1, async (server, refusal) => {
  const sessionId = server.output('session', 'create')
  const editor = server.start('edit', sessionId)
  editor.stdin.write('{}\n')
  await editor.nextLine()
  assert.match(server.call('Edit', { sessionId }).message, refusal)
})

/** Starts a dry run of two edits that never ends, and waits until the server is working on it. */
async function startSlowTrial(server, sessionId) {
  server.startCall('Apply', {
    sessionId,
    dryRun: true,
    wait: true,
    edits: [...groups(1), { create: misbehaving('slow') }],
  })
  await until(async () => (await server.metric('jobs_running')) === 1)
}

testLimit(
  'queued-edits',
  3,
  async (server, refusal) => {
    const sessionId = server.output('session', 'create')
    await startSlowTrial(server, sessionId)
    assert.match(server.call('Apply', { sessionId, edits: groups(2) }).message, refusal)
    assert.equal(server.call('Apply', { sessionId, edits: groups(1) }).code, 'OK')
  },
  SLOW_LINTEL,
)

testLimit(
  'questions',
  1,
  async (server, refusal) => {
    const id = server.output('session', 'create')
    server.output('quantities', id)
    await startSlowTrial(server, id)
    assertFails(server.run('quantities', id), refusal)
  },
  SLOW_LINTEL,
)

const warningsOf = (server, sessionId, ...nodes) =>
  JSON.stringify(server.call('Apply', { sessionId, wait: true, edits: creating(nodes) }).reply.raised ?? [])

testLimit(
  'node-seconds',
  0.5,
  (server, refusal) => {
    const id = server.output('session', 'create')
    assert.equal(warningsOf(server, id, misbehaving('slow 0.1', 'a')), '[]')
    assert.match(warningsOf(server, id, misbehaving('slow', 'b')), refusal)
  },
  SLOW_LINTEL,
)

// A box's mesh takes 912 bytes, and equal meshes are shared.
const boxOf = (id, x) => ({ id, box: { size: { x } } })

testLimit('geometry-bytes', 2 * 912, (server, refusal) => {
  const id = server.output('session', 'create')
  assert.equal(warningsOf(server, id, boxOf('a', 1), boxOf('b', 2), boxOf('c', 2)), '[]')
  assert.match(warningsOf(server, id, boxOf('d', 3)), refusal)
  assert.equal(warningsOf(server, server.output('session', 'create'), boxOf('d', 3)), '[]')
})

testLimit('total-geometry-bytes', 912, (server, refusal) => {
  const first = server.output('session', 'create')
  assert.equal(warningsOf(server, first, boxOf('a', 1)), '[]')
  const second = server.output('session', 'create')
  assert.match(warningsOf(server, second, boxOf('a', 2)), refusal)
  server.output('session', 'delete', first)
  return until(() => server.output('query', second, 'Box', '--json').includes('_Mesh'))
})

testLimit('memory', '2G', async (roomy, refusal, t) => {
  roomy.output('session', 'create', HOUSE)
  const data = newFolder()
  await (await serve(t, ['--data', data, '--open', HOUSE])).stop()
  const full = await serve(t, ['--data', data, '--max-memory=1M'])
  assertFails(full.run('session', 'create'), refusal)
  assert.match(full.call('Apply', { sessionId: 'house', edits: groups(1) }).message, refusal)
  assert.ok(full.saved('house').nodes.length > 40)
  full.output('session', 'delete', 'house')
})

test('a scene beyond a lowered limit can still be edited, but not grow', async (t) => {
  const data = newFolder()
  await (await serve(t, ['--data', data, '--open', HOUSE])).stop()
  const server = await serve(t, ['--data', data, '--max-nodes=5'])
  assert.equal(
    server.edit('house', [{ update: { node: { id: 'north', name: 'N' } } }, { delete: { id: 'sofa' } }]).revision,
    '1',
  )
  assert.equal(server.edit('house', groups(1)).error.code, 'CODE_LIMIT_EXCEEDED')
})

test('no limit is left out, here or in the docs', () => {
  const names = (text) => [...new Set(text.match(/(?<=--max-)[a-z-]+/g))].sort()
  const all = names(output(LINTEL, ['serve', '--help']))
  assert.deepEqual([...tested].sort(), all)
  assert.deepEqual(names(readFileSync('docs/limits.md', 'utf8')), all)
})
