// Rooms, quantities, clashes, placement and rays, of files and of sessions.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Glb } from './glb_reader.mjs'
import {
  assertFails,
  assertNear,
  build,
  jsonFile,
  jsonLines,
  LINTEL,
  newFolder,
  output,
  readJson,
  run,
  serve,
} from './harness.mjs'

const point = ([x, z]) => ({ x, z })
const wall = (id, start, end) => ({
  id,
  parent: 'ground',
  wall: { start: point(start), end: point(end), thickness: 0.2 },
})
const cube = (id, x, z) => ({ id, parent: 'ground', transform: { position: { x, z } }, item: {} })

// Two rooms, of 3.8 and 2.8 by 3.8 m within their walls, and a door between them.
const NODES = [
  { id: 'ground', level: { height: 3 } },
  wall('north', [0, 0], [7, 0]),
  wall('east', [7, 0], [7, 4]),
  wall('south', [7, 4], [0, 4]),
  wall('west', [0, 4], [0, 0]),
  { ...wall('partition', [4, 0], [4, 4]), slots: { interior: 'library:preset-sage' } },
  { id: 'door', parent: 'partition', transform: { position: { x: 2, y: 1 } }, door: { width: 1, height: 2 } },
  { id: 'window', parent: 'east', transform: { position: { x: 2, y: 1.5 } }, window: { width: 2, height: 1 } },
  {
    id: 'zone',
    parent: 'ground',
    name: 'Café',
    zone: {
      outline: {
        points: [
          [0, 0],
          [4, 0],
          [4, 4],
          [0, 4],
        ].map(point),
      },
    },
  },
  cube('chest', 1, 1),
  { id: 'loft', level: { ordinal: 1 } },
  { ...cube('crate', 1, 1), parent: 'loft' },
]
const FLAT = jsonFile({ nodes: NODES })
const CLUTTERED = jsonFile({ nodes: [...NODES, cube('stool', 1.5, 1.5), cube('shelf', 6, 0.3)] })

const print = (...args) => output(LINTEL, args)
const ask = (...args) => JSON.parse(print(...args, '--json'))
const cellsOf = (table) =>
  table
    .trim()
    .split('\n')
    .map((line) => line.split(/ {2,}/))
const figuresOf = ({ count, length = 0, grossArea = 0, netArea = 0, volume = 0 }) => [
  count,
  length,
  grossArea,
  netArea,
  volume,
]
const summaryOf = (clashes = []) => clashes.map(({ code, nodes }) => [code, ...nodes.toSorted()].join(' ')).sort()

async function serveFlat(t, file = FLAT) {
  const server = await serve(t, ['--in-memory'])
  server.output('session', 'create', file, '--id', 's')
  return server
}

test('rooms have their areas, names and openings, and doors join them', () => {
  const { rooms, doors, outside } = ask('rooms', FLAT)
  const [large, small] = rooms.toSorted((a, b) => b.room.area - a.room.area)
  assertNear(rooms.map(({ room }) => room.area).sort(), [2.8 * 3.8, 3.8 * 3.8])
  assert.deepEqual([large.name, small.name, small.room.windows], ['Café', undefined, ['window']])
  assert.deepEqual(doors, [{ door: 'door', frontRoom: large.id, backRoom: small.id }])
  assert.deepEqual(outside.map((face) => face.wall).sort(), ['east', 'north', 'south', 'west'])

  const table = cellsOf(print('rooms', FLAT))
  assert.deepEqual(table[0], [
    'LEVEL',
    'ID',
    'NAME',
    'AREA m²',
    'PERIMETER m',
    'DOORS',
    'WINDOWS',
    'HEIGHT m',
    'VOLUME m³',
    'USABLE m²',
  ])
  assert.deepEqual(
    table.find(([, id]) => id === large.id),
    ['ground', large.id, 'Café', '14.440', '15.200', '1', '0', '3.000', '43.320', '14.440'],
  )
  assert.equal(ask('rooms', FLAT, '--levels', 'loft').rooms, undefined)
})

test('quantities match arithmetic, by kind, node, level and material', () => {
  const rowsBy = (groups, ...flags) => ask('quantities', FLAT, '--by', groups, ...flags).rows
  const ofKind = (kind) => figuresOf(ask('quantities', FLAT).rows.find((row) => row.kind === kind))
  assertNear(ofKind('wall'), [5, 26, 78, 74, (22 + 3.8) * 3 * 0.2 - 4 * 0.2])
  assertNear(ofKind('room'), [2, 28.4, 25.08, 25.08, 0])
  assertNear(figuresOf(rowsBy('node').find(({ node }) => node === 'partition')), [1, 4, 12, 10, (3.8 * 3 - 2) * 0.2])
  const items = rowsBy('level,kind').filter(({ kind }) => kind === 'item')
  assert.deepEqual(
    items.map(({ level, count }) => [level, count]),
    [
      ['ground', 1],
      ['loft', 1],
    ],
  )
  assertNear(rowsBy('material').find(({ material }) => material === 'library:preset-sage').netArea, 3.8 * 3 - 2)
  assert.deepEqual(
    rowsBy('kind', '--omit', 'walls,zones,rooms').map(({ kind }) => kind),
    ['item'],
  )
})

const square = (size) => ({
  points: [
    [0, 0],
    [size, 0],
    [size, size],
    [0, size],
  ].map(point),
})
const rowsOf = (nodes, groups) => ask('quantities', jsonFile({ nodes: [NODES[0], ...nodes] }), '--by', groups).rows

test('walls that are drawn twice count once', () => {
  const nodes = [
    wall('a', [0, 0], [4, 0]),
    wall('b', [4, 0], [0, 0]),
    wall('c', [0, 3], [4, 3]),
    wall('d', [3, 3], [5, 3]),
  ]
  assertNear(figuresOf(rowsOf(nodes, 'kind')[0]), [4, 9, 27, 27, 27 * 0.2], 1e-3)
  const areas = rowsOf(nodes, 'material').filter(({ material }) => !material.endsWith('edge'))
  assertNear(
    areas.map(({ netArea }) => netArea),
    [27, 27],
    1e-3,
  )
})

test('what overlaps within a stair counts once', () => {
  // The fifth landing comes round onto the first.
  const landing = (id, attachment) => ({ id, parent: 'stair', stairSegment: { landing: true, length: 1, attachment } })
  const loop = ['a', 'b', 'c', 'd', 'e'].map((id) => landing(id, 'ATTACHMENT_LEFT'))
  assertNear(rowsOf([{ id: 'stair', stair: {} }, ...loop], 'kind')[0].volume, 4 * 0.25)
})

/** Measures a node's solids in m³: the exact sum of their volumes, and their union as lines along Z sample it. */
function volumesOf(triangles, step = 5) {
  const lines = new Map()
  let [union, sum] = [0, 0]
  for (const { points } of triangles) {
    const [a, b, c] = points.map(([x, y, z]) => [1000 * x, -1000 * z, 1000 * y])
    const area = (p, q, x, z) => (q[0] - p[0]) * (z - p[2]) - (q[2] - p[2]) * (x - p[0])
    const whole = area(a, b, c[0], c[2])
    sum -= (whole * (a[1] + b[1] + c[1])) / 6e9
    const [xs, zs] = [0, 2].map((axis) => [a, b, c].map((corner) => corner[axis] / step))
    for (let i = Math.floor(Math.min(...xs)); whole !== 0 && i < Math.max(...xs); i++) {
      for (let j = Math.floor(Math.min(...zs)); j < Math.max(...zs); j++) {
        const shares = [
          [b, c],
          [c, a],
          [a, b],
        ].map((edge) => area(...edge, (i + 0.4931) * step, (j + 0.5077) * step) / whole)
        if (shares.some((share) => share < 0)) continue
        const hit = [shares[0] * a[1] + shares[1] * b[1] + shares[2] * c[1], Math.sign(whole)]
        lines.set(`${i} ${j}`, [...(lines.get(`${i} ${j}`) ?? []), hit])
      }
    }
  }
  for (const hits of lines.values()) {
    let [depth, from] = [0, 0]
    for (const [y, turn] of hits.sort(([p], [q]) => p - q)) {
      if (depth > 0) union += ((y - from) * step * step) / 1e9
      depth += turn
      from = y
    }
  }
  return { union, sum }
}

test('what overlaps within a door or a fence counts once', () => {
  const door = [
    { id: 'host', foreign: { type: 'host' } },
    { id: 'door', parent: 'host', door: { type: 'TYPE_FOLDING' } },
  ]
  const fence = [{ id: 'fence', fence: { start: {}, end: { x: 1 }, height: 1 } }]
  for (const nodes of [door, fence]) {
    const { union, sum } = volumesOf(new Glb(build({ nodes }, 'solids.glb').path).trianglesOf(nodes.at(-1).id))
    const { volume } = rowsOf(nodes, 'node').find(({ node }) => node === nodes.at(-1).id)
    assert.ok(
      Math.abs(volume / union - 1) < 0.01 && volume < 0.999 * sum,
      `${volume} m³, of a union of ${union} and a sum of ${sum}`,
    )
  }
})

test('by material, only the area that shows is counted', () => {
  const slots = { side: 'library:preset-sage' }
  const slab = { id: 'slab', parent: 'ground', slab: { outline: square(10), elevation: 0.2, thickness: 0.2 }, slots }
  const rows = rowsOf([slab, wall('a', [2, 2], [8, 2]), wall('stem', [5, 2], [5, 6]), cube('chest', 1, 1)], 'material')
  const area = (material) => rows.find((row) => row.material === material).netArea
  assertNear(area('library:preset-sage'), 8)
  assertNear(area('default:slab/underside'), 100)
  assertNear(area('default:slab/surface'), 100 - 9.9 * 0.2, 1e-3)
  assertNear(area('default:wall/interior'), (5.8 + 3.9) * 2.8, 1e-3)
  assertNear(area('default:wall/edge'), 9.9 * 0.2 + 3 * 0.2 * 2.8, 1e-3)
})

test('a roof and its copy give their slopes, and a row for each kind of line', () => {
  const roofSegment = { pitch: Math.PI / 4, overhang: 0, wallThickness: 0, shingleThickness: 0 }
  const nodes = [
    { id: 'roof', roof: {} },
    { id: 'gable', parent: 'roof', roofSegment },
    { id: 'row', transform: { position: { x: 20 } }, array: { source: 'roof', grid: { x: 1 } } },
  ]
  const { rows } = ask('quantities', jsonFile({ nodes }))
  assert.deepEqual(
    rows.map(({ kind }) => kind),
    ['eave', 'ridge', 'roof', 'verge'],
  )
  assertNear(
    rows.map(({ length, netArea }) => (length ?? netArea) / 2),
    [16, 8, 48 * Math.SQRT2, 12 * Math.SQRT2],
  )
})

test('quantities print as a table and as CSV', () => {
  const table = cellsOf(print('quantities', FLAT))
  assert.deepEqual(table[0], ['KIND', 'COUNT', 'LENGTH m', 'GROSS m²', 'NET m²', 'VOLUME m³'])
  assert.deepEqual(
    table.find(([kind]) => kind === 'wall'),
    ['wall', '5', '26.000', '78.000', '74.000', '14.680'],
  )
  const csv = print('quantities', FLAT, '--csv').split('\r\n')
  assert.equal(csv[0], 'level,kind,node,name,material,count,length,gross_area,net_area,volume')
  assert.ok(csv.includes(',"wall",,,,5,26,78,74,14.68'), csv.join('\n'))
})

test('text in a CSV cell never runs as a formula', () => {
  const formulas = ['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t=1', '\r=1']
  const names = [...formulas, 'a,=1', 'a;=1', 'a\n=1', 'a",=1']
  const scene = jsonFile({ nodes: names.map((name, i) => ({ id: `=${i}`, name, item: {} })) })
  const csv = print('quantities', scene, '--by', 'node', '--csv')
  for (const [i, name] of names.entries()) {
    const cell = (formulas.includes(name) ? "'" : '') + name.replaceAll('"', '""')
    assert.ok(csv.includes(`,"'=${i}","${cell}",`), name)
  }
  assert.equal(readFileSync(build(scene, 'out.csv').path, 'utf8'), csv)
})

test('clashes are listed on request, and are warnings of build and batch with --clashes', () => {
  const expected = ['clash-item-item chest stool', 'clash-item-wall north shelf']
  assert.equal(print('clashes', FLAT), 'nothing clashes\n')
  const { clashes } = ask('clashes', CLUTTERED)
  assert.deepEqual(summaryOf(clashes), expected)
  assert.equal(print('clashes', CLUTTERED), clashes.map(({ message }) => `${message}\n`).join(''))

  const out = newFolder()
  for (const [flags, warned] of [
    [[], []],
    [['--clashes'], expected],
  ]) {
    assert.deepEqual(summaryOf(build(CLUTTERED, 'out.svg', ...flags).warnings), warned)
    print('batch', CLUTTERED, '-o', out, '--format', 'csv', ...flags)
    assert.deepEqual(summaryOf(readJson(join(out, 'report.jsonl')).warnings), warned)
  }
})

test('fit says what a new or moved node would clash with', () => {
  const fit = (node) => ask('fit', FLAT, JSON.stringify(node))
  assert.deepEqual(fit(cube(undefined, 2, 1)), { fits: true })
  assert.deepEqual(summaryOf(fit(cube('new', 1.9, 1)).clashes), ['clash-item-item chest new'])
  assert.deepEqual(summaryOf(fit(cube('new', 3, 2)).clashes), ['clash-door-swing door new'])
  assert.deepEqual(fit(cube('chest', 1.2, 1)), { fits: true })
  assert.deepEqual(summaryOf(fit({ id: 'crate', parent: 'ground' }).clashes), ['clash-item-item chest crate'])
  assert.match(print('fit', FLAT, JSON.stringify(cube('new', 0, 3))), /^it does not fit\n.*west/)
  assertFails(run(LINTEL, ['fit', FLAT, '{"parent":"attic","item":{}}']), /attic/)
  assertFails(run(LINTEL, ['fit', FLAT, '{"itme":{}}']), /not a node/)
})

test('a ray finds the nearest surface within its scope', () => {
  const ray = (from, toward, ...flags) => print('ray', FLAT, '--from', from, '--direction', toward, ...flags)
  const { node, kind, slot, distance, point, normal } = JSON.parse(ray('1,2.5,2', '5,0,0', '--json')).hit
  assert.deepEqual([node, kind, slot], ['partition', 'wall', 'interior'])
  assertNear([distance, point.x, point.y, point.z, normal.x], [2.9, 3.9, 2.5, 2, -1])
  assert.equal(ray('1,10,1', '0,-1,0'), 'crate (item, body) at 1.000, 4.000, 1.000, after 6.000 m\n')
  assert.match(ray('1,10,1', '0,-1,0', '--levels', 'ground'), /^chest /)
  assert.equal(ray('1,10,1', '0,-1,0', '--omit', 'items'), 'it hits nothing\n')
  assertFails(run(LINTEL, ['ray', FLAT, '--from', '0,0,0', '--direction', '0,0,0']), /direction/)
})

test('a session answers as its file does, at its latest revision, and is not changed by being asked', async (t) => {
  const server = await serveFlat(t)
  server.output('sync', 's', CLUTTERED)
  const before = server.saved('s')
  for (const [command, ...args] of [
    ['rooms'],
    ['quantities', '--by', 'node,material', '--levels', 'ground'],
    ['clashes'],
    ['fit', JSON.stringify(cube('new', 1, 2))],
    ['ray', '--from', '1.8,9,1.8', '--direction', '0,-1,0'],
  ]) {
    const answer = JSON.parse(server.output(command, 's', ...args, '--json'))
    assert.deepEqual(answer, { ...ask(command, CLUTTERED, ...args), revision: '1' })
    assertFails(server.run(command, 'none', ...args), /no session "none"/)
  }
  assert.deepEqual([server.show('s').revision, server.saved('s')], ['1', before])
})

test('clashes that are switched on come and go with edits', async (t) => {
  const server = await serveFlat(t, CLUTTERED)
  function changesBy(edit) {
    const { raised, cleared } = server.call('Apply', { sessionId: 's', edits: [edit], wait: true }).reply
    return [summaryOf(raised), summaryOf(cleared)]
  }
  const [withChest, withWall] = ['clash-item-item chest stool', 'clash-item-wall north shelf']
  assert.deepEqual(changesBy({ configure: { resources: { clashes: {} } } }), [[withChest, withWall], []])
  assert.deepEqual(changesBy({ update: { node: { id: 'stool', transform: { position: { x: 2, z: 1 } } } } }), [
    [],
    [withChest],
  ])
  assert.deepEqual(changesBy({ configure: { mask: { paths: ['clashes'] } } }), [[], [withWall]])
})

test('rooms that are switched on are nodes, which keep their ids while a wall is dragged', async (t) => {
  const server = await serveFlat(t)
  const rooms = () => jsonLines(server.output('query', 's', 'Room', '--json'))
  assert.deepEqual(rooms(), [])
  server.edit('s', [{ configure: { resources: { rooms: {} } } }])
  const ids = ask('rooms', FLAT)
    .rooms.map(({ id }) => id)
    .sort()
  server.edit('s', [{ update: { node: { id: 'partition', wall: { start: { x: 3.5 }, end: { x: 3.5, z: 4 } } } } }])
  assert.deepEqual(
    rooms().map(({ id }) => id),
    ids,
  )
  assertNear(
    rooms().map(({ authored }) => authored.room.area),
    [3.3 * 3.8, 3.3 * 3.8],
  )
})

const reference = (name) => `tests/conformance/reference/${name}.scene.json`
const areasIn = (file) =>
  (JSON.parse(output(LINTEL, ['rooms', file, '--json'])).rooms ?? []).map(({ room }) => room.area)

test('the rooms of the reference cases have the areas that arithmetic gives', () => {
  for (const [name, expected] of Object.entries({
    room_with_slab_and_ceiling: [4.8 * 3.8],
    building_rotated_three_levels: [4.8 * 3.8, 4.8 * 3.8, 4.8 * 3.8],
    slabs_adjacent_with_walls: [3.85 * 2.8, 2.85 * 2.8],
    wall_curved_joined: [],
    wall_x_crossing: [],
  })) {
    const rounded = (areas) => areas.map((area) => area.toFixed(6))
    assert.deepEqual(rounded(areasIn(reference(name))), rounded(expected), name)
  }
})

test('twenty crooked rooms and their walls fill the rectangle around them', () => {
  const { nodes } = readJson(reference('apartments'))
  const isSolid = ([, { type }]) => type !== 'door' && type !== 'window'
  const solid = jsonFile({ nodes: Object.fromEntries(Object.entries(nodes).filter(isSolid)) })
  const { rows } = JSON.parse(output(LINTEL, ['quantities', solid, '--json']))
  const walls = rows.find(({ kind }) => kind === 'wall').volume / 2.75
  const areas = areasIn(reference('apartments'))
  assert.equal(areas.length, 20)
  assertNear(walls + areas.reduce((sum, area) => sum + area), (22.592 + 0.3) * (17.272 + 0.3))
})
