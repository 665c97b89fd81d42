// An outside judge: manifold-3d must take each print as one solid for each detached building.
import assert from 'node:assert/strict'
import { globSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { inflateRawSync } from 'node:zlib'
import { boundsOf } from './glb_reader.mjs'
import { assertFails, assertNear, build, EXAMPLE, HOUSE, LINTEL, run, scratch } from './harness.mjs'
import { solidsOf, weld } from './manifold.mjs'

function readStl(path) {
  const file = readFileSync(path)
  const corner = (i) => [0, 4, 8].map((axis) => file.readFloatLE(96 + 50 * Math.floor(i / 3) + 12 * (i % 3) + axis))
  return Array.from({ length: 3 * file.readUInt32LE(80) }, (_, i) => corner(i))
}

/** Returns the objects of a 3MF by name, each as the corners of its triangles. */
function read3mf(path) {
  const file = readFileSync(path)
  const name = file.indexOf('3D/3dmodel.model')
  const xml = inflateRawSync(file.subarray(name + 16 + file.readUInt16LE(name - 2))).toString()
  assert.match(xml, /<model unit="millimeter"/)
  const rows = (text, tag) =>
    Array.from(text.matchAll(new RegExp(`<${tag} .*?"(.*?)".*?"(.*?)".*?"(.*?)"`, 'g')), (row) =>
      row.slice(1).map(Number),
    )
  return Object.fromEntries(
    Array.from(xml.matchAll(/<object .*? name="(.*?)">(.*?)<\/object>/gs), ([, title, mesh]) => {
      const points = rows(mesh, 'vertex').map((point) => point.map(Math.fround))
      return [title, rows(mesh, 'triangle').flatMap((corners) => corners.map((index) => points[index]))]
    }),
  )
}

/** Returns the volume of each solid. Fails unless each edge is in exactly two triangles. */
function volumesOf(corners) {
  const { triangles } = weld(corners)
  const uses = new Map()
  triangles.forEach((from, i) => {
    const edge = [from, triangles[i - (i % 3) + ((i + 1) % 3)]].sort().join()
    uses.set(edge, (uses.get(edge) ?? 0) + 1)
  })
  assert.deepEqual(new Set(uses.values()), new Set([2]))
  return solidsOf(corners)
}

function print(nodes, ...flags) {
  const { path, warnings } = build({ nodes }, 'out.stl', ...flags)
  const corners = readStl(path)
  const named = Object.fromEntries(warnings.filter(({ code }) => /^print/.test(code)).map((w) => [w.code, w.nodes]))
  return { volumes: volumesOf(corners), bounds: boundsOf(corners), named }
}

const LEVEL = { id: 'level', level: {} }
const box = (id, [x, y, z], [sx, sy, sz] = [1, 1, 1], parent = 'level') => ({
  id,
  parent,
  box: {},
  transform: { position: { x, y, z }, scale: { x: sx, y: sy, z: sz } },
})

for (const scale of ['1', '100']) {
  test(`every case prints as one solid at 1:${scale}`, () => {
    const scenes = [EXAMPLE, HOUSE, ...globSync('tests/conformance/*/*.scene.json')]
    assert.ok(scenes.length > 100)
    for (const scene of scenes.filter((name) => !name.includes('opening_swallows_wall'))) {
      const { path } = build(scene, 'out.stl', '--scale', scale)
      assert.doesNotThrow(() => assert.equal(volumesOf(readStl(path)).length, 1), scene)
    }
  })
}

test('solids that overlap count once, and a sealed hollow is filled', () => {
  assertNear(print([LEVEL, box('a', [0, 0, 0]), box('b', [0.5, 0, 0])], '--scale=100').volumes, [1500], 0.01)
  const sides = [0, 1, 2].flatMap((axis) =>
    [-1, 1].map((side) => box(`s${axis}${side}`, [0, 0, 0].with(axis, side), [3, 3, 3].with(axis, 1))),
  )
  assertNear(print([LEVEL, ...sides], '--scale=100').volumes, [27_000], 0.01)
})

test('solids that share only an edge, or nothing, are joined', () => {
  assertNear(print([LEVEL, box('a', [0, 0, 0]), box('b', [1, 0, 1])], '--scale=100').volumes, [2000], 1)
  for (const place of [
    [3, 0, 0],
    [0, 3, 0],
  ]) {
    const { volumes, named } = print([LEVEL, box('a', [0, 0, 0], [2, 1, 2]), box('b', place)], '--scale=100')
    assert.deepEqual([volumes.length, named], [1, { 'print-braced': ['b'] }])
  }
})

test('detached buildings stay apart, and each stands on the bed', () => {
  const nodes = ['a', 'b'].flatMap((id, i) => [
    { id, building: {} },
    { id: `${id}0`, parent: id, level: {} },
    box(`${id}1`, [5 * i, 2 * i, 0], [1, 1, 1], `${id}0`),
  ])
  const { volumes, bounds, named } = print(nodes, '--scale=100')
  assertNear([...volumes, ...bounds.flat()], [1000, 1000, 0, 0, 0, 60, 10, 10], 0.01)
  assert.deepEqual(named, {})
})

test('what is too thin at the scale is thickened or left out, and named', () => {
  const nodes = [
    LEVEL,
    { id: 'wall', parent: 'level', wall: { start: {}, end: { x: 4 }, thickness: 0.05, skirting: {} } },
    { id: 'door', parent: 'wall', door: {}, transform: { position: { x: 2, y: 1.05 } } },
  ]
  const { volumes, bounds, named } = print(nodes, '--scale=200', '--min-thickness=1')
  assertNear([...volumes, ...bounds[1]], [20 * 12.5, 20, 1, 12.5], 0.01)
  assert.deepEqual(named, { 'print-thickened': ['door', 'wall'], 'print-left-out': ['wall'] })
  assert.deepEqual(print(nodes.slice(0, 2), '--scale=10').named, {})
})

test('a 3MF is at 1:100, and a stack has a piece for each level', () => {
  const [whole] = Object.values(read3mf(build(EXAMPLE, 'out.3mf').path))
  assertNear(volumesOf(whole), volumesOf(readStl(build(EXAMPLE, 'out.stl', '--scale=100').path)), 1)
  const pieces = read3mf(build(EXAMPLE, 'out.3mf', '--stack').path)
  assert.deepEqual(Object.keys(pieces), ['House, Cellar', 'House, Ground floor', 'House, Upper floor'])
  const bounds = Object.values(pieces).map(boundsOf)
  assertNear(
    bounds.slice(0, 2).map(([low, high]) => [low[2], high[2]]),
    [
      [0, 26],
      [0, 28],
    ],
    0.01,
  )
  assert.ok(bounds[0][1][0] < bounds[1][0][0] && bounds[1][1][0] < bounds[2][0][0])
  for (const corners of Object.values(pieces)) assert.equal(volumesOf(corners).length, 1)
})

test('options out of range are refused', () => {
  assertFails(run(LINTEL, ['build', HOUSE, '-o', scratch('a.3mf'), '--scale=1e7']), /scale must be from/)
  assertFails(run(LINTEL, ['build', HOUSE, '-o', scratch('a.3mf'), '--min-thickness=200']), /min_thickness must be/)
})
