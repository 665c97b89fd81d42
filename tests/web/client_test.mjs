// The TypeScript client, as it is packed, against the real server.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { resolve } from 'node:path'
import { test } from 'node:test'
import { png } from '../cli/furniture.mjs'
import { assertNear, HOUSE, newFolder, output, readValidGlb, scratch, serve } from '../cli/harness.mjs'
import { furnishedHouse, writeAssets } from '../cli/models.mjs'

const PACKAGE = scratch('node_modules/@lintel/client')
mkdirSync(PACKAGE, { recursive: true })
output('tar', ['-xzf', 'clients/web/lintel-client.tgz', '-C', PACKAGE, '--strip-components=1'])
for (const name of readdirSync(process.env.LINTEL_WEB_MODULES)) {
  symlinkSync(resolve(process.env.LINTEL_WEB_MODULES, name), scratch(`node_modules/${name}`))
}
const entry = "export * from '@lintel/client'; export * from '@lintel/client/three'; export * as THREE from 'three'"
const { Client, Code, Edits, Format, Grouping, Mirror, Profile, RefusedError, SceneGroup, THREE } = await import(
  scratch('entry.mjs', entry)
)

async function open(t, file = HOUSE, flags = ['--in-memory']) {
  const server = await serve(t, flags)
  const client = new Client(server.web)
  return { server, client, session: await client.createSession({ id: 's', file: readFileSync(file) }) }
}

/** A mirror with its snapshot, and a function that waits for the next update. */
async function watch(t, session, options) {
  const mirror = new Mirror()
  const updates = session.watch(mirror, options)
  t.after(() => updates.return())
  const next = async () => (await updates.next()).value
  return { mirror, next, first: await next() }
}

const partsOf = (mirror) => new Map([...mirror.nodes].map(([id, { parts }]) => [id, parts]))
const wall = (id, start, end) => ({ insertWall: { id, parent: 'ground', wall: { start, end } } })

test('the example makes a room', async (t) => {
  const server = await serve(t, ['--in-memory'])
  const cwd = newFolder()
  assert.equal(spawnSync(process.execPath, [`${PACKAGE}/examples/room.mjs`, server.web], { cwd }).status, 0)
  const { nodes } = await readValidGlb(`${cwd}/room.glb`)
  assert.equal(nodes.filter(({ extras }) => extras).length, 7)
})

test('packed meshes are the same as plain ones, and smaller', async (t) => {
  const { session } = await open(t)
  const positions = Array.from({ length: 90_000 }, (_, i) => Math.sin(i))
  await session.apply([{ create: { id: 'large', mesh: { positions } } }, { create: { id: 'ball', sphere: {} } }])
  const [packed, plain] = [await watch(t, session), await watch(t, session, { compress: false })]
  assert.equal(plain.mirror.nodes.get('large').parts[0].mesh.indices.length, 30_000)
  assert.deepEqual(partsOf(packed.mirror), partsOf(plain.mirror))
  assert.ok(packed.first.bytes < plain.first.bytes)
})

test('a batch can wait for its warnings, be a dry run, and be undone', async (t) => {
  const { session } = await open(t)
  const edits = [
    wall('a', { x: 20 }, { x: 24 }),
    wall('b', { x: 24.02 }, { x: 24, z: 4 }),
    wall('', { x: 22, z: -1 }, { x: 22, z: 1 }),
  ]
  const codes = (list) => [...new Set(list.map(({ code }) => code))]
  const dry = await session.apply(edits, { dryRun: true, wait: true })
  assert.equal((await session.info()).revision, 0n)
  assert.equal(dry.created.length, 5)
  assert.deepEqual(codes(dry.raised), ['junction-near-miss'])
  const real = await session.apply(edits, { wait: true, returnInverse: true })
  assert.deepEqual([real.created, real.raised, real.cleared], [dry.created, dry.raised, []])
  const undone = await session.apply(real.inverse, { wait: true })
  assert.deepEqual([undone.raised, undone.cleared], [[], real.raised])
  await assert.rejects(session.updateClock({ rewind: true, steps: 1.5 }), /serialize/)
  await assert.rejects(session.apply([], { expectedRevision: 1n }), { code: Code.Aborted })
  await assert.rejects(session.apply([{ splitWall: { wall: 'north', at: { x: 2 } } }]), (error) => {
    assert.match(error.message, /^edit 0: north: at would split the opening "north_window_1"/)
    return error instanceof RefusedError
  })
})

test('large files, batches and inverses need no care', async (t) => {
  const { client, session } = await open(t, 'tests/benchmarks/tower.json')
  const shares = []
  const { mirror } = await watch(t, session, { includeAuthored: true, onProgress: (share) => shares.push(share) })
  assert.equal(mirror.nodes.size, 9110)
  assert.ok(shares.length > 1 && shares.every((share, i) => share <= 1 && share >= (shares[i - 1] ?? 0)))
  assert.equal((await Array.fromAsync(session.query('Node'))).length, 9110)
  const name = 'x'.repeat(3 << 20)
  await session.apply([{ create: { id: 'big', name, group: {} } }])
  const { data: before } = await session.export(Format.LINTEL)
  await session.apply((await session.apply([{ delete: { id: 'big' } }], { returnInverse: true })).inverse)
  assert.ok(Buffer.from((await session.export(Format.LINTEL)).data).equals(before))
  await session.fork({ id: 't', labels: { stage: 'trial' } })
  assert.deepEqual(
    (await Array.fromAsync(client.listSessions({ stage: 'trial' }))).map(({ id }) => id),
    ['t'],
  )
})

test('a call that waits out an outage says so, and can be cancelled', async (t) => {
  const { server } = await open(t)
  const cancelling = new AbortController()
  const session = new Client(server.web, { onOutage: (isOut) => isOut && cancelling.abort() }).session('s')
  assert.deepEqual((await session.setLabels({ name: 'Дача' })).labels, { name: 'Дача' })
  await server.stop('SIGKILL')
  await assert.rejects(session.export(Format.GLB, {}, cancelling), { code: Code.Canceled })
})

test('a sync commits the difference, of a file of any size', async (t) => {
  const { session } = await open(t)
  const scene = JSON.parse(readFileSync(HOUSE))
  const sync = async (options) => {
    const { result, editCount } = await session.sync(JSON.stringify(scene), options)
    return [result.value, editCount]
  }
  assert.deepEqual(await sync(), [0n, 0])
  scene.nodes.push({ id: 'big', name: 'x'.repeat(2 << 20), group: {} })
  const shares = []
  assert.deepEqual(await sync({ onProgress: (share) => shares.push(share) }), [1n, 1])
  assert.equal(shares.length, 3)
  await assert.rejects(session.sync('no scene'), { code: Code.InvalidArgument })
})

test('an export takes options, and says what it lacks', async (t) => {
  const { session } = await open(t)
  await session.apply([{ create: { id: 'ball', sphere: {} } }])
  const options = { profile: Profile.PASCAL, scope: { levels: ['upper'], omit: ['roof'] } }
  const { data, revision } = await session.export(Format.GLB, options)
  const ids = (await readValidGlb(scratch('upper.glb', data))).nodes.map(({ extras }) => extras?.pascalId)
  assert.deepEqual([revision, ...['bed', 'sofa', 'roof'].map((id) => ids.includes(id))], [1n, true, false, false])
  assert.ok((await session.export(Format.PASCAL_JSON)).warnings.some(({ nodes }) => nodes.includes('ball')))
  await assert.rejects(session.export(Format.IFC, { compress: true }), { code: Code.InvalidArgument })
})

test('answers that take many messages arrive whole', async (t) => {
  const { session } = await open(t, scratch('empty.json', '{"nodes": [{"id": "ground", "level": {}}]}'))
  const name = 'x'.repeat(400_000)
  const boxes = [...'abcdef'].map((id) => ({ create: { id, name, parent: 'ground', item: {} } }))
  await session.apply(boxes)
  const { rows, revision } = await session.quantities({ groupBy: [Grouping.NODE] })
  assert.deepEqual([rows.map(({ node }) => node).join(''), revision], ['abcdef', 1n])
  assert.equal((await session.clashes()).clashes.length, 15)
})

test('rooms, placements and rays are asked for', async (t) => {
  const { session } = await open(t, scratch('furnished.json', JSON.stringify(furnishedHouse())))
  const { rooms } = await session.rooms({ levels: ['level_ground'] })
  assert.deepEqual(rooms.map(({ name, kind }) => `${name} ${kind.value.area.toFixed(2)}`).sort(), [
    'Dining room 18.48',
    'Living room 18.48',
  ])
  const place = (x) =>
    session.checkPlacement({ parent: 'level_ground', item: {}, transform: { position: { x, z: 2 } } })
  assert.equal((await place(2)).fits, true)
  assert.deepEqual(
    (await place(4)).clashes.map(({ code }) => code),
    ['clash-item-wall'],
  )
  const down = [{ x: 6, y: 9, z: 2.2 }, { y: -1 }]
  assert.equal((await session.castRay(...down)).node, 'item_table')
  assert.equal((await session.castRay(...down, { omit: ['item'] })).node, 'slab_floor')
  assert.equal(await session.castRay({ y: 9 }, { y: 1 }), undefined)
})

test('an image arrives whole, also with a token for one session', async (t) => {
  const image = Buffer.concat([png(() => [0, 0, 0]), Buffer.alloc(3 << 20, 'padding')])
  const token = 'secret-of-an-editor'
  const flags = [
    '--assets',
    writeAssets(newFolder(), { 'large.png': image }),
    '--open',
    HOUSE,
    '--signing-key',
    scratch('key', 'k'.repeat(32)),
  ]
  const server = await serve(t, ['--in-memory', '--tokens', scratch('tokens', `token ${token} default edit`), ...flags])
  const session = new Client(server.web, {
    token: server.output('session', 'token', 'house', '--token', token),
  }).session('house')
  const blob = await session.readImage('/large.png')
  assert.equal(blob.type, 'image/png')
  assert.ok(image.equals(Buffer.from(await blob.arrayBuffer())))
  await assert.rejects(session.readImage('/missing.png'), { code: Code.NotFound })
})

test('edits and viewers go on after the server is killed', async (t) => {
  const flags = ['--data', newFolder()]
  const { server, session } = await open(t, HOUSE, flags)
  const { mirror, next } = await watch(t, session)
  await server.stop('SIGKILL')
  const applying = session.apply([{ create: { id: 'late', box: {} } }])
  await assert.rejects(new Client(server.web).session('s').info(), /Is `lintel serve` running/)
  await serve(t, [...flags, '--http', new URL(server.web).host])
  assert.equal((await applying).result.value, 1n)
  while (!mirror.nodes.has('late')) await next()
  await session.delete()
  await assert.rejects(next(), { code: Code.NotFound })
})

test('a three.js group instances shared meshes, keeps in step and blends motion', async (t) => {
  const { session } = await open(
    t,
    scratch(
      'far.json',
      JSON.stringify({
        nodes: [
          { id: 'site', group: {}, transform: { position: { x: 5_000_000.25 } } },
          { id: 'box', parent: 'site', box: {}, hidden: true },
          { id: 'row', parent: 'site', array: { source: 'box', line: { count: 100, step: { x: 2 } } } },
        ],
      }),
    ),
  )
  const { mirror, next } = await watch(t, session)
  const group = new SceneGroup(mirror)
  const drawn = () => {
    group.update()
    return group.getObjectsByProperty('isInstancedMesh', true).map(({ count }) => count)
  }
  assert.deepEqual(drawn(), [100])
  assert.equal(group.boundsOf().max.x, 5_000_198.75)
  await session.apply([{ update: { node: { id: 'row', array: { line: { count: 20, step: { z: 2 } } } } } }])
  await next()
  assert.deepEqual(drawn(), [20])
  group.updateMatrixWorld()
  const [hit] = new THREE.Raycaster(
    new THREE.Vector3(5_000_000.3, 9, 4.1),
    new THREE.Vector3(0, -1, 0),
  ).intersectObject(group)
  assert.equal(group.nodeOf(hit).id, '@row/2')

  // The mirror tells the group of each step at a time of the test's choosing.
  let now = 0
  t.mock.method(performance, 'now', () => now)
  await session.apply([{ attach: { id: 'row', motion: { velocity: { y: 60 } } } }])
  await session.updateClock({ playing: true })
  while (mirror.clock.step === 0n) await next()
  group.update(now)
  const row = mirror.nodes.get('row')
  const from = row.position[1]
  now = 100
  await next()
  group.update(125)
  assert.ok(Math.abs(group.matrixOf(row).elements[13] - (0.75 * from + 0.25 * row.position[1])) < 1e-9)
  group.dispose()
  assert.deepEqual(drawn(), [])
})

test('a three.js group draws models with their own coordinates and no edges, and bakes only what is repainted', async (t) => {
  const house = scratch('furnished.json', JSON.stringify(furnishedHouse()))
  const { session } = await open(t, house, ['--in-memory', '--assets', writeAssets(newFolder())])
  const { mirror, next } = await watch(t, session)
  const group = new SceneGroup(mirror, { edges: new THREE.LineBasicMaterial() })
  const drawn = (kind) => {
    group.update()
    return group.getObjectByName(kind).children
  }
  const hasEdges = (kind) => drawn(kind).some(({ isLineSegments }) => isLineSegments)
  assert.deepEqual([hasEdges('wall'), hasEdges('item')], [true, false])
  const { index, attributes } = drawn('item').find(({ material }) => material.name === 'canvas').geometry
  const front = [...index.array].filter((i) => attributes.normal.getZ(i) > 0.9)
  const corners = front.map((i) => [attributes.position.getX(i) > 2, attributes.position.getY(i) < 1.7].map(Number))
  assert.equal(front.length, 6)
  assert.deepEqual(
    front.map((i) => [attributes.uv.getX(i), attributes.uv.getY(i)]),
    corners,
  )

  const [items, slabs] = [[...drawn('item')], [...drawn('slab')]]
  await session.apply([
    { update: { node: { id: 'slab_floor', slots: { surface: 'library:preset-sage' } } } },
    { configure: { resources: { materials: { unused: {} } } } },
  ])
  await next()
  assert.deepEqual([drawn('item')[0] === items[0], drawn('slab')[0] === slabs[0]], [true, false])
})

const AsyncFunction = (async () => {}).constructor

/** Runs the first example under each of these headings of the manual, in one new session. */
async function runExamples(t, ...headings) {
  const session = await new Client((await serve(t, ['--in-memory'])).web).createSession()
  for (const heading of headings) {
    const [, code] = readFileSync('docs/web.md', 'utf8')
      .split(`### ${heading}\n`)[1]
      .match(/```js\n(.*?)```/s)
    await new AsyncFunction('session', 'Edits', code)(session, Edits)
  }
  return session
}

async function reportOf(session, id) {
  for await (const report of session.query('', id)) if (report.id === id) return report
}

async function boundsOf(session, id) {
  const { min, max } = (await reportOf(session, id)).bounds
  return [min, max].map(({ x, y, z }) => [x, y, z])
}

test('parameters move what is bound to them, and reach a mirror', async (t) => {
  const session = await runExamples(t, 'Parameters')
  const { mirror, next } = await watch(t, session)
  const values = () => Object.fromEntries([...mirror.parameters].map(([name, { value }]) => [name, value]))
  assert.deepEqual(values(), { width: 10, area: 60 })
  assertNear((await session.rooms()).rooms[0].kind.value.area, 9.9 * 5.9)
  await assert.rejects(session.apply(new Edits().update('home_wall_1', { wall: { end: { x: 7 } } })), RefusedError)
  await session.apply(
    new Edits().unbind('home_wall_1', 'wall.end.x').removeParameter('area').setParameters({ width: 11 }),
  )
  await next()
  assert.deepEqual(values(), { width: 11 })
  const ends = await Promise.all(['home_wall_1', 'home_wall_2'].map((id) => reportOf(session, id)))
  assert.deepEqual(
    ends.map(({ authored }) => authored.kind.value.end.x),
    [10, 11],
  )
})

test("the manual's house is built whole, and its roof and door follow the width", async (t) => {
  const session = await runExamples(t, 'Parameters', 'Roofs and stairs')
  const { mirror } = await watch(t, session)
  assert.deepEqual(
    [...mirror.nodes.values()].flatMap(({ diagnostics }) => diagnostics),
    [],
  )
  const wall = mirror.nodes.get('home_wall_1')
  const colors = wall.parts.map(({ mesh }) => [
    ...new Set(mesh.sections.map(({ slot }) => mirror.materialOf(wall, slot).color)),
  ])
  assert.deepEqual(colors, [['#a5553a'], ['#f1ece2']])
  const eastOf = async (id) => (await boundsOf(session, id))[1][0]
  const before = [await eastOf('roof'), await eastOf('door')]
  await session.apply(new Edits().setParameters({ width: 12 }))
  assertNear(
    [await eastOf('roof'), await eastOf('door')],
    before.map((x) => x + 2),
  )
})

test('stairs are straight, or turn as an L or a U', async (t) => {
  const session = await runExamples(t)
  await session.apply(new Edits().create('ground', undefined, { level: { height: 2.8 } }))
  const cases = [
    [
      {},
      [
        [-0.5, 0, 0],
        [0.5, 2.8, 4],
      ],
    ],
    [
      { yaw: Math.PI / 2, rise: 1.2, well: null },
      [
        [0, 0, -0.5],
        [4, 1.2, 0.5],
      ],
    ],
    [
      { shape: 'L', steps: [10, 6] },
      [
        [-0.5, 0, 0],
        [2, 2.8, 3.5],
      ],
    ],
    [
      { shape: 'U', steps: 15, turn: 'right', width: 0.8 },
      [
        [-1.2, 0, 0],
        [0.4, 2.8, 2.8],
      ],
    ],
  ]
  for (const [i, [options, bounds]] of cases.entries()) {
    await session.apply(new Edits().stair(`s${i}`, 'ground', {}, { going: 0.25, ...options }))
    assertNear(await boundsOf(session, `s${i}`), bounds)
  }
  assert.throws(() => new Edits().stair('s', 'ground', {}, { shape: 'L', steps: [16] }), /needs 2 flight/)
  assert.throws(() => new Edits().stair('s', 'ground', {}, { shape: 'Z' }), /straight, L or U/)
})

test('an update with `at` keeps the height, and a roof may have an outline', async (t) => {
  const session = await runExamples(t)
  const outline = [{}, { x: 4 }, { x: 4, z: 2 }, { z: 2 }]
  await session.apply(
    new Edits()
      .create('ground', undefined, { level: {} })
      .roof('porch', 'ground', { outline, elevation: 2.2, name: 'Porch' })
      .create('box', 'ground', { box: {}, transform: { position: { x: 1, y: 2, z: 3 } } })
      .update('box', { at: 5 })
      .update('porch', { at: { z: 7 } }),
  )
  const positionOf = async (id) => (await reportOf(session, id)).worldMatrix.slice(12, 15)
  assertNear(
    [await positionOf('box'), await positionOf('porch_segment')],
    [
      [5, 2, 3],
      [0, 2.2, 7],
    ],
  )
  assert.throws(() => new Edits().roof('r', 'ground', { outline }), /outline and elevation together/)
})
