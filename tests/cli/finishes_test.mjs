// Paint, textures, bands, trims and catalogues.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { BRICKS, PLANKS } from './furniture.mjs'
import { boundsOf, Glb } from './glb_reader.mjs'
import { assertFails, assertNear, build, HOUSE, jsonFile, LINTEL, newFolder, run, scratch, serve } from './harness.mjs'
import { furnishedHouse, writeAssets } from './models.mjs'

const ASSETS = writeAssets(newFolder())
const paint = (scene, ...flags) => new Glb(build(scene, 'out.glb', ...flags).path)
const house = paint(furnishedHouse(), '--assets', ASSETS)

const paintedWith = (glb, id, name) => glb.trianglesOf(id).filter(({ material }) => material.name === name)
const pointsIn = (glb, id, name) => paintedWith(glb, id, name).flatMap(({ points }) => points)
const floorOf = (glb) => paintedWith(glb, 'slab_floor', 'wood-floorplank1')[0].material

test('each face and band of a wall has its own finish', () => {
  const extentOf = (name) => boundsOf(pointsIn(house, 'wall_west', name)).map(([x, y]) => [x, y])
  assertNear(extentOf('Brick'), [
    [-0.1, 0.05],
    [-0.1, 2.7],
  ])
  assertNear(extentOf('preset-sage'), [
    [0.1, 0.05],
    [0.1, 0.95],
  ])
})

test('a skirting stops at a door, and mitres at a corner', () => {
  const scene = furnishedHouse()
  scene.nodes.wall_south.slots.skirtingInterior = 'library:preset-navy'
  const points = pointsIn(paint(scene), 'wall_south', 'preset-navy')
  assertNear(boundsOf(points.filter(([x]) => x < 2)), [
    [0.1, 0.05, 4.88],
    [1.55, 0.17, 4.9],
  ])
  assertNear(boundsOf(points.filter(([x]) => x > 2)), [
    [2.45, 0.05, 4.88],
    [7.9, 0.17, 4.9],
  ])
  assertNear(boundsOf(points.filter(([, , z]) => z < 4.89)), [
    [0.12, 0.05, 4.88],
    [7.88, 0.17, 4.88],
  ])
})

test("the scene's textures and the library's come from the folder, and repeat by the metre", () => {
  const bricks = paintedWith(house, 'wall_north', 'Brick')
  const { material } = bricks[0]
  assert.deepEqual(house.imageOf(material), BRICKS)
  assert.deepEqual(material.pbrMetallicRoughness.baseColorTexture.extensions.KHR_texture_transform.scale, [2, 3])
  const firstEdge = ([a, b]) => Math.hypot(...a.map((value, axis) => value - b[axis]))
  for (const { points, uvs } of bricks) assertNear(firstEdge(uvs), firstEdge(points))
  assert.deepEqual(house.imageOf(floorOf(house)), PLANKS)
  assert.deepEqual(floorOf(house).pbrMetallicRoughness.baseColorFactor, [1, 1, 1, 1])
})

// Images of 4 by 4 pixels in one colour. The second is half transparent.
const [WEBP, CLEAR_WEBP] = ['AAAdQvCIXpf+BiOh/AAA=', 'AEAdQvCIXpYCBiOh/AAA='].map((end) =>
  Buffer.from(`UklGRh4AAABXRUJQVlA4TBEAAAAvA8A${end}`, 'base64'),
)
const KTX2 = Buffer.concat([Buffer.from('\xabKTX 20\xbb\r\n\x1a\n', 'latin1'), Buffer.alloc(100)])

/** The types of a GLB's images, and the extensions that it requires, for a slab with one finish. */
function imagesFor(surface, files, ...flags) {
  const slab = { outline: { points: [{}, { x: 1 }, { z: 1 }] } }
  const scene = {
    nodes: [
      { id: 'level', level: {} },
      { id: 'slab', parent: 'level', slab, slots: { surface } },
    ],
  }
  const { path } = build(scene, 'out.glb', '--assets', writeAssets(newFolder(), files), ...flags)
  const { images = [], extensionsRequired = [] } = new Glb(path).json
  return [...images.map(({ mimeType }) => mimeType), ...extensionsRequired.filter((name) => name.includes('texture'))]
}

test("the library's WebP images are found by the editor's names, and become JPEG or PNG", () => {
  const folder = 'material/wood/floor_plank_1/floor_plank'
  const imagesOf = (image, ...flags) =>
    imagesFor(
      'library:wood-floorplank1',
      { [`${folder}-ao.webp`]: BRICKS, [`${folder}-diffuse.webp`]: image },
      ...flags,
    )
  assert.deepEqual(imagesOf(WEBP), ['image/jpeg'])
  assert.deepEqual(imagesOf(CLEAR_WEBP), ['image/png'])
  assert.deepEqual(imagesOf(WEBP, '--compress'), ['image/webp', 'EXT_texture_webp'])
  assert.deepEqual(imagesOf(WEBP.subarray(0, 24)), [])
})

test('a KTX2 goes only into a compressed GLB, and its thumbnail into a default one', () => {
  const stem = 'material/concrete/concrete_raw/concrete_raw'
  const packed = { [`${stem}_basecolor_512.ktx2`]: KTX2 }
  assert.deepEqual(imagesFor('library:concrete-raw', packed), [])
  assert.deepEqual(imagesFor('library:concrete-raw', { ...packed, [`${stem}_thumb.webp`]: WEBP }), ['image/jpeg'])
  assert.deepEqual(imagesFor('library:concrete-raw', packed, '--compress'), ['image/ktx2', 'KHR_texture_basisu'])
})

test('a texture that is not at hand leaves a colour, and warns only if there is a folder', () => {
  for (const [flags, count] of [
    [[], 0],
    [['--assets', newFolder()], 2],
  ]) {
    const { path, warnings } = build(furnishedHouse(), 'out.glb', ...flags)
    assert.equal(warnings.filter(({ code }) => code === 'texture-missing').length, count)
    const glb = new Glb(path)
    assert.equal(glb.json.images, undefined)
    assertNear(floorOf(glb).pbrMetallicRoughness.baseColorFactor, [0.5271, 0.2423, 0.0931, 1], 0.001)
  }
})

test("a catalogue adds materials and replaces them, defaults too, but yields to the scene's own", () => {
  const ids = ['library:new', 'library:preset-sage', 'default:item/body', 'own']
  const catalogue = jsonFile({ materials: Object.fromEntries(ids.map((id) => [id, { name: `listed ${id}` }])) })
  const slots = ['library:new', 'library:preset-sage', 'library:unknown', 'own', 'library:preset-navy']
  const nodes = slots.map((id) => ({ id, item: {}, slots: { body: id } }))
  const glb = paint({ nodes, resources: { materials: { own: { name: 'own' } } } }, '--catalogue', catalogue)
  assert.deepEqual(
    slots.map((id) => glb.trianglesOf(id)[0].material.name),
    ['listed library:new', 'listed library:preset-sage', 'listed default:item/body', 'own', 'preset-navy'],
  )
})

test('a faulty catalogue gets one message', () => {
  for (const [catalogue, reason] of [
    [scratch('none.json'), /No such file/],
    [jsonFile({ materials: { a: { colour: '#ffffff' } } }), /not a catalogue.*colour/],
    [jsonFile({ materials: { a: { color: 'red' } } }), /color/],
  ]) {
    assertFails(run(LINTEL, ['build', HOUSE, '-o', scratch('out.glb'), '--catalogue', catalogue]), reason)
  }
})

test('repainting sends viewers no mesh', async (t) => {
  const catalogue = jsonFile({ materials: { 'library:new': { color: '#123456' } } })
  const server = await serve(t, ['--in-memory', '--assets', ASSETS, '--catalogue', catalogue])
  server.output('session', 'create', jsonFile(furnishedHouse()), '--id', 's')
  const viewer = await server.watch('s')
  async function updateAfter(edit) {
    const { error, revision } = server.edit('s', [edit])
    assert.equal(error, undefined)
    // A look at the folder of assets may send an update of its own, at the last revision.
    for (;;) {
      const update = await viewer.next()
      assert.deepEqual([update.meshes, update.nodes?.find(({ parts }) => parts)], [undefined, undefined])
      if (update.revision === revision) return update
    }
  }
  const repaint = (id, slots) => updateAfter({ update: { node: { id, slots } } })

  // With the materials that are new to the viewer.
  for (const [id, slot, material, sent] of [
    ['wall_north', 'exterior', 'mat_ochre', []],
    ['wall_north', 'interior', 'library:preset-navy', ['library:preset-navy']],
    ['wall_north', 'lowerInterior', 'library:new', ['library:new']],
    ['wall_north', 'upperExterior', 'library:new', []],
    ['wall_north', 'crownInterior', 'library:wood-woodfine1', ['library:wood-woodfine1']],
    ['item_sofa', 'cushions', 'mat_brick', []],
  ]) {
    const { nodes, materials = {} } = await repaint(id, { [slot]: material })
    assert.deepEqual(
      nodes.map(({ slots }) => slots.materials[slot]),
      [material],
    )
    assert.deepEqual(Object.keys(materials), sent)
  }
  const bared = await repaint('wall_north', { lowerInterior: '' })
  assert.equal(bared.nodes[0].slots.materials.lowerInterior, 'library:preset-navy')
  const remixed = await updateAfter({ configure: { resources: { materials: { mat_ochre: { color: '#000000' } } } } })
  assert.deepEqual(remixed.materials, { mat_ochre: { color: '#000000' } })
})
