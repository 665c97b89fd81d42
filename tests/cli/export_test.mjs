// The options of exports, and the formats beside GLB.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { boundsOf, Glb } from './glb_reader.mjs'
import {
  assertFails,
  assertNear,
  build,
  HOUSE,
  jsonFile,
  jsonLines,
  LINTEL,
  newFolder,
  output,
  readValidGlb,
  run,
  scratch,
  serve,
} from './harness.mjs'
import { furnishedHouse, writeAssets } from './models.mjs'

const glbOf = (scene, ...flags) => new Glb(build(scene, 'out.glb', ...flags).path)
const textOf = (scene, suffix, ...flags) => readFileSync(build(scene, `out.${suffix}`, ...flags).path, 'utf8')
const filesIn = (folder) => readdirSync(folder).sort()
const contentOf = (folder) => filesIn(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')])

const outline = { points: [{}, { x: 4 }, { x: 4, z: 3 }, { z: 3 }] }
const TWO_LEVELS = {
  nodes: [
    { id: 'ground', level: {} },
    { id: 'wall', parent: 'ground', wall: { start: {}, end: { x: 4 }, thickness: 0.2 } },
    { id: 'door', parent: 'wall', transform: { position: { x: 2, y: 1.05 } }, door: {} },
    { id: 'ceiling', parent: 'ground', ceiling: { outline } },
    { id: 'lamp', parent: 'ceiling', item: { mount: 'MOUNT_CEILING' } },
    { id: 'up/stairs', level: { ordinal: 1 } },
    { id: 'floor', parent: 'up/stairs', slab: { outline } },
    { id: 'zone', parent: 'up/stairs', zone: { outline } },
  ],
}

test('--levels and --omit leave things out, and the rest where it was', () => {
  const whole = glbOf(TWO_LEVELS)
  for (const [flags, expected] of [
    ['--levels up/stairs', 'floor zone'],
    ['--levels ground,up/stairs --omit zone', 'wall door ceiling lamp floor'],
    ['--omit walls,ceilings', 'lamp floor zone'],
    ['--levels ground --omit items', 'wall door ceiling'],
  ]) {
    const glb = glbOf(TWO_LEVELS, ...flags.split(' '))
    const drawn = [...glb.nodes.keys()].filter((id) => glb.partsOf(id).length > 0)
    assert.deepEqual(drawn.sort(), expected.split(' ').sort(), flags)
    for (const id of drawn) assert.deepEqual(glb.pointsOf(id), whole.pointsOf(id))
  }
})

test('an option that does not apply gets one message, and no file', () => {
  for (const [command, reason] of [
    ['a.glb --levels attic', /no level has the id "attic".*ground/],
    ['a.glb --omit rooves', /"rooves" is no kind/],
    ['a.glb --scale 100', /no option scale/],
    ['a.obj --animations', /no option animations/],
    ['a.pascal.json --omit roofs', /no option levels or omit/],
    ['a.lintel --per-level', /level by level/],
  ]) {
    const [name, ...flags] = command.split(' ')
    const folder = newFolder()
    assertFails(run(LINTEL, ['build', HOUSE, '-o', join(folder, name), ...flags]), reason)
    assert.deepEqual(filesIn(folder), [])
  }
})

test('each clip takes a door or window from shut to where it is built open', async () => {
  const types = {
    door: 'HINGED DOUBLE FRENCH SLIDING POCKET BARN FOLDING GARAGE_SECTIONAL GARAGE_ROLLUP GARAGE_TILTUP',
    window: 'CASEMENT AWNING HOPPER LOUVERED SLIDING SINGLE_HUNG DOUBLE_HUNG',
  }
  const openingsAt = (open) =>
    Object.entries(types).flatMap(([kind, names]) =>
      names
        .split(' ')
        .map((name) => ({ id: `${name} ${kind}`, parent: 'wall', [kind]: { type: `TYPE_${name}`, open } })),
    )
  const sceneAt = (open) => ({
    nodes: [
      ...TWO_LEVELS.nodes.slice(0, 2),
      ...openingsAt(open),
      { id: 'fixed', parent: 'wall', window: {} },
      { id: 'bare', parent: 'wall', door: { bare: true } },
    ],
  })
  const { path } = build(sceneAt(0.4), 'out.glb', '--animations')
  const { animations } = await readValidGlb(path)
  const [animated, shut, open] = [new Glb(path), glbOf(sceneAt(0)), glbOf(sceneAt(1))]
  const ids = openingsAt(0).map(({ id }) => id)
  assert.deepEqual(
    animations.map(({ name }) => name),
    ids.map((id) => `${id}: open`),
  )
  for (const [i, id] of ids.entries()) {
    assertNear(animated.pointsOf(id), shut.pointsOf(id))
    animated.play(animations[i])
    assertNear(animated.pointsOf(id), open.pointsOf(id))
    assert.notDeepEqual(open.pointsOf(id), shut.pointsOf(id))
    assert.equal(animated.values(animations[i].samplers[0].input).at(-1), 1)
  }
})

test("--profile pascal gives the names and extras of the editor's baked file", () => {
  const scene = furnishedHouse()
  const camera = { position: [1, 2, 3], target: [0, 0, 0], mode: 'perspective' }
  Object.assign(scene.nodes.wall_north, { name: 'North', camera })
  const glb = glbOf(scene, '--profile', 'pascal', '--animations')
  for (const { id, type } of Object.values(scene.nodes)) {
    const { name, extras } = glb.nodes.get(id)
    assert.deepEqual([name, extras.pascalId, extras.kind], [id, id, type])
  }
  const extrasOf = (id) => glb.nodes.get(id).extras
  assert.deepEqual(
    ['level_ground', 'level_loft', 'wall_north', 'wall_east', 'item_sofa'].map((id) => extrasOf(id).label),
    ['Ground floor', 'Floor 1', 'North', 'Wall', 'sofa'],
  )
  assert.deepEqual(extrasOf('wall_north').camera, camera)
  assert.deepEqual([extrasOf('door_front').openable, extrasOf('door_front').clips], [true, ['door_front: open']])
  const { polygon, color } = scene.nodes.zone_living
  assert.deepEqual([extrasOf('zone_living').polygon, extrasOf('zone_living').color], [polygon, color])
  assert.deepEqual(glb.partsOf('zone_living'), [])
})

test('an STL is in millimetres at its scale, with Z up', () => {
  const stl = readFileSync(build({ nodes: TWO_LEVELS.nodes.slice(0, 2) }, 'out.stl', '--scale', '50').path)
  assert.deepEqual([stl.readUInt32LE(80), stl.length], [12, 84 + 12 * 50])
  const points = Array.from({ length: 12 }, (_, i) => [0, 4, 8].map((axis) => stl.readFloatLE(96 + 50 * i + axis)))
  assertNear(boundsOf(points), [
    [0, 0, 0],
    [80, 4, 50],
  ])
})

test('--per-level writes what --levels would, under names that stay in the folder', () => {
  const folder = dirname(build(TWO_LEVELS, 'out.stl', '--per-level').path)
  assert.deepEqual(filesIn(folder), ['out.ground.stl', 'out.up_stairs.stl'])
  const alone = build(TWO_LEVELS, 'out.stl', '--levels', 'up/stairs').path
  assert.deepEqual(readFileSync(join(folder, 'out.up_stairs.stl')), readFileSync(alone))

  const { path } = build(TWO_LEVELS, 'out.obj', '--per-level', '--levels', 'ground')
  assert.deepEqual(filesIn(dirname(path)), ['out.ground.mtl', 'out.ground.obj'])
  const [mtl, obj] = filesIn(dirname(path)).map((name) => readFileSync(join(dirname(path), name), 'utf8'))
  assert.match(obj, /^mtllib out.ground.mtl\n/)
  assert.deepEqual(new Set(obj.match(/(?<=^usemtl ).*/gm)), new Set(mtl.match(/(?<=^newmtl ).*/gm)))
})

test('a server exports the files that build and batch write', async (t) => {
  const library = ['--assets', writeAssets(newFolder())]
  const scene = jsonFile(furnishedHouse())
  const server = await serve(t, ['--in-memory', ...library])
  server.output('session', 'create', scene, '--id', 's')
  for (const command of [
    'glb --animations --compress --profile pascal --omit zones',
    'pascal.json',
    'ifc',
    'svg',
    'svg --per-level',
    'obj',
    'stl --scale 100 --levels level_ground',
    'csv --by level,material',
    '3mf --stack',
    'bill.csv --feet',
    'dxf --view plans --view section:x=2',
    'pdf',
    'png --size 96x64 --view above --per-level',
  ]) {
    const [suffix, ...flags] = command.split(' ')
    const built = dirname(build(scene, `scene.${suffix}`, ...library, ...flags).path)
    const [exported, batched] = [newFolder(), newFolder()]
    server.output('export', 's', '-o', join(exported, `scene.${suffix}`), ...flags)
    assert.deepEqual(contentOf(exported), contentOf(built), command)
    output(LINTEL, ['batch', scene, '-o', batched, '--format', suffix, ...library, ...flags])
    assert.deepEqual(
      contentOf(batched).filter(([name]) => name !== 'report.jsonl'),
      contentOf(built),
      command,
    )
  }
})

test('a batch keeps every file of a scene current', () => {
  const [scene, out] = [scratch('plan.json', JSON.stringify(TWO_LEVELS)), newFolder()]
  const batch = () => output(LINTEL, ['batch', scene, '-o', out, '--format', 'obj', '--per-level'])
  assert.match(batch(), /1 built/)
  assert.match(batch(), /1 unchanged/)
  writeAssets(out, { 'plan.ground.mtl': 'spoilt' })
  assert.match(batch(), /1 built/)
  scratch('plan.json', JSON.stringify({ nodes: TWO_LEVELS.nodes.slice(0, 2) }))
  assert.match(batch(), /1 built/)
  const files = ['plan.ground.mtl', 'plan.ground.obj']
  assert.deepEqual(filesIn(out), [...files, 'report.jsonl'])
  assert.deepEqual(jsonLines(readFileSync(join(out, 'report.jsonl'), 'utf8'))[0].files, files)
})

// One word, so that no plan wraps it.
const NAME = `<Zoë's>&"café"𝄞`
function namedHouse() {
  const scene = furnishedHouse()
  for (const id of ['level_ground', 'zone_living', 'wall_north']) scene.nodes[id].name = `${NAME}${id[0]}`
  return scene
}

test('names survive in SVG', () => {
  const svg = textOf(namedHouse(), 'svg')
  const entities = { lt: '<', gt: '>', quot: '"', amp: '&' }
  const texts = svg
    .match(/(?<=<text[^>]*>)[^<]*(?=<\/text>)/g)
    .map((text) => text.replace(/&(\w+);/g, (_, name) => entities[name]))
  for (const text of [`${NAME}l`, `${NAME}z`]) assert.ok(texts.includes(text), text)
  assert.doesNotMatch(svg, /&(?!(lt|gt|quot|amp);)/)
})

test('names survive in IFC', () => {
  const ifc = textOf(namedHouse(), 'ifc')
  assert.doesNotMatch(ifc, /[^\n -~]/)
  const decoded = (text) =>
    text
      .replaceAll("''", "'")
      .replace(/\\X[24]\\(\w+)\\X0\\/g, (_, hex) => String.fromCodePoint(Number.parseInt(hex, 16)))
  for (const [entity, name] of Object.entries({
    IFCBUILDINGSTOREY: `${NAME}l`,
    IFCSPACE: `${NAME}z`,
    IFCWALL: `${NAME}w`,
  })) {
    const strings = ifc.match(new RegExp(`=${entity}\\(.*`, 'g')).flatMap((line) => line.match(/'(''|[^'])*'/g))
    assert.ok(
      strings.some((text) => decoded(text.slice(1, -1)) === name),
      entity,
    )
  }
})

test('names survive in OBJ and CSV', () => {
  assert.ok(textOf(namedHouse(), 'obj').includes(`\no ${NAME}w (wall_north)\n`))
  assert.ok(textOf(namedHouse(), 'csv').includes(`,"wall_north","<Zoë's>&""café""𝄞w",`))
})

test('a zone has its border in a GLB only if that is asked for', () => {
  const topOf = (...flags) =>
    Math.max(
      ...glbOf(TWO_LEVELS, ...flags)
        .pointsOf('zone')
        .map(([, y]) => y),
    )
  assertNear([topOf(), topOf('--zone-borders')], [2.51, 4.81])
})

test('an OBJ and its MTL come in one reply, and so from one revision', async (t) => {
  const server = await serve(t, ['--in-memory', '--open', HOUSE])
  const request = {
    sessionId: 'house',
    format: 'FORMAT_OBJ',
    withMaterials: true,
    options: { scope: { omit: ['building'] } },
  }
  const { data, materials_size: materialsSize } = server.call('Export', request).reply
  const whole = Buffer.from(data, 'base64')
  assert.equal(`${whole.subarray(0, Number(materialsSize))}`, textOf(HOUSE, 'mtl', '--omit', 'building'))
  assert.match(`${whole.subarray(Number(materialsSize))}`, /^mtllib model.mtl\n/)
  assert.match(textOf(HOUSE, 'mtl', '--omit', 'building'), /^newmtl /)
})
