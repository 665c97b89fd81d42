// Geometry, exports and questions stay within their budgets, and each tenant within its share.
import assert from 'node:assert/strict'
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { assertFails, HOUSE, jsonFile, LINTEL, newFolder, run, scratch, until } from './harness.mjs'
import { BOX, base64Of, creating, hugeStairs, misbehaving, serveCapped, times } from './misbehaving.mjs'

const MIB = 2 ** 20
const copies = (source, count) => ({
  nodes: [source, { id: 'row', array: { source: source.id, grid: { x: 100, z: count / 100 } } }],
})
const COLUMN = { id: 'column', column: {} }
const capped = (megabytes, ...args) => run('prlimit', [`--data=${megabytes * MIB}`, LINTEL, ...args, '--threads=2'])

test('build and batch refuse a scene whose geometry is past the limit, before it fills memory', () => {
  const scene = jsonFile({ nodes: hugeStairs(100) })
  const refusal = /stair\d+: it is not built, since it would go past the limit max-geometry-bytes/
  const out = newFolder()
  assertFails(capped(1000, 'build', scene, '-o', join(out, 'a.glb'), '--max-geometry-bytes=50M'), refusal)
  assert.ok(!existsSync(join(out, 'a.glb')))
  assert.match(run(LINTEL, ['batch', scene, '-o', out, '--memory=400M']).stderr, refusal)
  const array = capped(1000, 'build', jsonFile(copies(BOX, 990_000)), '-o', join(out, 'b.glb'))
  assert.match(array.stderr, /row: its 990000 nodes would go past the limit .*max-geometry-bytes/)
})

test('a session builds what fits, within --max-memory, and the rest once there is room', async (t) => {
  const server = await serveCapped(t, '--in-memory', '--max-memory=400M')
  const unbuilt = () => server.output('query', 's', 'Stair', '--json').match(/too-much-geometry/g)?.length ?? 0
  server.create('s', hugeStairs(6))
  assert.equal(unbuilt(), 3)
  const built = times(6, (i) => `stair${i}`).filter(
    (id) => !server.output('query', 's', 'Stair', '--subtree', id, '--json').includes('too-much-geometry'),
  )
  server.edit(
    's',
    built.slice(1).map((id) => ({ delete: { id } })),
  )
  await until(() => unbuilt() === 1)
  assertFails(server.run('session', 'create', jsonFile(copies(BOX, 990_000))), /limit max-geometry-bytes/)
  assert.match(
    server.call('Build', { format: 'FORMAT_GLB', data: base64Of({ nodes: hugeStairs(6) }) }).message,
    /limit max-(total-)?geometry-bytes/,
  )
  assert.ok(server.peakBytes() < 400 * MIB, `the peak is ${server.peakBytes() / MIB} MiB`)
})

test('a file of repeated meshes is streamed to disk, and refused by a server that has no room for it', async (t) => {
  const scene = jsonFile(copies(COLUMN, 20_000))
  const path = scratch('columns.obj')
  const { status, stderr } = run('prlimit', [`--data=${300 * MIB}`, LINTEL, 'build', scene, '-o', path, '--threads=1'])
  assert.equal(status, 0, stderr)
  assert.ok(statSync(path).size > 450 * MIB)
  const server = await serveCapped(t, '--in-memory', '--max-memory=400M')
  server.output('session', 'create', scene, '--id', 's')
  assertFails(server.run('export', 's', '-o', scratch('columns.obj')), /limit max-export-bytes/)
  assertFails(server.run('export', 's', '-o', scratch('columns.stl')), /at most 2 million triangles/)
  assertFails(server.run('export', 's', '-o', scratch('columns.png')), /limit max-/)
  server.output('export', 's', '-o', scratch('columns.glb'))
  assert.ok(server.peakBytes() < 400 * MIB, `the peak is ${server.peakBytes() / MIB} MiB`)
})

test('an answer about rooms fails, and is not just empty, if a limit keeps them from being found', () => {
  const { status, stderr } = run(LINTEL, ['build', HOUSE, '-o', scratch('plan.svg'), '--max-node-seconds=0'])
  assert.equal(status, 1)
  assert.match(stderr, /^error: ground: .* room.find went past the limit max-node-seconds/m)
})

test('with no quotas, a tenant that floods the server leaves room for another', async (t) => {
  const token = (tenant) => `secret-of-the-tenant-${tenant}`
  const [oak, elm] = ['oak', 'elm'].map((tenant) => ['--token', token(tenant)])
  const tokens = ['oak', 'elm'].map((tenant) => `token ${token(tenant)} ${tenant} admin\n`).join('')
  const server = await serveCapped(
    t,
    '--in-memory',
    '--tokens',
    scratch('tokens', tokens),
    '--max-questions=20',
    '--max-sessions=4',
  )
  for (const id of ['s', 't']) server.create(id, [BOX], ...oak)
  assertFails(server.run('session', 'create', ...oak), /tenant's quota sessions: 2 /)
  server.create('s', [BOX], ...elm)

  const trial = { sessionId: 's', dryRun: true, wait: true, edits: creating(misbehaving('slow')) }
  const header = ['-H', `authorization: Bearer ${token('oak')}`]
  const callers = times(11, () => server.startCall('Apply', trial, ...header))
  const refused = await Promise.race(callers.map((caller) => caller.exited.then(() => caller)))
  assert.match(refused.stderr(), /tenant's quota questions: 10 /)
  assert.equal(server.edit('s', [], ...oak).revision, '1')
  server.output('quantities', 's', ...elm)
  assert.equal(server.call('Apply', { ...trial, edits: [] }, '-H', `authorization: Bearer ${token('elm')}`).code, 'OK')
})
