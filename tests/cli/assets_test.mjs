// The folder of assets: what is found in it, what is refused, and that nothing outside it is read.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { test } from 'node:test'
import { BRICKS, box, chair, PLANKS, picture, png, table } from './furniture.mjs'
import { packGlb, writeGlb } from './glb_writer.mjs'
import {
  assertFails,
  build,
  jsonFile,
  LINTEL,
  newFolder,
  output,
  readValidGlb,
  run,
  scratch,
  serve,
  start,
} from './harness.mjs'
import { writeAssets } from './models.mjs'

const CHAIR = writeGlb(chair())
const DECOYS = {
  glb: writeGlb(box({ name: 'decoy' }, [1, 1, 1])),
  png: png((x, y) => [x, y, 0]),
}

// The decoys' folder has a name that begins with that of the assets.
const ROOT = writeAssets(newFolder(), {
  'assets/items/chair/model.glb': CHAIR,
  'assets/a chair.glb': CHAIR,
  'assets/bricks.png': BRICKS,
  'assets-not/decoy.glb': DECOYS.glb,
  'assets-not/decoy.png': DECOYS.png,
})
const [ASSETS, OUTSIDE] = ['assets', 'assets-not'].map((name) => join(ROOT, name))
symlinkSync(OUTSIDE, join(ASSETS, 'out'))
symlinkSync('../assets-not/decoy.glb', join(ASSETS, 'link.glb'))
symlinkSync('../assets-not/decoy.png', join(ASSETS, 'link.png'))
symlinkSync('items/chair/model.glb', join(ASSETS, 'alias.glb'))

const waysOut = (suffix) =>
  [
    '../assets-not/decoy',
    '/items/../../assets-not/decoy',
    '%2e%2e/assets-not/decoy',
    '..%2Fassets-not%2Fdecoy',
    '..\\assets-not\\decoy',
    `${OUTSIDE}/decoy`,
    `/${OUTSIDE}/decoy`,
    `file://${OUTSIDE}/decoy`,
    'asset://host/../assets-not/decoy',
    'out/decoy',
    'link',
  ].map((stem) => `${stem}.${suffix}`)

/** An item for each reference, which is also its id. */
const withModels = (uris) => ({ nodes: uris.map((uri) => ({ id: uri, item: { asset: { uri } } })) })
const withTextures = (uris) => ({
  resources: { materials: Object.fromEntries(uris.map((uri, i) => [`m${i}`, { texture: { uri } }])) },
  nodes: uris.map((uri, i) => ({ id: uri, item: {}, slots: { body: `m${i}` } })),
})
const codesOf = (warnings) => Object.fromEntries(warnings.map(({ code, nodes }) => [nodes[0], code]))
const holds = (path, content) => readFileSync(path).includes(content)

test('a model is found by its path, by a link within the folder, or by the end of its URL', async () => {
  const uris = [
    '/items/chair/model.glb',
    'items/chair/model.glb?v=2',
    'alias.glb',
    'https://example.invalid/items/chair/model.glb',
    'https://example.invalid/storage/items/system/chair/model.glb',
  ]
  const { path, warnings } = build(withModels([...uris, '/a%20chair.glb']), 'out.glb', '--assets', ASSETS)
  assert.deepEqual(warnings, [])
  assert.deepEqual(
    (await readValidGlb(path)).meshes.map(({ primitives }) => primitives.length),
    [2, 2],
  )
  assertFails(
    run(LINTEL, ['build', jsonFile(withModels(uris)), '-o', path, '--assets', join(ROOT, 'none')]),
    /no folder/,
  )
})

test('the decoys show in a file when they are within the folder', () => {
  assert.ok(holds(build(withModels(['decoy.glb']), 'out.glb', '--assets', OUTSIDE).path, '"name":"decoy"'))
  assert.ok(holds(build(withTextures(['decoy.png']), 'out.glb', '--assets', OUTSIDE).path, DECOYS.png))
})

test('no model is read from outside the folder', () => {
  const { path, warnings } = build(withModels(waysOut('glb')), 'out.glb', '--assets', ASSETS)
  assert.deepEqual(Object.keys(codesOf(warnings)).sort(), waysOut('glb').sort())
  assert.ok(!holds(path, '"name":"decoy"'))
})

test('no texture is read from outside the folder, for a scene or for a model', () => {
  const uris = [...waysOut('png'), ...waysOut('ktx2')]
  const painted = build(withTextures(uris), 'out.glb', '--assets', ASSETS)
  assert.deepEqual(
    painted.warnings.map(({ code }) => code),
    uris.map(() => 'texture-missing'),
  )
  assert.ok(!holds(painted.path, DECOYS.png))

  const pictures = Object.fromEntries(waysOut('png').map((uri, i) => [`picture${i}.glb`, writeGlb(picture(uri))]))
  const { path } = build(withModels(Object.keys(pictures)), 'out.glb', '--assets', writeAssets(ASSETS, pictures))
  assert.deepEqual([holds(path, '"name":"canvas"'), holds(path, DECOYS.png)], [true, false])
})

test('ReadImage gives only images within the folder, and does not tell what exists outside it', async (t) => {
  writeAssets(ASSETS, { 'notes.txt': 'no image' })
  const server = await serve(t, ['--in-memory', '--assets', ASSETS])
  const read = (uri, offset) => server.call('ReadImage', { uri, offset })
  assert.deepEqual(read('/bricks.png', 8).reply, {
    data: BRICKS.subarray(8).toString('base64'),
    size: `${BRICKS.length}`,
    media_type: 'image/png',
  })
  const answers = () => [...waysOut('png'), 'notes.txt', 'alias.glb', 'alias.glb#0'].map((uri) => read(uri))
  const whilePresent = answers()
  assert.deepEqual(new Set(whilePresent.map(({ code }) => code)), new Set(['NotFound']))
  rmSync(join(OUTSIDE, 'decoy.png'))
  t.after(() => writeAssets(OUTSIDE, { 'decoy.png': DECOYS.png }))
  assert.deepEqual(answers(), whilePresent)
})

test('a URL is not fetched', async (t) => {
  const requests = []
  const host = createServer(({ url }, response) => {
    requests.push(url)
    response.end(DECOYS[url.slice(-3)])
  })
  t.after(() => host.close())
  await once(host.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${host.address().port}/decoy`
  for (const scene of [withModels([`${url}.glb`]), withTextures([`${url}.png`])]) {
    const building = start(LINTEL, ['build', jsonFile(scene), '-o', scratch('out.glb'), '--assets', ASSETS])
    assert.equal(await building.exited, 0)
    assert.match(building.stderr(), /not in the folder of assets/)
  }
  assert.deepEqual(requests, [])
})

/** A model whose JSON `change` has altered. */
function altered(model, change) {
  const end = 20 + model.readUInt32LE(12)
  const json = JSON.parse(model.toString('utf8', 20, end))
  change(json)
  return packGlb(json, model.subarray(end + 8))
}

test('a damaged or huge model is refused with a warning, and the rest is built', async () => {
  const crowd = box({ name: 'crowd' }, [1, 1, 1])
  crowd.shape.indices = Array.from({ length: 3 * 1_000_001 }, (_, i) => i % 3)
  const shorten = (range) => Object.assign(range, { byteLength: range.byteLength >> 1 })
  const refused = {
    'empty.glb': '',
    'text.glb': 'Not found',
    'cut-in-header.glb': CHAIR.subarray(0, 10),
    'cut-in-json.glb': CHAIR.subarray(0, 200),
    'cut-in-data.glb': CHAIR.subarray(0, -200),
    'cut-draco.glb': altered(writeGlb(chair(), 'draco'), ({ bufferViews }) => shorten(bufferViews[0])),
    'cut-meshopt.glb': altered(writeGlb(chair(), 'meshopt'), ({ bufferViews }) =>
      shorten(bufferViews[0].extensions.EXT_meshopt_compression),
    ),
    'cycle.glb': altered(CHAIR, ({ nodes }) => nodes.at(-1).children.push(nodes.length - 1)),
    'boastful.glb': altered(CHAIR, ({ accessors }) => Object.assign(accessors[0], { count: 2 ** 40 })),
    'many-triangles.glb': writeGlb(crowd),
    'many-bytes.glb': CHAIR,
  }
  const folder = writeAssets(newFolder(), { ...refused, 'sound.glb': CHAIR })
  truncateSync(join(folder, 'many-bytes.glb'), (64 << 20) + 1)
  const names = Object.keys(refused)
  const { path, warnings } = build(withModels([...names, 'missing.glb', 'sound.glb']), 'out.glb', '--assets', folder)
  assert.deepEqual(codesOf(warnings), {
    ...Object.fromEntries(names.map((name) => [name, 'model-refused'])),
    'missing.glb': 'model-missing',
  })
  const reasonFor = (id) => warnings.find(({ nodes }) => nodes[0] === id).message
  assert.match(reasonFor('many-bytes.glb'), /over 64 MiB/)
  assert.match(reasonFor('many-triangles.glb'), /over 1000000 triangles/)
  const { nodes, materials } = await readValidGlb(path)
  assert.equal(nodes.filter((node) => 'mesh' in node).length, names.length + 2)
  assert.ok(materials.some(({ name }) => name === 'slot_seat'))
})

test('a batch builds a scene again when a file that it names changes, appears or goes, and not otherwise', () => {
  const assets = writeAssets(newFolder(), { 'seat.glb': CHAIR, 'wall.png': BRICKS })
  const scenes = writeAssets(newFolder(), {
    'seated.json': JSON.stringify(withModels(['seat.glb'])),
    'waiting.json': JSON.stringify(withModels(['late.glb'])),
    'painted.json': JSON.stringify(withTextures(['wall.png'])),
  })
  const out = newFolder()
  function builtAfter(files) {
    const text = output(LINTEL, ['batch', scenes, '-o', out, '--assets', writeAssets(assets, files)])
    return Number(text.match(/(\d+) built/)[1])
  }
  assert.equal(builtAfter({}), 3)
  assert.equal(builtAfter({ 'seat.glb': CHAIR, 'unused.glb': CHAIR }), 0)
  assert.equal(builtAfter({ 'seat.glb': writeGlb(table()) }), 1)
  assert.ok(holds(join(out, 'seated.glb'), '"name":"wood"'))
  assert.equal(builtAfter({ 'late.glb': CHAIR }), 1)
  assert.ok(holds(join(out, 'waiting.glb'), 'slot_seat'))
  assert.equal(builtAfter({ 'wall.png': PLANKS }), 1)
  assert.ok(holds(join(out, 'painted.glb'), PLANKS))
  rmSync(join(assets, 'late.glb'))
  assert.equal(builtAfter({}), 1)
  assert.equal(builtAfter({}), 0)
})

test('items follow a model that appears, is mended, changes and goes, with no restart', async (t) => {
  const folder = newFolder()
  const server = await serve(t, ['--in-memory', '--assets', folder])
  server.output('session', 'create', jsonFile(withModels(['a.glb'])), '--id', 's')
  const viewer = await server.watch('s')
  const untilSent = async (pattern) => {
    while (!pattern.test(JSON.stringify(await viewer.next())));
  }
  const report = () => JSON.parse(server.output('query', 's', 'Item', '--json'))
  const modelOf = (name, width) => writeGlb(box({ name }, [width, 1, 1]))
  assert.equal(report().diagnostics[0].code, 'model-missing')

  writeAssets(folder, { 'a.glb': 'half a file' })
  await untilSent(/model-refused/)
  for (const [name, width] of [
    ['oak', 2],
    ['elm', 4],
  ]) {
    writeAssets(folder, { 'a.glb': modelOf(name, width) })
    await untilSent(new RegExp(`"name":"${name}"`))
    assert.equal(report().bounds.max.x, width / 2)
    assert.equal(report().diagnostics, undefined)
  }
  rmSync(join(folder, 'a.glb'))
  await untilSent(/model-missing/)
})

test('an image that changes is served anew', async (t) => {
  const folder = newFolder()
  const server = await serve(t, ['--in-memory', '--assets', folder])
  assert.equal(server.call('ReadImage', { uri: '/a.png' }).code, 'NotFound')
  for (const image of [BRICKS, PLANKS]) {
    writeAssets(folder, { 'a.png': image })
    assert.equal(server.call('ReadImage', { uri: '/a.png' }).reply.data, image.toString('base64'))
  }
})

test('a model is read whole, even if the session that first needs it has no room', async (t) => {
  const many = writeGlb({ children: Array.from({ length: 600 }, (_, i) => box({ name: 'oak' }, [1, 1, 1], [i, 0, 0])) })
  const server = await serve(t, [
    '--in-memory',
    '--assets',
    writeAssets(newFolder(), { 'a.glb': many }),
    '--max-geometry-bytes=1K',
  ])
  server.output('session', 'create', jsonFile(withModels(['a.glb'])), '--id', 's')
  assert.equal(JSON.parse(server.output('query', 's', 'Item', '--json')).bounds.max.x, 599.5)
})
