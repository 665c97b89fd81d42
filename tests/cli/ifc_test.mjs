// IFC files through the command line and a real server.
import assert from 'node:assert/strict'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { crc32, deflateRawSync } from 'node:zlib'
import {
  assertFails,
  assertNear,
  EXAMPLE,
  HOUSE,
  LINTEL,
  newFolder,
  output,
  readJson,
  run,
  scratch,
  serve,
} from './harness.mjs'

const ROOM = 'formats/ifc/samples/room.ifc'
const idOf = (name) => `0${name}`.padEnd(22, '0')
const globalIdsIn = (path) => readFileSync(path, 'utf8').match(/(?<=\(')[0-3][\w$]{21}(?=',\$)/g)

function convert(scene, suffix) {
  const path = join(newFolder(), `out.${suffix}`)
  output(LINTEL, ['build', scene, '-o', path])
  return path
}

function exported(server, session) {
  const path = join(newFolder(), 'out.ifc')
  server.output('export', session, '-o', path)
  return path
}

/** Returns a ZIP archive of one deflated file. */
function zipped(name, content) {
  const words = (size, ...numbers) => numbers.map((number) => Buffer.from(new Uint32Array([number]).buffer, 0, size))
  const data = deflateRawSync(content)
  const entry = [
    ...words(2, 20, 0, 8, 0, 33),
    ...words(4, crc32(content), data.length, content.length),
    ...words(2, name.length, 0),
  ]
  const file = Buffer.concat([...words(4, 0x04034b50), ...entry, Buffer.from(name), data])
  const list = Buffer.concat([...words(4, 0x02014b50), ...words(2, 20), ...entry, Buffer.alloc(14), Buffer.from(name)])
  const end = [...words(4, 0x06054b50, 0), ...words(2, 1, 1), ...words(4, list.length, file.length), ...words(2, 0)]
  return Buffer.concat([file, list, ...end])
}

test('a zipped file is read as the plain one is, and a damaged or inflated one is refused', () => {
  const archive = zipped('a/Room.IFC', readFileSync(ROOM))
  assert.deepEqual(
    readJson(convert(scratch('room.ifczip', archive), 'lintel.json')),
    readJson(convert(ROOM, 'lintel.json')),
  )
  const refused = (bytes, pattern) =>
    assertFails(run(LINTEL, ['build', scratch('bad.ifczip', bytes), '-o', scratch('bad.glb')]), pattern)
  refused(archive.subarray(0, 900), /ZIP archive cannot be read/)
  refused(zipped('notes.txt', Buffer.from('hello')), /must hold one \.ifc file/)
  refused(zipped('spaces.ifc', Buffer.alloc(1 << 24, ' ')), /over the limit/)
})

test('what each class became is a note, and no warning', () => {
  const { stderr } = run(LINTEL, ['build', ROOM, '-o', scratch('room.glb')])
  assert.match(stderr, /^note: IfcWall: 1 as element, 3 as wall$/m)
  assert.doesNotMatch(stderr, /warning/)
})

test('a batch takes the IFC files of a folder, but not the exports of its scenes', () => {
  const [scenes, models] = [newFolder(), newFolder()]
  mkdirSync(join(scenes, 'a'))
  for (const [name, source] of Object.entries({
    'a/room.ifc': ROOM,
    'house.json': HOUSE,
    'house.ifc': ROOM,
    'house.architect.ifc': ROOM,
  })) {
    writeFileSync(join(scenes, name), readFileSync(source))
  }
  output(LINTEL, ['build', HOUSE, '-o', join(scenes, 'house.ground.ifc')])
  output(LINTEL, ['batch', scenes, '-o', models])
  const built = readdirSync(models, { recursive: true }).filter((name) => name.endsWith('.glb'))
  assert.deepEqual(built.sort(), ['a/room.glb', 'house.architect.glb', 'house.glb'])
})

test('a session follows its file, but not one that is cut off', async (t) => {
  const server = await serve(t, ['--in-memory'])
  server.output('session', 'create', '--id', 's', ROOM)
  const text = readFileSync(ROOM, 'utf8')
  server.output('sync', 's', ROOM)
  assert.equal(server.show('s').revision ?? '0', '0')
  server.output(
    'sync',
    's',
    scratch(
      'changed.ifc',
      text
        .replace('IFCBOOLEAN(.T.)', 'IFCBOOLEAN(.F.)')
        .replace(/'Pset_WallCommon',\$,\((#\d+),#\d+\)/, "'Pset_WallCommon',$,($1)"),
    ),
  )
  const south = server.saved('s').nodes.find(({ id }) => id === idOf('South'))
  assert.deepEqual(south.properties, { 'Pset_WallCommon.IsExternal': { flag: false } })
  const file = Buffer.from(text.slice(0, 6000)).toString('base64')
  assert.match(JSON.stringify(server.call('Sync', { sessionId: 's', file })), /cut off/)
  assert.equal(server.show('s').revision, '1')
})

test('a gable that is split stays in place', async (t) => {
  const server = await serve(t, ['--in-memory'])
  server.output('session', 'create', '--id', 's', ROOM)
  const walls = () =>
    server.call('ComputeQuantities', { sessionId: 's' }).reply.rows.find(({ kind }) => kind === 'wall')
  const before = walls()
  server.edit('s', [{ splitWall: { wall: idOf('Gable'), at: { z: -3 } } }])
  assertNear([walls().count, walls().volume], [before.count + 1, before.volume])
})

test('sessions that are drawn from nothing share no GlobalId, and keep theirs', async (t) => {
  const data = newFolder()
  let server = await serve(t, ['--data', data])
  const edits = [
    { create: { id: 'ground', level: {} } },
    { create: { id: 'w', parent: 'ground', wall: { start: {}, end: { x: 4 } } } },
  ]
  const [a, b] = ['a', 'b'].map((id) => {
    server.output('session', 'create', '--id', id)
    server.edit(id, edits)
    return globalIdsIn(exported(server, id))
  })
  assert.deepEqual(
    a.filter((id) => b.includes(id)),
    [],
  )
  server.edit('a', [{ update: { node: { id: 'w', wall: { height: 2 } } } }])
  await server.stop()
  server = await serve(t, ['--data', data])
  assert.deepEqual(globalIdsIn(exported(server, 'a')), a)
  const saved = { ...server.saved('a'), resources: { project: { id: server.show('a').projectId } } }
  assert.deepEqual(globalIdsIn(convert(scratch('saved.lintel.json', JSON.stringify(saved)), 'ifc')), a)
})

test('a session of format version 1 keeps the GlobalIds that it had', async (t) => {
  const data = newFolder()
  for (const name of ['lintel.db', 'lintel.db-wal'])
    writeFileSync(join(data, name), readFileSync(join('tests/stored/v1', name)))
  const text = readFileSync(exported(await serve(t, ['--data', data]), 'house'), 'utf8')
  for (const start of [
    "IFCPROJECT('2FwZMn$ZoFRAtO7ekAGo1y'",
    "IFCBUILDINGSTOREY('0BojMvuhcA1ftzDpbwvbq2'",
    "IFCWALL('1teRzgpis7RxdmF_EnhWFK'",
    "IFCOPENINGELEMENT('3tr12jOHkDdg8LsQGY0kNT'",
    "IFCWALLTYPE('36kDbTJcs8jP1m5YAY2JXv'",
  ])
    assert.ok(text.includes(start), start)
})

/** Returns the volume of each kind, as IFC sorts them. Walls that tie for an overlap may swap it, so only totals last. */
function totalsOf(scene) {
  const { rows = [] } = JSON.parse(output(LINTEL, ['quantities', scene, '--json']))
  const totals = {}
  for (const { kind, volume = 0 } of rows) {
    const sort = { skylight: 'window', dormer: 'roof' }[kind] ?? kind
    if (['wall', 'slab', 'door', 'window', 'roof'].includes(sort)) totals[sort] = (totals[sort] ?? 0) + volume
  }
  return totals
}

test('every case, exported and read again, has the same kinds and volumes', () => {
  const cases = readdirSync('tests/conformance', { recursive: true }).filter((name) => name.endsWith('.scene.json'))
  assert.ok(cases.length > 100)
  for (const scene of [EXAMPLE, HOUSE, ...cases.map((name) => join('tests/conformance', name))]) {
    const ifc = convert(scene, 'ifc')
    const [before, after] = [scene, ifc].map(totalsOf)
    for (const [kind, volume] of Object.entries(before)) {
      assert.ok(
        Math.abs((after[kind] ?? 0) - volume) <= 1e-3 * volume,
        `${scene}: ${kind} ${volume} became ${after[kind]}`,
      )
    }
    const meshes = (readJson(convert(ifc, 'lintel.json')).nodes ?? []).filter(
      ({ element, ifc }) =>
        element &&
        /^Ifc(Wall|Slab|Door|Window)$/.test(ifc?.entity) &&
        !ifc.tag.endsWith('/walls') &&
        ifc.predefinedType !== 'SKYLIGHT',
    )
    assert.deepEqual(
      meshes.map(({ ifc }) => ifc.tag),
      [],
      scene,
    )
  }
})
