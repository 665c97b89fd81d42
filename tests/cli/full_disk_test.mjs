// Deleting sessions from a real file system that has no room left.
import assert from 'node:assert/strict'
import { appendFileSync, chmodSync, statfsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { assertFails, HOUSE, jsonFile, LINTEL, newFolder, readJson, run, scratch, serve, until } from './harness.mjs'

const MIB = 2 ** 20
const UNSHARE = ['--user', '--map-root-user', '--mount']
const skip = run('unshare', [...UNSHARE, 'true']).status !== 0 && 'it needs user namespaces'

const groups = (count) =>
  Array.from({ length: count }, (_, i) => ({ id: `g${i}`, name: 'x'.repeat(20_000), group: {} }))
/** A scene file that takes about so many MiB to store. */
const sceneOf = (mebibytes) => jsonFile({ nodes: groups(Math.ceil((mebibytes * MIB) / 20_000)) })

/** A server with a disk of 32 MiB to itself. `room` gives the free bytes, and `fill` takes them, as a log would. */
async function serveOnSmallDisk(t) {
  const data = newFolder()
  const launcher = scratch(
    'launcher.sh',
    `#!/bin/sh
    [ "$1" = serve ] || exec ${LINTEL} "$@"
    exec unshare ${UNSHARE.join(' ')} sh -c 'mount -t tmpfs -o size=32m none "$0" && exec "$@"' ${data} \\
      prlimit --data=${4096 * MIB} ${LINTEL} "$@"`,
  )
  chmodSync(launcher, 0o755)
  const server = await serve(t, ['--data', data, '--open', HOUSE, '--idle-time', '1ms'], {}, launcher)
  const disk = `/proc/${server.pid}/root${data}`
  const room = () => statfsSync(disk).bavail * statfsSync(disk).bsize
  const fill = () => appendFileSync(join(disk, 'filler'), Buffer.alloc(room()))
  return { server, room, fill }
}

test('when sessions have filled the disk, one can be deleted and its room used again', { skip }, async (t) => {
  const { server } = await serveOnSmallDisk(t)
  const create = (id, scene) => server.run('session', 'create', scene, '--id', id)
  const [large, small] = [sceneOf(8), sceneOf(1)]
  assert.equal(create('large', large).status, 0)
  let count = 0
  while (create(`small${count}`, small).status === 0) count++
  assertFails(create('more', small), /disk is full/)
  server.output('session', 'delete', 'large')
  for (let i = 0; i < 6; i++) assert.equal(create(`more${i}`, small).stderr, '')
  for (let i = 0; i < count; i++) server.output('session', 'delete', `small${i}`)
  assert.equal(server.edit('house', []).revision, '1')
})

test('when something else keeps the disk full, each deletion succeeds and gives back its room', { skip }, async (t) => {
  const { server, room, fill } = await serveOnSmallDisk(t)
  const ids = ['first', 'second', 'third']
  const scene = sceneOf(5)
  for (const id of [...ids, 'kept']) server.output('session', 'create', scene, '--id', id)
  for (const id of ids) {
    // A refusal makes the server give up the room that it can spare.
    fill()
    assertFails(server.run('session', 'create', scene), /disk is full/)
    fill()
    assert.equal(room(), 0)
    server.output('session', 'delete', id)
    assertFails(server.run('session', 'show', id), /no session/)
    assert.ok(room() > 4.5 * MIB, `${room()} bytes are free`)
  }
  server.output('session', 'create', HOUSE, '--id', 'first')
  assert.equal(server.edit('house', []).revision, '1')
  // An export reads the store, once the idle session has left memory.
  await until(async () => (await server.metric('loaded_sessions')) === 0)
  assert.equal(server.saved('kept').nodes.length, readJson(scene).nodes.length)
})

test('a deletion that a kill interrupted is finished at the next start', async (t) => {
  const data = newFolder()
  const file = join(data, 'lintel.db')
  let server = await serve(t, ['--data', data])
  server.output('session', 'create', sceneOf(5), '--id', 'gone')
  server.output('session', 'create', HOUSE, '--id', 'kept')
  const kept = server.saved('kept')
  await server.stop()
  const database = new DatabaseSync(file)
  database.exec("UPDATE sessions SET header = x'' WHERE id = 'gone'")
  database.close()
  server = await serve(t, ['--data', data])
  assertFails(server.run('session', 'show', 'gone'), /no session/)
  assert.ok(statSync(file).size < MIB)
  assert.deepEqual(server.saved('kept'), kept)
})
