// A Pascal Editor scene with every kind of fitting, through each export.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { Glb, volumeOf } from './glb_reader.mjs'
import { assertNear, build, readJson, readValidGlb, serve } from './harness.mjs'

const SCENE = 'tests/support/fittings.pascal.json'
const STRUCTURE = ['site', 'building', 'level', 'slab', 'wall', 'door', 'window', 'roof', 'roof-segment']
const ANNOTATIONS = ['structural-grid', 'construction-dimension', 'measurement', 'guide']
const nodes = Object.values(readJson(SCENE).nodes)
const fittings = nodes.filter(({ type }) => ![...STRUCTURE, ...ANNOTATIONS].includes(type)).map(({ id }) => id)

const textOf = (name, ...flags) => readFileSync(build(SCENE, name, ...flags).path, 'utf8')
const missingFrom = (text) => fittings.filter((id) => !text.includes(id))

test('every kind is built with no warning, and is the same after a trip to the editor', async () => {
  const { path, warnings } = build(SCENE, 'out.glb')
  assert.deepEqual(warnings, [])
  await readValidGlb(path)
  const written = build(SCENE, 'out.pascal.json')
  assert.deepEqual(written.warnings, [])
  const [before, after] = [path, build(written.path, 'out.glb').path].map((file) => new Glb(file))
  for (const id of fittings) {
    assert.ok(volumeOf(before.trianglesOf(id)) > 0, id)
    assertNear(after.pointsOf(id), before.pointsOf(id))
  }
})

test('every kind is in the quantities, the IFC and the plans', () => {
  assert.deepEqual(missingFrom(textOf('out.csv')), [])
  assert.deepEqual(missingFrom(textOf('out.ifc')), [])
  const plans = ['level_ground', 'level_upper'].map((level) => textOf('out.svg', '--levels', level))
  assert.deepEqual(missingFrom(plans.join()), [])
  for (const figure of ['>A<', '>10.000 m<', '>3.000 m<']) assert.ok(plans[0].includes(figure), figure)
})

test('a dimension follows its wall, and falls back on its point with a warning', async (t) => {
  const server = await serve(t, ['--in-memory'])
  server.output('session', 'create', SCENE, '--id', 's')
  const points = [{ position: { x: 1 } }, { position: { x: 3.5 }, node: 'spur', feature: 'FEATURE_END' }]
  server.edit('s', [
    { create: { id: 'spur', parent: 'level_ground', wall: { start: { z: -4 }, end: { x: 5, z: -4 } } } },
    { create: { id: 'length', parent: 'level_ground', dimension: { points, prefix: '<L> ' } } },
  ])
  function drawn() {
    const { path, warnings } = build(server.saved('s'), 'out.svg', '--levels', 'level_ground')
    return [readFileSync(path, 'utf8').match(/&lt;L&gt; (.*?)</)[1], ...warnings.map(({ code }) => code)]
  }
  assert.deepEqual(drawn(), ['4.000 m'])
  server.edit('s', [{ update: { node: { id: 'spur', wall: { end: { x: 7.25, z: -4 } } } } }])
  assert.deepEqual(drawn(), ['6.250 m'])
  server.edit('s', [{ delete: { id: 'spur' } }])
  assert.deepEqual(drawn(), ['2.500 m', 'feature-missing'])
})

test('the strips of a bent shed are no hips', () => {
  const roofSegment = { form: 'FORM_SHED', width: 6, depth: 2, bend: { centre: { z: -5 }, radius: 5 } }
  const nodes = [
    { id: 'roof', roof: {} },
    { id: 'shed', parent: 'roof', roofSegment },
  ]
  const rows = readFileSync(build({ nodes }, 'out.csv').path, 'utf8')
  assert.match(rows, /"eave"/)
  assert.doesNotMatch(rows, /"(hip|valley)"/)
})

test("a segment's own materials replace its roof's", () => {
  const scene = readJson(SCENE)
  Object.assign(scene.nodes.roof_main, {
    topMaterialPreset: 'library:preset-sage',
    edgeMaterialPreset: 'library:preset-cream',
  })
  const names = new Glb(build(scene, 'out.glb').path).trianglesOf('roof_main').map(({ material }) => material.name)
  assert.deepEqual(
    ['preset-navy', 'preset-cream', 'preset-sage'].map((name) => names.includes(name)),
    [true, true, false],
  )
})
