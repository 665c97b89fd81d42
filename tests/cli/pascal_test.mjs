// Scenes written for the Pascal Editor, and read again.
import assert from 'node:assert/strict'
import { globSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { areaOf, boundsOf, Glb } from './glb_reader.mjs'
import { assertNear, build, HOUSE, jsonFile, readJson } from './harness.mjs'
import { furnishedHouse } from './models.mjs'
import { faultsOf, hasSchema } from './pascal_schemas.mjs'

const write = (scene) => build(scene, 'out.pascal.json')
const glbOf = (scene) => new Glb(build(scene, 'out.glb').path)
const faultsIn = (path) => Object.values(readJson(path).nodes).filter(hasSchema).flatMap(faultsOf)

/** The paths of the values in `original` that `written` lacks or has changed. */
function lossesOf(original, written, path = '') {
  if (typeof original === 'number') return Math.abs(original - written) < 1e-9 ? [] : [path]
  if (original === null || typeof original !== 'object') return original === written ? [] : [path]
  if (written === undefined || (written?.length !== original.length && Array.isArray(original))) return [path]
  return Object.entries(original).flatMap(([key, value]) => lossesOf(value, written?.[key], `${path}/${key}`))
}

/** The bounds, area and centre of what each colour covers, which do not depend on how faces are cut into triangles. */
function lookOf(triangles) {
  const byColor = Map.groupBy(triangles, ({ material }) => material.pbrMetallicRoughness.baseColorFactor.join())
  return [...byColor.keys()].sort().map((color) => {
    const painted = byColor.get(color)
    const total = (weigh) => painted.reduce((sum, triangle) => sum + areaOf(triangle) * weigh(triangle.points), 0)
    const area = total(() => 1)
    const centre = [0, 1, 2].map((axis) => total(([a, b, c]) => (a[axis] + b[axis] + c[axis]) / 3) / area)
    return [color.split(',').map(Number), boundsOf(painted.flatMap(({ points }) => points)), area, centre]
  })
}

/** `idOf` gives the id that a node has been written under. */
function assertSameLook(original, written, idOf = ({ id }) => id) {
  const paths = [original, written].map((scene) => build(scene, 'out.glb').path)
  if (readFileSync(paths[0]).equals(readFileSync(paths[1]))) return
  const [before, after] = paths.map((path) => new Glb(path))
  for (const [id, { extras }] of before.nodes) {
    const [was, is] = [before.trianglesOf(id), after.trianglesOf(idOf(extras))].map(lookOf)
    assert.doesNotThrow(() => assertNear(is, was, 1e-5), `${id} of ${original}`)
  }
}

function houseWithExtras() {
  const scene = furnishedHouse()
  const { nodes } = scene
  nodes.wall_north.metadata = { note: 'é<&"\n', list: [1, null, { deep: true }] }
  nodes.wall_north.skirting.profile = 'base-ogee'
  nodes.wall_east.crown.enabled = false
  nodes.item_sofa.asset.tags = ['soft']
  nodes.item_sofa.collectionIds = ['collection_seats']
  nodes.item_table.visible = false
  nodes.door_front.fromTheFuture = 0.1
  nodes.duct_main = { id: 'duct_main', type: 'duct', parentId: 'level_loft', path: [[0, 1, 2]], children: [] }
  nodes.level_loft.children.push('duct_main')
  scene.materials.mat_unused = { id: 'mat_unused', name: 'Spare', material: { preset: 'marble' }, maker: 'x' }
  return { ...scene, collections: { collection_seats: { name: 'Seats', nodeIds: ['item_sofa'] } } }
}

test('the judges see a wrong id, a wrong reference and a lost field', () => {
  const { nodes } = furnishedHouse()
  assert.equal(faultsOf({ ...nodes.wall_north, id: 'north' }).length, 1)
  assert.equal(faultsOf({ ...nodes.item_sofa, asset: { ...nodes.item_sofa.asset, src: 'sofa.glb' } }).length, 1)
  assert.deepEqual(lossesOf({ a: [1, 2], b: { c: null }, d: {} }, { a: [1, 3], b: {} }), ['/a/1', '/b/c', '/d'])
})

test('metadata, unknown kinds and fields, finishes, materials and collections all return', () => {
  const original = jsonFile(houseWithExtras())
  const { path, warnings } = write(original)
  assert.deepEqual(
    warnings.filter(({ code }) => code === 'not-in-pascal'),
    [],
  )
  assert.deepEqual(lossesOf(readJson(original), readJson(path)), [])
  assert.deepEqual(faultsIn(path), [])
  assertSameLook(original, path)
  assert.deepEqual(readJson(write(path).path), readJson(path))
})

test("the reference cases keep their geometry and every field, and pass the editor's schemas", () => {
  const scenes = globSync('tests/conformance/reference/*.scene.json')
  assert.ok(scenes.length > 50)
  const faults = scenes.flatMap((scene) => {
    const { path } = write(scene)
    assertSameLook(scene, path)
    return [...lossesOf(readJson(scene), readJson(path), scene), ...faultsIn(path)]
  })
  assert.deepEqual(faults, [])
})

test('the hard cases keep their geometry and every node', () => {
  const scenes = globSync('tests/conformance/hard/*.scene.json')
  assert.ok(scenes.length > 20)
  for (const scene of scenes) {
    const { path } = write(scene)
    const { nodes } = readJson(path)
    assert.deepEqual(
      Object.keys(readJson(scene).nodes).filter((id) => !(id in nodes)),
      [],
      scene,
    )
    assertSameLook(scene, path)
  }
})

test("the example house keeps its geometry, under ids and in a form that pass the editor's schemas", () => {
  const { path, warnings } = write(HOUSE)
  assert.deepEqual(
    warnings.map(({ code }) => code),
    ['id-changed'],
  )
  assert.deepEqual(faultsIn(path), [])
  const prefixes = { roof_segment: 'rseg', stair_segment: 'sseg' }
  const { nodes } = readJson(path)
  assertSameLook(HOUSE, path, ({ id, kind }) => (id in nodes ? id : `${prefixes[kind] ?? kind}_${id}`))
})

test('nodes with nothing but defaults pass the schemas', () => {
  const { path } = write({
    nodes: [
      { id: 'l', level: {} },
      { id: 'w', parent: 'l', wall: { start: {}, end: { x: 4 }, bandHeights: [1], crown: {} } },
      { id: 'd', parent: 'w', door: {} },
      { id: 'g', parent: 'w', window: {} },
      { id: 's', parent: 'l', slab: { outline: { points: [{}, { x: 1 }, { z: 1 }] } } },
      { id: 'a', parent: 'l', item: {} },
      { id: 'b', parent: 'l', item: { asset: { uri: 'chair.glb' } } },
    ],
  })
  assert.equal(Object.values(readJson(path).nodes).filter(hasSchema).length, 6)
  assert.deepEqual(faultsIn(path), [])
})

test('what the format cannot hold gets a warning, and what that held stays in place', () => {
  const scene = {
    nodes: [
      { id: 'level_a', level: {} },
      { id: 'set', parent: 'level_a', group: {}, transform: { position: { x: 2, y: 1 }, rotation: { y: 1, w: 1 } } },
      { id: 'item_stool', parent: 'set', item: {}, transform: { position: { x: 1 } } },
      { id: 'item_priced', parent: 'level_a', item: {}, extensions: { 'shop.Price': 'CAE=' } },
      { id: 'ball', sphere: {} },
    ],
  }
  const { path, warnings } = write(scene)
  const named = warnings.filter(({ code }) => code === 'not-in-pascal').flatMap(({ nodes }) => nodes)
  assert.deepEqual(named.sort(), ['ball', 'item_priced', 'set'])
  assertNear(glbOf(path).pointsOf('item_stool'), glbOf(scene).pointsOf('item_stool'))
})

test('a cone keeps its angles, whether it is whole or not', () => {
  for (const conicalFullCircle of [true, false]) {
    const angles = { conicalFullCircle, conicalStartAngle: 0.5, conicalSweepAngle: -2 }
    const nodes = {
      roof_a: { id: 'roof_a', type: 'roof', children: ['rseg_a'] },
      rseg_a: { id: 'rseg_a', type: 'roof-segment', parentId: 'roof_a', roofType: 'conical', ...angles },
    }
    const { path, warnings } = write(jsonFile({ nodes }))
    assert.deepEqual([lossesOf(nodes, readJson(path).nodes), warnings], [[], []])
  }
})
