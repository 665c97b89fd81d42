// `lintel batch`, on folders of generated scenes.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { HOUSE, jsonLines, LINTEL, newFolder, output, run, SLOW_EDITS, serve, start, until } from './harness.mjs'

const sceneOf = (length) =>
  JSON.stringify({
    nodes: [
      { id: 'l', level: {} },
      { id: 'w', parent: 'l', wall: { start: {}, end: { x: length } } },
    ],
  })
const SLOW = JSON.stringify({ nodes: SLOW_EDITS.map(({ create }) => create) })

function folderOf(files) {
  const folder = newFolder()
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

const batch = (...args) => run(LINTEL, ['batch', ...args])
const countsOf = ({ stdout }) =>
  stdout
    .match(/(\d+) built, (\d+) unchanged, (\d+) failed/)
    .slice(1)
    .map(Number)
const reportIn = (folder, name = 'report.jsonl') => jsonLines(readFileSync(join(folder, name), 'utf8'))
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.includes('.') && !name.endsWith('.jsonl'))
    .sort()
const contentOf = (folder) => filesIn(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')])
const timeless = (entries) => entries.map(({ seconds, ...rest }) => rest).sort((a, b) => (a.scene < b.scene ? -1 : 1))
const workersOf = ({ pid }) => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean)

// One in a hundred is cut short.
const THOUSAND = folderOf(
  Object.fromEntries(
    Array.from({ length: 1000 }, (_, i) => [
      `${i % 7}/${i}.json`,
      sceneOf(i + 1).slice(0, i % 100 === 50 ? 30 : undefined),
    ]),
  ),
)
const WHOLE = newFolder()
const wholeRun = batch(THOUSAND, '-o', WHOLE)

test('1,000 scenes with ten broken ones give 990 models and ten reasons', () => {
  assert.equal(wholeRun.status, 1)
  assert.deepEqual(countsOf(wholeRun), [990, 0, 10])
  assert.equal(filesIn(WHOLE).length, 990)
  const report = reportIn(WHOLE)
  assert.equal(report.filter(({ status, error }) => status === 'failed' && /JSON/.test(error)).length, 10)
  const { hash, key, seconds, ...first } = report[0]
  assert.deepEqual(first, { scene: '0/0.json', status: 'built', output: '0/0.glb', nodes: 2, triangles: 12 })
  const alone = join(newFolder(), 'alone.glb')
  output(LINTEL, ['build', join(THOUSAND, '0/0.json'), '-o', alone])
  assert.deepEqual(readFileSync(join(WHOLE, '0/0.glb')), readFileSync(alone))
})

test('killed half way and run again, it builds only the rest', async () => {
  const out = newFolder()
  const first = start(LINTEL, ['batch', THOUSAND, '-o', out])
  for (let i = 0; i < 400; i++) await first.nextLine()
  await first.stop('SIGKILL')
  const [built, unchanged] = countsOf(batch(THOUSAND, '-o', out))
  assert.ok(unchanged >= 399 && built > 0 && built + unchanged === 990, `${built}, ${unchanged}`)
  assert.deepEqual(contentOf(out), contentOf(WHOLE))
  assert.deepEqual(timeless(reportIn(out)), timeless(reportIn(WHOLE)))
})

test('three shards together equal one run', () => {
  const out = newFolder()
  const reports = [0, 1, 2].map((i) => {
    assert.ok(countsOf(batch(THOUSAND, '-o', out, '--shard', `${i}/3`))[0] > 250)
    return reportIn(out, `report-${i}-of-3.jsonl`)
  })
  assert.deepEqual(contentOf(out), contentOf(WHOLE))
  assert.deepEqual(timeless(reports.flat()), timeless(reportIn(WHOLE)))
  assert.equal(batch(THOUSAND, '-o', out, '--shard', '3/3').status, 2)
})

test('a scene that stalls, exhausts its memory or loses its worker costs only itself', async () => {
  const huge = JSON.stringify({
    nodes: [
      { id: 'a', box: {} },
      { id: 'b', array: { source: 'a', line: { count: 900_000, step: {} } } },
    ],
  })
  const errorOf = (scene, ...flags) => {
    const out = newFolder()
    assert.deepEqual(
      countsOf(batch(folderOf({ 'a.json': scene, 'b.json': sceneOf(1) }), '-o', out, ...flags)),
      [1, 0, 1],
    )
    return reportIn(out)[0].error
  }
  assert.match(errorOf(SLOW, '--timeout', '3s'), /took over 3s/)
  assert.match(errorOf(huge, '--memory', '100M', '--max-geometry-bytes', '10G'), /raise --memory/)

  const out = newFolder()
  const running = start(LINTEL, ['batch', folderOf({ 'a.json': SLOW, 'b.json': sceneOf(1) }), '-o', out, '--threads=1'])
  await until(() => workersOf(running).length === 1)
  process.kill(Number(workersOf(running)[0]), 'SIGKILL')
  assert.equal(await running.exited, 1)
  assert.deepEqual(
    reportIn(out).map(({ status, error }) => error ?? status),
    ['its worker died: Killed', 'built'],
  )
})

test('only what has changed is built again, and --compare says what that was', () => {
  const names = ['same', 'longer', 'broken', 'gone', 'spoilt']
  const folder = folderOf(Object.fromEntries(names.map((name) => [`${name}.json`, sceneOf(1)])))
  const out = join(folder, 'out')
  assert.equal(batch(folder, '-o', out).status, 0)
  writeFileSync(join(folder, 'longer.json'), sceneOf(2))
  writeFileSync(join(folder, 'broken.json'), '')
  writeFileSync(join(folder, 'new.json'), sceneOf(1))
  writeFileSync(join(out, 'spoilt.glb'), 'x')
  rmSync(join(folder, 'gone.json'))
  const second = batch(folder, '-o', out, '--compare', join(out, 'report.jsonl'))
  assert.deepEqual(countsOf(second), [3, 1, 1])
  assert.deepEqual(second.stdout.match(/^\w+: [\w.]+/gm), [
    'changed: broken.json',
    'changed: longer.json',
    'new: new.json',
    'gone: gone.json',
  ])
  assert.ok(!existsSync(join(out, 'broken.glb')))
  assert.deepEqual(countsOf(batch(folder, '-o', out, '--units', 'ft')), [4, 0, 1])
})

test('scenes come from patterns, manifests and sessions, and never share an output', async (t) => {
  const folder = folderOf({
    'a/plan.json': sceneOf(1),
    'b/plan.lintel.json': sceneOf(2),
    'b/notes.txt': '',
    'b/é "x".json': sceneOf(3),
    'lists/all.txt': '\ufeff# Two\r\n../a/plan.json\r\n\r\nnone.json\r\n',
  })
  const built = (...args) => {
    const out = newFolder()
    return [batch(...args, '-o', out).status, ...filesIn(out)]
  }
  assert.deepEqual(built(`${folder}/*/plan*`), [0, 'a/plan.glb', 'b/plan.glb'])
  assert.deepEqual(built(`${folder}/b/`, '--format', 'lintel'), [0, 'plan.lintel', 'é "x".lintel'])
  assert.deepEqual(built('--manifest', `${folder}/lists/all.txt`), [1, 'plan.glb'])
  assert.match(batch(`${folder}/a`, `${folder}/b`, '-o', newFolder()).stderr, /would both be written to plan.glb/)
  assert.match(batch(`${folder}/b`, '-o', `${folder}/b`, '--format', 'lintel.json').stderr, /its own output/)
  assert.match(batch(newFolder(), '-o', newFolder()).stderr, /no scene to build/)
  const server = await serve(t, ['--in-memory', '--open', HOUSE])
  assert.deepEqual(built('--sessions', '--server', server.address), [0, 'house.glb'])
})

test('--per-level keeps the letters of ids, and gives no two outputs one name', () => {
  const [folder, out] = [newFolder(), newFolder()]
  const levels = ['v2', '一階', '二階', 'Étage/1'].flatMap((id, ordinal) => [
    { id, level: { ordinal } },
    { id: `box${ordinal}`, parent: id, box: {} },
  ])
  writeFileSync(join(folder, 'house.json'), JSON.stringify({ nodes: levels }))
  writeFileSync(join(folder, 'house.v2.json'), JSON.stringify({ nodes: [{ id: 'box', box: {} }] }))
  output(LINTEL, ['batch', folder, '-o', out, '--per-level'])
  assert.deepEqual(readdirSync(out).sort(), [
    'house.v2.all.glb',
    'house.v2.glb',
    'house.Étage_1.glb',
    'house.一階.glb',
    'house.二階.glb',
    'report.jsonl',
  ])
})
