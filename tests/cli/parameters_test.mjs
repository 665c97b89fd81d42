// Parameters and bindings, through the commands that read files and those that call a server.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import {
  assertFails,
  assertNear,
  build,
  EXAMPLE,
  jsonFile,
  jsonLines,
  LINTEL,
  newFolder,
  output,
  readJson,
  run,
  scratch,
  serve,
} from './harness.mjs'

const sceneOf = (width = 6) => ({
  formatVersion: 1,
  resources: {
    parameters: { width: { value: width, min: 1, max: 14, step: 0.5, unit: 'm' }, height: { value: 2 } },
  },
  nodes: [
    { id: 'level', level: {} },
    {
      id: 'w',
      parent: 'level',
      wall: { start: {}, end: { z: 0 }, thickness: 0.2 },
      bindings: { 'wall.end.x': 'width + 1', 'wall.height': 'height' },
    },
  ],
})
const FILE = jsonFile(sceneOf())
const wallIn = (scene) => scene.nodes.find(({ id }) => id === 'w').wall
const sizeOf = (scene) => [wallIn(scene).end.x, wallIn(scene).height]
const volumeOf = (...args) => JSON.parse(output(LINTEL, ['quantities', '--json', ...args])).rows[0].volume

test('--set reaches builds and answers, and a bad value is refused', () => {
  const built = build(FILE, 'a.lintel.json', '--set', 'width=3', '--set', 'width=9', '--set=height=3')
  assert.deepEqual(sizeOf(readJson(built.path)), [10, 3])
  assertNear(volumeOf(FILE), 7 * 2 * 0.2)
  assertNear(volumeOf('--set', 'width=4', build(FILE, 'a.lintel').path), 5 * 2 * 0.2)
  const attempt = (setting) => run(LINTEL, ['build', FILE, '-o', scratch('no.glb'), '--set', setting])
  assertFails(attempt('width=20'), /parameters\[width\] must be at most 14, but is 20/)
  assertFails(attempt('widht=2'), /did you mean "width"/)
  assertFails(attempt('height=0'), /w: wall.height must be above 0, but is 0; it is bound to "height"/)
  for (const setting of ['width', 'width=', '=2', 'width=nan', 'width=9,5']) assert.equal(attempt(setting).status, 2)
  assertFails(run(LINTEL, ['quantities', 'house', '--set', 'width=2']), /lintel set/)
})

test('--units converts the lengths that bindings give, and no other numbers', () => {
  const scene = sceneOf()
  scene.nodes.push({ id: 'b', box: {}, bindings: { 'transform.scale.x': 'width', 'transform.position.x': 'width' } })
  const saved = readJson(build(scene, 'a.lintel.json', '--units', 'ft', '--set', 'width=9').path)
  assertNear(sizeOf(saved), [3.048, 0.6096], 1e-12)
  assertNear([saved.nodes[2].transform.scale.x, saved.nodes[2].transform.position.x], [9, 2.7432], 1e-12)
})

test('a table of variants gives an output for each row, and rebuilds only those that change', () => {
  const [table, out] = [scratch('sizes.csv'), newFolder()]
  const batch = (text, ...flags) => {
    writeFileSync(table, text)
    return run(LINTEL, ['batch', FILE, '-o', out, '--format', 'lintel.json', '--variants', table, ...flags])
  }
  const sizeIn = (name) => sizeOf(readJson(join(out, `scene.${name}.lintel.json`)))
  const rows = '\ufeffName;width;height;\r\nsmall;2,5;;\r\n"big; 1.5/2";12;4;\r\n;;;\r\n'
  assert.match(batch(rows, '--set', 'height=3').stdout, /2 built, 0 unchanged, 0 failed/)
  assert.deepEqual(sizeIn('small'), [3.5, 3])
  assert.deepEqual(sizeIn('big__1_5_2'), [13, 4])
  assert.match(batch(rows).stdout, /1 built, 1 unchanged, 0 failed/)
  assert.deepEqual(sizeIn('small'), [3.5, 2])

  assert.match(batch('width\n3\n99\n').stdout, /1 built, 0 unchanged, 1 failed/)
  const report = jsonLines(readFileSync(join(out, 'report.jsonl'), 'utf8'))
  assert.deepEqual(
    report.map(({ scene, error }) => [scene, error]),
    [
      ['scene.json#1', undefined],
      ['scene.json#2', 'parameters[width] must be at most 14, but is 99'],
    ],
  )
  assert.ok(!readdirSync(out).includes('scene.2.lintel.json'))
  assertFails(batch('name,width\na,"1,200"'), /sizes.csv: row 2, width: "1,200" has two readings/)
  assertFails(batch('name,width\na,1\na,2'), /row 3 repeats the name "a"/)
  assertFails(batch('name,width\na,1,5'), /row 2: "5" is in a column with no heading/)
  assertFails(batch('name,width\n'), /a row for each variant/)
})

test('parameters reach viewers live, and are stored and forked', async (t) => {
  const data = newFolder()
  const first = await serve(t, ['--data', data])
  first.output('session', 'create', FILE, '--id', 'house')
  const viewer = await first.watch('house', '--authored')
  assert.equal(viewer.snapshot.parameters.byName.width.value, 6)
  assert.match(first.output('set', 'house', 'width=9', 'height=3'), /^revision \d+$/)
  const update = await viewer.next()
  assert.equal(update.parameters.byName.width.value, 9)
  assert.equal(update.meshes.length, 1)
  assert.deepEqual([update.resources, update.materials], [undefined, undefined])
  assertFails(first.run('set', 'house', 'width=0'), /parameters\[width\] must be at least 1/)
  assert.equal(first.output('set', 'house'), 'height=3\nwidth=9 m, from 1, up to 14, in steps of 0.5')
  first.output('session', 'fork', 'house', '--id', 'copy')
  await first.stop('SIGKILL')

  const second = await serve(t, ['--data', data])
  assert.equal((await second.watch('house')).snapshot.parameters.byName.width.value, 9)
  second.output('set', 'copy', 'width=2')
  assert.deepEqual(sizeOf(second.saved('copy')), [3, 3])
  second.output('set', 'house', 'height=1')
  assert.deepEqual(sizeOf(second.saved('house')), [10, 1])
})

test('a sync follows the parameters of a Lintel file, and keeps what the editor cannot hold', async (t) => {
  const server = await serve(t, ['--data', newFolder()])
  server.output('session', 'create', FILE, '--id', 'house')
  assert.match(server.output('sync', 'house', jsonFile(sceneOf(8))), /: 1 edit$/)
  const renamed = JSON.parse(JSON.stringify(sceneOf(4)).replaceAll('width', 'span'))
  server.output('sync', 'house', jsonFile(renamed))
  assert.deepEqual(sizeOf(server.saved('house')), [5, 2])

  const file = scratch('house.pascal.json')
  const { stderr } = server.run('export', 'house', '-o', file)
  assert.match(stderr, /cannot hold bindings/)
  assert.match(stderr, /cannot hold parameters/)
  const edited = readJson(file)
  edited.nodes.wall_w.thickness = 0.3
  server.output('sync', 'house', jsonFile(edited))
  edited.nodes.wall_w.end[0] = 12
  assertFails(server.run('sync', 'house', jsonFile(edited)), /w: wall.end.x is bound to "span \+ 1"/)
  server.output('set', 'house', 'span=7')
  assert.deepEqual([...sizeOf(server.saved('house')), wallIn(server.saved('house')).thickness], [8, 2, 0.3])
})

test('the guide shows the example house as it is', () => {
  const house = JSON.parse(readFileSync(EXAMPLE))
  const blocks = [...readFileSync('docs/house.md', 'utf8').matchAll(/```json\n(.*?)```/gs)]
  const [{ resources }, ...nodes] = blocks.flatMap(([, block]) =>
    block.split(/^(?=\{)/m).map((text) => JSON.parse(text)),
  )
  assert.deepEqual(resources.parameters, house.resources.parameters)
  assert.ok(nodes.length > 10)
  for (const node of nodes)
    assert.deepEqual(
      node,
      house.nodes.find(({ id }) => id === node.id),
    )
})
