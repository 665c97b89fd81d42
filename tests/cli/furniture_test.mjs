// Models in place of items' boxes.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { BRICKS, chair, cornerWindow, LANDSCAPE, PLANKS, sofa } from './furniture.mjs'
import { boundsOf, Glb, volumeOf } from './glb_reader.mjs'
import { writeGlb } from './glb_writer.mjs'
import { assertNear, build, jsonFile, LINTEL, newFolder, output, readValidGlb, serve } from './harness.mjs'
import { FILES, furnishedHouse, writeAssets } from './models.mjs'

const ASSETS = writeAssets(newFolder(), {
  ...FILES,
  'plain.glb': writeGlb(sofa()),
  'corner.glb': writeGlb(cornerWindow()),
  'draco.glb': writeGlb(sofa(), 'draco'),
  'meshopt.glb': writeGlb(sofa(), 'meshopt'),
  'broken.glb': writeGlb(chair()).subarray(0, 500),
})
const furnish = (scene) => new Glb(build(scene, 'out.glb', '--assets', ASSETS).path)
const house = furnish(furnishedHouse())

const WALL_VOLUME = 4 * 2.5 * 0.2
/** A wall along X, with an item of 1 by 1 m in it whose centre is at (2, 1.5). */
const wallWith = (asset, scale) => ({
  nodes: [
    { id: 'level', level: {} },
    { id: 'wall', parent: 'level', wall: { start: {}, end: { x: 4 }, thickness: 0.2 } },
    {
      id: 'item',
      parent: 'wall',
      transform: { position: { x: 2, y: 1 } },
      item: { asset, scale, size: { z: 0.3 }, mount: 'MOUNT_IN_WALL' },
    },
  ],
})

for (const flags of [
  '',
  '--compress',
  '--animations',
  '--profile pascal',
  '--levels level_ground',
  '--levels level_loft',
  '--omit items,zones',
  '--omit walls,slabs',
  '--compress --animations --profile pascal --levels level_ground --omit zones --rooms',
]) {
  test(`the furnished house is valid glTF, and has no warning ${flags}`, async () => {
    const { path, warnings } = build(
      furnishedHouse(),
      'out.glb',
      '--assets',
      ASSETS,
      ...flags.split(' ').filter(Boolean),
    )
    assert.deepEqual(warnings, [])
    await readValidGlb(path)
  })
}

test('a repeated model is held once, however it is painted, and so is each image', () => {
  const scene = furnishedHouse()
  for (const id of ['item_chair2', 'item_chair3', 'item_chair4']) scene.nodes[id].visible = false
  assert.equal(house.binary.length, furnish(scene).binary.length)
  assert.deepEqual(
    [1, 2, 3, 4].map((i) => house.trianglesOf(`item_chair${i}`).length),
    [72, 72, 72, 72],
  )
  const images = house.json.images.map(({ bufferView }) => house.view(bufferView))
  assert.deepEqual(images.sort(Buffer.compare), [BRICKS, PLANKS, LANDSCAPE].sort(Buffer.compare))
})

test('plain, Draco and meshopt give the same model, whose mirrored parts face outward', () => {
  const ids = ['plain', 'draco', 'meshopt']
  const glb = furnish({ nodes: ids.map((id) => ({ id, item: { asset: { uri: `${id}.glb` } } })) })
  for (const id of ids) {
    assertNear(boundsOf(glb.pointsOf(id)), [
      [-1, 0, -0.45],
      [1, 0.8, 0.45],
    ])
    assertNear(
      volumeOf(glb.trianglesOf(id)),
      1.6 * 0.3 * 0.7 + 1.6 * 0.8 * 0.2 + 2 * (0.2 * 0.6 * 0.9 + 0.76 * 0.14 * 0.68),
    )
  }
})

test("a model's nested nodes are moved, turned and scaled", () => {
  const back = house.pointsOf('item_chair1').filter(([, y]) => y > 0.6)
  assertNear(boundsOf(back), [
    [5.375, 0.95, 1.225],
    [5.825, 0.95, 1.275],
  ])
})

test("the asset's offset, rotation and scale apply, and then the item's scale and pose", () => {
  assertNear(boundsOf(house.pointsOf('item_table')), [
    [5.2, 0.05, 1.75],
    [6.8, 0.8, 2.65],
  ])
  const scene = furnishedHouse()
  const table = scene.nodes.item_table
  Object.assign(table, { scale: [0.5, 2, 1], rotation: [0, Math.PI / 2, 0] })
  table.asset.offset = [1, 0.2, 0]
  assertNear(boundsOf(furnish(scene).pointsOf('item_table')), [
    [5.55, 0.05, 1.3],
    [6.45, 1.55, 2.1],
  ])
})

test('a texture is neither flipped nor mirrored', () => {
  const canvas = house.trianglesOf('item_picture').filter(({ material }) => material.name === 'canvas')
  assert.equal(canvas.length, 12)
  for (const { points, uvs, material } of canvas) {
    assert.deepEqual(house.imageOf(material), LANDSCAPE)
    assertNear(
      uvs,
      points.map(([x, y]) => [x > 2 ? 1 : 0, y > 1.7 ? 0 : 1]),
    )
  }
})

test("a model's materials are slots, which keep their own colour until painted", () => {
  const coloursOf = (id) =>
    Object.fromEntries(
      house.trianglesOf(id).map(({ material }) => [material.name, material.pbrMetallicRoughness.baseColorFactor]),
    )
  assertNear(coloursOf('item_chair1').slot_seat, [0.6, 0.08, 0.06, 1], 0.005)
  assert.deepEqual(Object.keys(coloursOf('item_chair4')).sort(), ['Ochre', 'Slot_Frame.001'])
  const scene = furnishedHouse()
  scene.nodes.item_chair1.slots = { frame: 'library:preset-navy', seat: 'scene:mat_ochre' }
  const names = furnish(scene)
    .trianglesOf('item_chair1')
    .map(({ material }) => material.name)
  assert.deepEqual(new Set(names), new Set(['preset-navy', 'Ochre']))
})

test('a cutout shapes the hole, at the scale of its item, and is not drawn', () => {
  const octagon = 2 * Math.SQRT2 * 0.45 ** 2
  for (const x of [1, 2]) {
    const glb = furnish(wallWith({ uri: '/items/porthole/model.glb', category: 'window' }, { x }))
    assertNear(volumeOf(glb.trianglesOf('wall')), WALL_VOLUME - x * octagon * 0.2)
    const rim = glb.pointsOf('wall').filter(([, y]) => y > 0.1 && y < 2.4)
    assertNear(boundsOf(rim), [
      [2 - 0.45 * x, 1.05, -0.1],
      [2 + 0.45 * x, 1.95, 0.1],
    ])
    assertNear(
      boundsOf(glb.pointsOf('item')).map(([, , z]) => z),
      [-0.15, 0.15],
    )
  }
})

test('a cutout that is concave cuts its own outline', () => {
  const glb = furnish(wallWith({ uri: 'corner.glb', category: 'window' }))
  assertNear(volumeOf(glb.trianglesOf('wall')), WALL_VOLUME - 0.75 * 0.64 * 0.2)
})

test('a model without a cutout cuts nothing', () => {
  assertNear(volumeOf(furnish(wallWith({ uri: 'plain.glb', category: 'window' })).trianglesOf('wall')), WALL_VOLUME)
})

test('a stand-in never plugs an opening', () => {
  for (const category of ['door', 'window']) {
    for (const [uri, ...flags] of [
      ['missing.glb', '--assets', ASSETS],
      ['broken.glb', '--assets', ASSETS],
      ['plain.glb'],
    ]) {
      const scene = jsonFile(wallWith({ uri, category }))
      const seenAt = (x, y) =>
        JSON.parse(output(LINTEL, ['ray', scene, '--from', `${x},${y},5`, '--direction', '0,0,-1', '--json', ...flags]))
          .hit?.node
      assert.deepEqual(
        [seenAt(1.49, 1.5), seenAt(1.51, 1.5), seenAt(1.7, 1.2), seenAt(2, 1.5), seenAt(2.3, 1.8)],
        ['wall', 'item', undefined, undefined, undefined],
        `a ${category} of ${uri}`,
      )
    }
  }
})

test('viewers get each model once, and the images that its materials name', async (t) => {
  const server = await serve(t, ['--in-memory', '--assets', ASSETS])
  server.output('session', 'create', jsonFile(furnishedHouse()), '--id', 's')
  const viewer = await server.watch('s')
  const nodeOf = (id) => viewer.snapshot.nodes.find((node) => node.id === id)
  const { uri } = viewer.snapshot.materials[nodeOf('item_picture').slots.materials.canvas].texture
  assert.equal(server.call('ReadImage', { uri }).reply.data, LANDSCAPE.toString('base64'))

  server.edit('s', [{ create: { id: 'more', item: { asset: { uri: 'items/chair/model.glb' } } } }])
  const { nodes, meshes, materials } = await viewer.next()
  assert.deepEqual([nodes[0].model.loaded, meshes, materials], [true, undefined, undefined])
  assert.equal(nodes[0].parts.parts[0].mesh, nodeOf('item_chair1').parts.parts[0].mesh)
})
