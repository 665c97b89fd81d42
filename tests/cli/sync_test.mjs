// `lintel sync`: a session follows the files that an editor saves.
import assert from 'node:assert/strict'
import { renameSync, writeFileSync } from 'node:fs'
import { test } from 'node:test'
import { assertFails, HOUSE, jsonFile, readJson, scratch, serve, until } from './harness.mjs'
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
