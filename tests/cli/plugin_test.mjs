// A server with a plugin beside the stock one, and the pages that are made from their code.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { jsonLines, LINTEL, newFolder, output, readValidGlb, scratch, serve } from './harness.mjs'

const EXAMPLE = process.env.LINTEL_PLUGIN_SERVER ?? 'examples/plugin/server'
const BALL = {
  id: 'ball',
  custom: { type: 'example.Ball' },
  extensions: { 'example.Ball': { radius: 0.5 } },
  transform: { position: { y: 10 } },
}
const EDITS = [
  { create: BALL },
  { create: { id: 'post', parent: 'ball', column: {} } },
  { create: { id: 'tap', group: {}, extensions: { 'example.Dropper': { interval: 0.25 } } } },
  { configure: { resources: { extensions: { 'example.Gravity': { acceleration: 2 } } } } },
]

const snapshot = (server) => JSON.parse(server.output('watch', 's', '--json', '--once'))
const ballIn = (server) => snapshot(server).nodes.find(({ id }) => id === 'ball')
const query = (server, text) => jsonLines(server.output('query', 's', text, '--json'))

test('a plugin takes its components, streams their meshes and shares its data with the stock server', async (t) => {
  const flags = ['--data', newFolder()]
  const own = await serve(t, flags, {}, EXAMPLE)
  own.output('session', 'create', '--id', 's')
  assert.equal(own.edit('s', EDITS).revision, '1')
  const { error } = own.edit('s', [{ attach: { id: 'ball', extensions: { 'example.Ball': { radius: -1 } } } }])
  assert.equal(error.field, 'extensions[example.Ball].radius')
  const ball = ballIn(own)
  assert.equal(ball.kind, 'example.Ball')
  assert.ok(snapshot(own).meshes.some(({ id }) => id === ball.parts.parts[0].mesh))
  own.output('clock', 's', '--steps', '100')
  const saved = own.saved('s')
  await own.stop('SIGKILL')

  const stock = await serve(t, flags)
  assert.deepEqual(stock.saved('s'), saved)
  assert.equal(ballIn(stock).kind, 'custom')
  assert.equal(stock.edit('s', [{ update: { node: { id: 'ball', name: 'Kept' } } }]).revision, '2')
  assert.equal(stock.edit('s', [{ update: { node: { id: 'post', name: 'Kept' } } }]).revision, '3')
  assert.equal(stock.edit('s', [{ update: { node: { id: 'ball', custom: { type: 'x.Y' } } } }]).error.field, 'kind')
  await stock.stop()

  const again = await serve(t, flags, {}, EXAMPLE)
  assert.deepEqual(ballIn(again).parts, ball.parts)
  assert.equal(ballIn(again).label.name, 'Kept')
  assert.equal(again.output('clock', 's'), 'step 0, 0.000 s, paused')
})

test('the example falls, lands and drops balls on time', async (t) => {
  const server = await serve(t, ['--in-memory'], {}, EXAMPLE)
  server.output('session', 'create', '--id', 's')
  server.edit('s', EDITS)
  const ball = () => query(server, 'example.Ball').at(-1)
  server.output('clock', 's', '--steps', '60')
  assert.deepEqual(ball().extensions, BALL.extensions)
  // The sum of sixty steps, each at the speed that it ends with.
  assert.ok(Math.abs(ball().worldMatrix[13] - (10 - 61 / 60)) < 1e-9)
  server.output('clock', 's', '--steps', '185')
  assert.equal(ball().worldMatrix[13], 0.5)
  assert.deepEqual(
    query(server, 'example.Ball').map(({ id }) => id),
    ['@tap/12', '@tap/13', '@tap/14', '@tap/15', '@tap/16', 'ball'],
  )
  assert.deepEqual(jsonLines(server.output('plugins', '--json')).at(-1), {
    name: 'balls',
    archetypes: ['example.Ball'],
    components: ['example.Ball', 'example.Dropper'],
    resources: ['example.Gravity'],
    systems: ['ball.mesh', 'ball.gravity', 'dropper.timer'],
  })
  assert.deepEqual(
    jsonLines(server.output('systems', '--json')).find(({ name }) => name === 'dropper.timer'),
    {
      name: 'dropper.timer',
      plugin: 'balls',
      phase: 'PHASE_STEP',
      query: 'Group+example.Dropper',
      reads: ['example.Dropper'],
      writes: ['_Timer', '_Offspring'],
    },
  )
})

test('a GLB carries shapes, cameras, labels, sprites and copies', async () => {
  output(LINTEL, ['build', 'examples/playground.lintel.json', '-o', scratch('playground.glb')])
  const gltf = await readValidGlb(scratch('playground.glb'))
  const node = (id) => gltf.nodes.find(({ extras }) => extras?.id === id)
  assert.deepEqual(gltf.cameras[node('eye').camera].perspective, { yfov: 0.8, znear: 0.1, zfar: 1000 })
  assert.deepEqual(gltf.cameras[node('plan').camera].orthographic, { xmag: 8, ymag: 6, znear: 0.1, zfar: 1000 })
  assert.equal(node('title').extras.label.text, 'Playground')
  assert.equal(node('flag').extras.sprite.color, '#e4572e')
  const meshOf = (id) => gltf.nodes[node(id).children[0]].mesh
  assert.equal(meshOf('@ring/3'), meshOf('pillar'))
  for (const id of ['lawn', 'pond', 'path', 'crate', 'moon', 'trunk', 'step', 'roof']) assert.ok(meshOf(id) >= 0, id)
})

test("a plugin's kind is in plans, quantities, clashes and IFC", () => {
  const wall = { id: 'wall', parent: 'ground', wall: { start: {}, end: { x: 4 } } }
  const ball = { ...BALL, parent: 'ground', transform: { position: { x: 2, y: 0.5, z: 0.3 } } }
  const file = scratch('ball.json', JSON.stringify({ nodes: [{ id: 'ground', level: {} }, wall, ball] }))
  const written = (name) => {
    output(EXAMPLE, ['build', file, '-o', scratch(name)])
    return readFileSync(scratch(name), 'utf8')
  }
  const ask = (question) => JSON.parse(output(EXAMPLE, [question, file, '--json']))
  assert.match(written('ball.svg'), /<g class="ball" data-id="ball">\s*<path/)
  assert.match(written('ball.ifc'), /IFCFURNITURE\('[^']+',\$,'ball'/)
  const { length, volume } = ask('quantities').rows.find(({ kind }) => kind === 'example.Ball')
  assert.ok(length === 1 && Math.abs(volume / (Math.PI / 6) - 1) < 0.05)
  assert.deepEqual(
    ask('clashes').clashes.map(({ code, nodes }) => [code, ...nodes]),
    [['clash-item-wall', 'ball', 'wall']],
  )
})

test("the guide's code is the example's, and the manual's graph is the program's", () => {
  const read = (path) => readFileSync(path, 'utf8')
  const blocks = [...read('docs/write-a-system.md').matchAll(/```(cpp|proto)\n(.*?)```/gs)]
  assert.ok(blocks.length >= 5)
  for (const [, language, code] of blocks) {
    assert.ok(read(`examples/plugin/balls.${language === 'cpp' ? 'cc' : 'proto'}`).includes(code), code)
  }
  assert.ok(read('docs/systems.md').includes(output(LINTEL, ['systems', '--graph', 'mermaid'])))
  assert.match(output(LINTEL, ['systems', '--graph', 'dot']), /"wall.axis" -> "wall.footprint";/)
})
