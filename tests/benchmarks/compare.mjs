// Times Lintel and its peers, one after the other, and prints the ratios. Run it as `./dev bench [--brief]`.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const [built, peers, cache, option] = process.argv.slice(2)
// Only shows that everything still runs.
const brief = option === '--brief'
const here = (name) => join(built, 'tests/benchmarks', name)
const scene = (name) => (name === 'empty' ? join(folder, 'empty.json') : here(`${name}.json`))
const lintel = join(built, 'clients/cli/lintel')
// Not in /tmp, which may be memory, where a sync costs nothing.
const folder = mkdtempSync(join(cache, 'bench-'))
process.on('exit', () => rmSync(folder, { recursive: true }))
writeFileSync(scene('empty'), '{"nodes":[]}')

const run = (program, ...args) =>
  execFileSync(program, args, { stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8', maxBuffer: 1 << 28 })
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]
const repetitions = brief ? 1 : 11

const peer = (name) =>
  JSON.parse(
    run(process.execPath, join(peers, `${name}.mjs`), scene(brief ? 'flat' : 'tower'), `--reps=${brief ? 1 : 5}`),
  )

/** The median of a field of the benchmarks whose names begin so. Times are in ms. */
function timePasses() {
  const flags = [
    `repetitions=${repetitions}`,
    `min_time=${brief ? '1x' : '0.05s'}`,
    'enable_random_interleaving',
    'format=json',
    'time_unit=ms',
  ]
  const scenes = ['flat', 'floor', 'wide_floor', 'low_tower', 'tower', 'tall_tower'].map(scene)
  const runs = JSON.parse(
    run(here('passes'), ...flags.map((flag) => `--benchmark_${flag}`), ...scenes),
  ).benchmarks.filter((each) => each.run_type === 'iteration')
  const named = (name) => runs.filter((each) => `${each.name}/`.startsWith(`${name}/`))
  return { runs, of: (name, field = 'real_time') => median(named(name).map((each) => each[field])) }
}

function timeBuild(name) {
  const measure = () =>
    JSON.parse(
      run(here('measure'), lintel, 'build', scene(name), '-o', join(folder, 'out.glb')).trim().split('\n').at(-1),
    )
  const runs = Array.from({ length: repetitions }, measure)
  return { ms: median(runs.map(({ ms }) => ms)), megabytes: median(runs.map(({ megabytes }) => megabytes)) }
}

const pascal = peer('pascal')
const passes = timePasses()
const manifold = peer('manifold')
const builds = Object.fromEntries(
  ['empty', 'floor', 'wide_floor', 'low_tower', 'tower', 'tall_tower'].map((name) => [name, timeBuild(name)]),
)
const load = JSON.parse(
  run(here('load'), lintel, brief ? '0.1' : '5', join(folder, 'data'), ...['flat', 'tower', 'tall_tower'].map(scene)),
)

const rows = {}
const round = (number) => Number(number.toPrecision(3))

function report(work, unit, ours, theirs, ratio, bar, meets) {
  if (!Number.isFinite(ratio)) throw new Error(`no figure for: ${work}`)
  const verdict = bar && !brief ? { bar, met: meets } : {}
  rows[work] = { Lintel: round(ours), against: round(theirs), unit, ratio: round(ratio), ...verdict }
}
const faster = (work, ours, theirs, bar) =>
  report(work, 'ms', ours, theirs, theirs / ours, bar && `>= ${bar}`, theirs / ours >= bar)
const atMost = (work, unit, ours, theirs, bar) =>
  report(work, unit, ours, theirs, ours / theirs, bar && `<= ${bar}`, ours / theirs <= bar)

const systems = Object.keys(passes.runs.find(({ name }) => name.startsWith('rebuild/tower/1/'))).filter(
  (key) => key.includes('.') || key === 'transform',
)
const inSystems = (pattern) =>
  systems.filter((name) => pattern.test(name)).reduce((sum, name) => sum + passes.of('rebuild/tower/1', name), 0)

const ownMemory = (name) => builds[name].megabytes - builds.empty.megabytes

faster('Tower, all passes', passes.of('rebuild/tower/2'), pascal.full_rebuild_ms.total, 100)
faster('The same on one thread', passes.of('rebuild/tower/1'), pascal.full_rebuild_ms.total)
faster("Tower's walls, one thread", inSystems(/^(wall|opening)\./), manifold.ms.total, 20)
faster('Their solids alone', inSystems(/^wall\.mesh/), manifold.ms.solids, 20)
atMost("Tower's walls, triangles", '', passes.of('copy/tower', 'wall triangles'), manifold.triangles, 1.1)
faster('Whole build, file to GLB', builds.tower.ms, pascal.full_rebuild_ms.total, 20)
atMost('Its peak memory', 'MiB', builds.tower.megabytes, pascal.peak_rss_mb, 1 / 8)
faster('Move a wall end', passes.of('edit/tower'), pascal.endpoint_edit.total_ms, 100)
atMost('The same at 40 levels', 'ms', passes.of('edit/tall_tower'), passes.of('edit/flat'), 1.5)
atMost('The same in 2,000 rooms', 'ms', passes.of('edit/wide_floor'), passes.of('edit/flat'), 1.5)
atMost('With rooms and clashes, 40 levels', 'ms', passes.of('answers/tall_tower'), passes.of('answers/low_tower'), 1.5)
atMost('With them, 10x the rooms on a level', 'ms', passes.of('answers/floor'), passes.of('answers/flat'), 12)
for (const [how, small, large] of [
  ['levels', 'low_tower', 'tall_tower'],
  ['rooms on a level', 'floor', 'wide_floor'],
]) {
  atMost(`10x the ${how}, time`, 'ms', passes.of(`rebuild/${large}/2`), passes.of(`rebuild/${small}/2`), 12)
  atMost(`10x the ${how}, memory`, 'MiB', ownMemory(large), ownMemory(small), 12)
}
faster('Two threads', passes.of('rebuild/tower/2'), passes.of('rebuild/tower/1'), 1.6)
faster('Two threads, independent work', passes.of('independent work/2'), passes.of('independent work/1'))
atMost('Edit to viewer', 'ms', 1000 * load.editToViewer, 1000 * load.roundTrip, 4)
for (const [edit, rate] of [
  ['a rename', load.durableRenames],
  ['a wall end', load.durableMoves],
]) {
  const share = rate / load.emptyMessages
  report(`Durable batches: ${edit}`, '/s', rate, load.emptyMessages, share, '>= 0.1', share >= 0.1)
}
atMost('Edit beside rebuilds, p99', 'ms', 1000 * load.editBesideRebuilds, 1000 * load.tallRebuild, 0.1)
atMost('Snapshot, compressed', 'MB', load.compressedSnapshot / 1e6, load.packedFloats / 1e6, 0.5)
atMost('Its meshes alone', 'MB', load.compressedMeshes / 1e6, load.packedFloats / 1e6)
for (const shape of new Set(
  passes.runs
    .map(({ name }) => name.match(/^shape\/([^/]+)/)?.[1])
    .filter(Boolean)
    .sort(),
)) {
  const sizes = passes.runs
    .filter(({ name }) => name.startsWith(`shape/${shape}/`))
    .map(({ name }) => Number(name.split('/')[2]))
  const [small, large] = [Math.min(...sizes), Math.max(...sizes)].map((size) => passes.of(`shape/${shape}/${size}`))
  atMost(`${Math.max(...sizes)} ${shape}`, 'ms', large, small, 15)
}
console.table(rows)

const busiest = systems
  .map((name) => [name, passes.of('rebuild/tower/1', name)])
  .filter(([, ms]) => ms >= 0.5)
  .sort((a, b) => b[1] - a[1])
console.log(`The tower on one thread, in ms: ${busiest.map(([name, ms]) => `${name} ${round(ms)}`).join(', ')}`)
console.log(
  `Copying its ${round(passes.of('copy/tower', 'bytes') / 1e6)} MB of meshes: ${round(passes.of('copy/tower'))} ms`,
)
console.log(
  `A wall with 0, 1 and 2 windows: ${[0, 1, 2].map((n) => round(1000 * passes.of(`cut a wall/${n}`))).join(', ')} µs`,
)
