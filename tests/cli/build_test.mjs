import assert from 'node:assert/strict'
import { existsSync, globSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { HOUSE, jsonFile, LINTEL, newFolder, output, readValidGlb, run, scratch } from './harness.mjs'
import { furnishedHouse, writeAssets } from './models.mjs'

const OUT = scratch('out.glb')

function build(scene, ...flags) {
  output(LINTEL, ['build', scene, '-o', OUT, ...flags])
  return readValidGlb(OUT)
}
const buildNodes = (nodes, resources) => build(scratch('in.json', JSON.stringify({ nodes, resources })))
const byId = (gltf, id) => gltf.nodes.find((node) => node.extras?.id === id)

test('every conformance case, the tower and an empty scene give valid glTF', async () => {
  const scenes = globSync('tests/conformance/*/*.scene.json')
  assert.ok(scenes.length > 80)
  for (const scene of [...scenes, 'tests/benchmarks/tower.json']) await build(scene)
  await buildNodes([])
})

async function checkCompression(scene, ...flags) {
  const { MeshoptDecoder } = await import(`${process.env.LINTEL_NODE_MODULES}/meshoptimizer/meshopt_decoder.mjs`)
  await MeshoptDecoder.ready
  const slice = (bytes, { byteOffset, byteLength }) => bytes.subarray(byteOffset, byteOffset + byteLength)
  const chunkOf = (bytes) => bytes.subarray(28 + bytes.readUInt32LE(12))
  const { bufferViews, accessors } = await build(scene, ...flags)
  const plain = chunkOf(readFileSync(OUT))
  const gltf = await build(scene, ...flags, '--compress')
  const compressed = chunkOf(readFileSync(OUT))
  assert.ok(compressed.length < 0.6 * plain.length)
  assert.deepEqual(gltf.accessors, accessors)
  for (const [i, view] of bufferViews.entries()) {
    // Images and clips are stored as they are.
    if (!gltf.bufferViews[i].extensions) {
      assert.deepEqual(slice(compressed, gltf.bufferViews[i]), slice(plain, view))
      continue
    }
    const { byteStride, count, mode, ...range } = gltf.bufferViews[i].extensions.EXT_meshopt_compression
    const decoded = Buffer.alloc(count * byteStride)
    MeshoptDecoder.decodeGltfBuffer(decoded, count, byteStride, slice(compressed, range), mode)
    assert.ok(decoded.equals(slice(plain, view)))
  }
}

test('--compress gives a smaller file that decodes to the same bytes', async () => {
  await checkCompression(HOUSE)
  await checkCompression(jsonFile(furnishedHouse()), '--assets', writeAssets(newFolder()), '--animations')
  const terrain = { columns: 300, heights: Array.from({ length: 300 * 300 }, (_, i) => i % 7) }
  await checkCompression(scratch('wide-indices.json', JSON.stringify({ nodes: [{ id: 'site', site: { terrain } }] })))
  assert.match(run(LINTEL, ['build', HOUSE, '-o', scratch('a.lintel'), '--compress']).stderr, /has no option compress/)
})

test('the example house builds with no warning, and keeps its hierarchy', async () => {
  assert.equal(run(LINTEL, ['build', HOUSE, '-o', OUT]).stderr, '')
  const gltf = await readValidGlb(OUT)
  for (const { id, parent } of JSON.parse(readFileSync(HOUSE)).nodes) {
    const siblings = parent ? byId(gltf, parent).children : gltf.scenes[0].nodes
    assert.ok(siblings.includes(gltf.nodes.indexOf(byId(gltf, id))), id)
  }
})

test('equal meshes are stored once, however they are painted', async () => {
  const gltf = await buildNodes(
    [
      { id: 'a', item: {} },
      { id: 'b', item: {} },
      { id: 'red', item: {}, slots: { body: 'red' } },
    ],
    { materials: { red: { color: '#ff8000', opacity: 0.5, metalness: 1 } } },
  )
  const meshOf = (id) => gltf.meshes[gltf.nodes[byId(gltf, id).children[0]].mesh].primitives[0]
  assert.equal(meshOf('a'), meshOf('b'))
  assert.deepEqual(meshOf('red').attributes, meshOf('a').attributes)
  const { pbrMetallicRoughness: pbr, alphaMode } = gltf.materials[meshOf('red').material]
  assert.deepEqual(
    pbr.baseColorFactor.map((value) => value.toFixed(3)),
    ['1.000', '0.216', '0.000', '0.500'],
  )
  assert.deepEqual([pbr.metallicFactor, alphaMode], [1, 'BLEND'])
})

test('hidden subtrees are left out, and any text survives', async () => {
  const id = 'é"\\\n</script>'
  const gltf = await buildNodes([
    { id: 'a', group: {}, hidden: true },
    { id: 'b', parent: 'a', item: {} },
    { id, group: {} },
  ])
  assert.deepEqual(
    gltf.nodes.map((node) => node.extras.id),
    [id],
  )
})

test('the result is the same on any number of threads', () => {
  const [one, eight] = ['1', '8'].map((threads) => {
    output(LINTEL, ['build', 'tests/benchmarks/tower.json', '-o', OUT, '--threads', threads])
    return readFileSync(OUT)
  })
  assert.ok(one.equals(eight))
})

test('a plan in inches is reported, and --units converts its lengths alone', () => {
  const wall = (z) => ({ type: 'wall', parentId: 'l', start: [0, z], end: [400, z], thickness: 10, height: 100 })
  const roof = {
    type: 'roof',
    parentId: 'l',
    rotation: 1,
    position: [100, 100, 0],
    length: 200,
    leftWidth: 50,
    rightWidth: 50,
  }
  const nodes = { l: { type: 'level' }, a: wall(0), b: wall(100), c: wall(200), roof_r: roof }
  const [scene, report, saved] = [
    scratch('inches.json', JSON.stringify({ nodes })),
    scratch('report.json'),
    scratch('metres.lintel.json'),
  ]
  const warnings = (...flags) => {
    output(LINTEL, ['build', scene, '-o', saved, '--report', report, ...flags])
    return JSON.parse(readFileSync(report)).warnings
  }
  const [{ code, nodes: named, message }] = warnings()
  assert.deepEqual([code, named], ['not-in-metres', ['l', 'a']])
  assert.match(message, /--units in/)
  assert.deepEqual(warnings('--units', 'in'), [])
  const byName = Object.fromEntries(JSON.parse(readFileSync(saved)).nodes.map((node) => [node.id, node]))
  assert.deepEqual([byName.l.level.height, byName.a.wall.end.x], [2.54, 10.16])
  assert.equal(byName.rseg_r.roofSegment.pitch.toFixed(6), Math.atan2(2.5, 1.27).toFixed(6))
  assert.equal(byName.roof_r.transform.rotation.y.toFixed(6), Math.sin(0.5).toFixed(6))
})

test('a warning is one line, whatever the id holds', () => {
  const scene = scratch('in.json', JSON.stringify({ nodes: [{ id: 'a\nerror: b', parent: 'gone', group: {} }] }))
  const { status, stderr } = run(LINTEL, ['build', scene, '-o', OUT])
  assert.equal(status, 0)
  assert.match(stderr, /^warning: [^\n]*"gone" does not exist[^\n]*\n$/)
})

test('a file that is no scene, or is cut short, gets one message and no output', () => {
  const cases = [
    [scratch('half.json', readFileSync(HOUSE).subarray(0, 2000)), /cut short/],
    [scratch('notes.txt', 'Dear architect,'), /no scene/],
    [scratch('package.json', '{"name":"x"}'), /no scene/],
    [scratch('missing.json'), /No such file/],
  ]
  for (const [scene, reason] of cases) {
    const { status, stderr } = run(LINTEL, ['build', scene, '-o', scratch('never.glb')])
    assert.equal(status, 1)
    assert.match(stderr, /^error: [^\n]*\n$/)
    assert.match(stderr, reason)
    assert.ok(stderr.includes(scene))
    assert.ok(!existsSync(scratch('never.glb')))
  }
})

test('every command has help with examples', () => {
  const session = ['create', 'list', 'show', 'delete'].map((verb) => ['session', verb])
  const verbs = 'serve build session edit sync watch export rooms quantities clashes fit ray'.split(' ')
  for (const command of [[], ...verbs.map((verb) => [verb]), ...session]) {
    assert.match(output(LINTEL, [...command, '--help']), /Examples:\n {2}.*lintel /)
  }
  assert.equal(run(LINTEL, ['biuld']).status, 2)
})
