// `lintel sync`: a session follows the files that an editor saves.
import assert from 'node:assert/strict'
import { renameSync, writeFileSync } from 'node:fs'
import { test } from 'node:test'
import { assertFails, build, HOUSE, jsonFile, readJson, scratch, serve, until } from './harness.mjs'
import { furnishedHouse } from './models.mjs'

/** A server with a session "s" of that file. */
async function serveFile(t, file) {
  const server = await serve(t, ['--in-memory'])
  server.output('session', 'create', file, '--id', 's')
  server.sync = (scene) => server.output('sync', 's', jsonFile(scene))
  server.exported = () => {
    server.output('export', 's', '-o', scratch('exported.pascal.json'))
    return readJson(scratch('exported.pascal.json'))
  }
  return server
}

test('the tower with one wall changed sends viewers exactly what that edit would', async (t) => {
  const path = 'tests/benchmarks/tower.json'
  const server = await serveFile(t, path)
  server.output('session', 'create', path, '--id', 'edited')
  const viewers = [await server.watch('s', '--authored'), await server.watch('edited', '--authored')]
  const tower = readJson(path)
  assert.equal(server.sync(tower), 'revision 0: unchanged')

  const wall = Object.values(tower.nodes).filter(({ type, children }) => type === 'wall' && children.length > 0)[500]
  wall.end[0] += 0.25
  assert.equal(server.sync(tower), 'revision 1: 1 edit')
  server.edit('edited', [{ update: { node: { id: wall.id, wall: { end: { x: wall.end[0], z: wall.end[1] } } } } }])
  const [synced, edited] = await Promise.all(viewers.map(({ next }) => next()))
  assert.ok(edited.meshes.length > 0)
  assert.deepEqual({ ...synced, cursor: synced.cursor.sequence }, { ...edited, cursor: edited.cursor.sequence })
  assert.equal(server.sync(tower), 'revision 1: unchanged')
})

test('additions, removals, moves and new materials are one revision, which equals a new session of the file', async (t) => {
  const scene = furnishedHouse()
  const server = await serveFile(t, jsonFile(scene))
  server.edit('s', [{ create: { id: 'wall_other', parent: 'level_ground', wall: { start: {}, end: { x: -2 } } } }])
  const { nodes, materials } = scene
  // The wall goes, but its door moves to another.
  delete nodes.wall_partition
  nodes.level_ground.children = nodes.level_ground.children.filter((id) => id in nodes).reverse()
  nodes.door_inner.parentId = 'wall_north'
  nodes.wall_north.children.unshift('door_inner')
  nodes.shelf_new = { id: 'shelf_new', type: 'shelf', parentId: 'level_loft', rows: 3 }
  nodes.level_loft.children.push('shelf_new')
  nodes.wall_east.skirting.enabled = false
  nodes.item_sofa.metadata = { price: 900 }
  delete materials.mat_brick
  materials.mat_ochre.material.properties.color = '#000000'
  assert.match(server.sync(scene), /^revision 2: \d+ edits$/)
  server.output('session', 'create', jsonFile(scene), '--id', 'fresh')
  assert.deepEqual(server.saved('s'), server.saved('fresh'))
})

for (const [name, file] of Object.entries({
  'the furnished house': jsonFile(furnishedHouse()),
  'the example house': HOUSE,
  'the playground': 'examples/playground.lintel.json',
})) {
  test(`an export of ${name} syncs as no change`, async (t) => {
    const server = await serveFile(t, file)
    for (const path of [scratch('out.pascal.json'), scratch('out.lintel.json'), scratch('out.lintel')]) {
      server.output('export', 's', '-o', path)
      assert.equal(server.output('sync', 's', path), 'revision 0: unchanged', path)
    }
    assert.equal(server.show('s').revision, undefined)
  })
}

test('a scene returns from the editor with its own ids, and with what the editor cannot hold', async (t) => {
  const server = await serveFile(t, HOUSE)
  server.edit('s', [
    { create: { id: 'set', parent: 'ground', group: {}, transform: { position: { x: 2, z: 2 } } } },
    { create: { id: 'stool', parent: 'set', item: {}, extensions: { 'shop.Price': 'CAE=' } } },
  ])
  const expected = server.saved('s')
  const scene = server.exported()
  scene.nodes.wall_north.thickness = 0.4
  scene.nodes.item_stool.name = 'Stool'
  assert.equal(server.sync(scene), 'revision 2: 2 edits')
  expected.nodes.find(({ id }) => id === 'north').wall.thickness = 0.4
  expected.nodes.find(({ id }) => id === 'stool').name = 'Stool'
  assert.deepEqual(server.saved('s'), expected)
})

test('a file with no materials or collections leaves those of the session', async (t) => {
  const scene = {
    ...furnishedHouse(),
    collections: { collection_a: { id: 'collection_a', name: 'Seats', nodeIds: [] } },
  }
  const server = await serveFile(t, jsonFile(scene))
  const { resources } = server.saved('s')
  const bare = { nodes: scene.nodes, rootNodeIds: scene.rootNodeIds }
  assert.equal(server.sync(bare), 'revision 0: unchanged')
  bare.nodes.wall_north.thickness = 0.4
  assert.equal(server.sync(bare), 'revision 1: 1 edit')
  assert.equal(server.sync({ nodes: server.saved('s').nodes }), 'revision 1: unchanged')
  assert.deepEqual(server.saved('s').resources, resources)
  server.sync({ ...bare, collections: {} })
  assert.deepEqual(server.exported().collections, {})
  assert.deepEqual(server.saved('s').resources.materials, resources.materials)
})

test('a file with no nodes is refused unless it is forced', async (t) => {
  const server = await serveFile(t, HOUSE)
  for (const empty of [{ nodes: {}, rootNodeIds: [] }, { nodes: [] }]) {
    assertFails(server.run('sync', 's', jsonFile(empty)), /no nodes, and would delete all \d+ .* force/)
  }
  assert.equal(server.show('s').revision, undefined)
  server.output('sync', 's', jsonFile({ nodes: [] }), '--force')
  assert.equal(server.saved('s').nodes, undefined)
})

test('a node that was disabled for a fault keeps its warning until it is mended or deleted', async (t) => {
  const nodes = [
    { id: 'ground', level: {} },
    { id: 'thin', parent: 'ground', wall: { start: {}, end: { x: 4 }, thickness: -1 } },
    { id: 'lost', parent: 'attic', item: {} },
  ]
  const server = await serveFile(t, jsonFile({ nodes }))
  const warned = () => build(server.saved('s'), 'out.glb').warnings?.map(({ code, nodes }) => `${code} ${nodes}`)
  assert.deepEqual(warned(), ['invalid-node thin', 'orphan lost'])
  const cleared = (edit) => server.call('Apply', { sessionId: 's', edits: [edit], wait: true }).reply.cleared[0].code
  assert.equal(cleared({ update: { node: { id: 'thin', disabled: false, wall: { thickness: 0.2 } } } }), 'invalid-node')
  assert.equal(cleared({ delete: { id: 'lost' } }), 'orphan')
  server.edit('s', [{ update: { node: { id: 'thin', disabled: true } } }])
  assert.deepEqual(warned() ?? [], [])
})

test('a file that is no scene, or a session that does not exist, changes nothing', async (t) => {
  const server = await serveFile(t, HOUSE)
  assertFails(server.run('sync', 's', scratch('half.json', '{"nodes":{')), /half.json.*cut short/)
  assertFails(server.run('sync', 'none', HOUSE), /no session "none"/)
  assertFails(server.run('sync', 's', scratch('none.json'), '--follow'), /no file/)
  assert.equal(server.show('s').revision, undefined)
})

test('--follow survives a broken save, and a save by renaming', async (t) => {
  const scene = furnishedHouse()
  const file = jsonFile(scene)
  const server = await serveFile(t, file)
  const follower = server.start('sync', 's', file, '--follow')
  assert.equal(await follower.nextLine(), 'revision 0: unchanged')
  function withThickness(thickness) {
    scene.nodes.wall_north.thickness = thickness
    return JSON.stringify(scene)
  }

  writeFileSync(file, withThickness(0.3).slice(0, 1000))
  await until(() => /^warning: .*cut short/m.test(follower.stderr()))
  writeFileSync(file, withThickness(0.3))
  assert.equal(await follower.nextLine(), 'revision 1: 1 edit')
  renameSync(scratch('draft.json', withThickness(0.4)), file)
  assert.equal(await follower.nextLine(), 'revision 2: 1 edit')
  renameSync(file, scratch('backup.json'))
  writeFileSync(file, withThickness(0.5))
  assert.equal(await follower.nextLine(), 'revision 3: 1 edit')
  assert.equal(server.saved('s').nodes.find(({ id }) => id === 'wall_north').wall.thickness, 0.5)

  server.output('session', 'delete', 's')
  writeFileSync(file, withThickness(0.6))
  assert.equal(await follower.exited, 1)
})
