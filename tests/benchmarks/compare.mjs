// Times Lintel and its peers in turns, and prints the ratios. Run it as `./dev bench [--brief]`.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const [built, peers, cache, option] = process.argv.slice(2)
// A brief run has the same bars, but takes each figure once and overloads with a lower tower, so its verdicts are rough.
const brief = option === '--brief'
const here = (name) => join(built, 'tests/benchmarks', name)
const MADE_HERE = ['empty', 'plain_street', 'layered_street']
const scene = (name) => (MADE_HERE.includes(name) ? join(folder, `${name}.json`) : here(`${name}.json`))
const lintel = join(built, 'clients/cli/lintel')
// Not in /tmp, which may be memory, where a sync costs nothing.
const folder = mkdtempSync(join(cache, 'bench-'))
process.on('exit', () => rmSync(folder, { recursive: true }))
writeFileSync(scene('empty'), '{"nodes":[]}')

const run = (program, ...args) =>
  execFileSync(program, args, { stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8', maxBuffer: 1 << 28 })
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]
// The sides take turns, so that a slow spell of the machine meets both.
const turns = brief ? 1 : 5
const repetitions = brief ? 1 : 3

const peer = (name, input) => JSON.parse(run(process.execPath, join(peers, `${name}.mjs`), input, '--reps=1'))
const [peerTower, peerStreet] = ['tower', 'street'].map(scene)
const segments = run(here('segments'), peerStreet)
writeFileSync(join(folder, 'segments.json'), segments)

/** Writes the street in Lintel's own format twice: as it is, and with three layers in each outside wall. */
function writeNativeStreets() {
  const converted = join(folder, 'street.lintel.json')
  run(lintel, 'build', peerStreet, '-o', converted)
  const street = JSON.parse(readFileSync(converted))
  writeFileSync(scene('plain_street'), JSON.stringify(street))
  const layers = Object.entries({ brick: 0.115, wool: 0.17, plaster: 0.015 })
  street.resources = { materials: Object.fromEntries(layers.map(([material]) => [material, {}])) }
  for (const { wall } of street.nodes.filter((node) => node.wall?.thickness === 0.3)) {
    wall.layers = layers.map(([material, thickness]) => ({ material, thickness }))
  }
  writeFileSync(scene('layered_street'), JSON.stringify(street))
}
writeNativeStreets()
const STREETS = ['street', 'plain_street', 'layered_street']

/** Large roofs, and their sizes. The first is held to the tower, and to the second if there is one. */
const ROOFS = { wings: [100, 10], chain: [100, 10], scattered: [100], bays: [500, 50] }

/** Times are in ms. */
function timePasses() {
  const flags = [
    `repetitions=${repetitions}`,
    `min_time=${brief ? '1x' : '0.05s'}`,
    'enable_random_interleaving',
    'format=json',
    'time_unit=ms',
  ]
  const scenes = ['flat', 'floor', 'wide_floor', 'low_tower', 'tower', 'tall_tower', ...STREETS].map(scene)
  return JSON.parse(run(here('passes'), ...flags.map((flag) => `--benchmark_${flag}`), ...scenes)).benchmarks.filter(
    (each) => each.run_type === 'iteration',
  )
}

function timeBuilds() {
  const output = join(folder, 'out.glb')
  const measure = (name) => {
    // Otherwise each build would be charged with deleting the last one's file.
    rmSync(output, { force: true })
    return run(here('measure'), lintel, 'build', scene(name), '-o', output)
  }
  const roofs = Object.entries(ROOFS).flatMap(([shape, sizes]) => sizes.map((size) => `${shape}_${size}`))
  return ['empty', 'floor', 'wide_floor', 'low_tower', 'tower', 'tall_tower', ...STREETS, ...roofs].flatMap((name) =>
    Array.from({ length: repetitions }, () => ({ name, ...JSON.parse(measure(name).trim().split('\n').at(-1)) })),
  )
}

/** `of` gives the median of a field of the runs whose names begin so. */
function pool(runs) {
  const named = (name) => runs.filter((each) => `${each.name}/`.startsWith(`${name}/`))
  return { runs, of: (name, field = 'real_time') => median(named(name).map((each) => each[field])) }
}

const rounds = Array.from({ length: turns }, (_, turn) => ({
  pascal: peer('pascal', peerTower),
  builds: timeBuilds(),
  // It takes a minute, so it sits out every other turn.
  pascalStreet: turn % 2 === 0 ? peer('pascal', peerStreet) : undefined,
  manifoldRoofs: peer('manifold-roofs', join(folder, 'segments.json')),
  passes: timePasses(),
  manifold: peer('manifold', peerTower),
}))
const passes = pool(rounds.flatMap((each) => each.passes))
const builds = pool(rounds.flatMap((each) => each.builds))
const overRounds = (figure) => median(rounds.map(figure).filter((each) => each !== undefined))
const pascal = {
  street: overRounds((each) => each.pascalStreet?.full_rebuild_ms.total),
  rebuild: overRounds((each) => each.pascal.full_rebuild_ms.total),
  edit: overRounds((each) => each.pascal.endpoint_edit.total_ms),
  megabytes: overRounds((each) => each.pascal.peak_rss_mb),
}
const manifold = {
  walls: overRounds((each) => each.manifold.ms.total),
  solids: overRounds((each) => each.manifold.ms.solids),
  triangles: rounds[0].manifold.triangles,
  roofs: overRounds((each) => each.manifoldRoofs.ms),
}
const roofVolumes = [JSON.parse(segments).volume, rounds[0].manifoldRoofs.volume]
if (!(Math.abs(roofVolumes[0] / roofVolumes[1] - 1) < 1e-4)) throw new Error(`the roofs differ: ${roofVolumes} m³`)
const load = JSON.parse(
  run(here('load'), lintel, brief ? '0.1' : '5', join(folder, 'data'), ...['flat', 'tower', 'tall_tower'].map(scene)),
)

const rows = {}
const round = (number) => Number(number.toPrecision(3))

function report(work, unit, ours, theirs, ratio, bar, meets) {
  if (!Number.isFinite(ratio)) throw new Error(`no figure for: ${work}`)
  const verdict = bar ? { bar, met: meets } : {}
  rows[work] = { Lintel: round(ours), against: round(theirs), unit, ratio: round(ratio), ...verdict }
}
const faster = (work, ours, theirs, bar) =>
  report(work, 'ms', ours, theirs, theirs / ours, bar && `>= ${bar}`, theirs / ours >= bar)
const atMost = (work, unit, ours, theirs, bar) =>
  report(work, unit, ours, theirs, ours / theirs, bar && `<= ${bar}`, ours / theirs <= bar)

const systems = Object.keys(passes.runs.find(({ name }) => name.startsWith('rebuild/tower/1/'))).filter(
  (key) => key.includes('.') || key === 'transform',
)
const inSystems = (name, pattern) =>
  systems.filter((each) => pattern.test(each)).reduce((sum, each) => sum + passes.of(`rebuild/${name}/1`, each), 0)

const ownMemory = (name) => builds.of(name, 'megabytes') - builds.of('empty', 'megabytes')

faster('Street, file to GLB', builds.of('street', 'ms'), pascal.street, 60)
faster('Street, all passes', passes.of('rebuild/street/2'), pascal.street)
faster("Street's roofs, one thread", inSystems('street', /^roof\./), manifold.roofs, 3)
for (const [work, time] of [
  ['file to GLB', (name) => builds.of(name, 'ms')],
  ['all passes', (name) => passes.of(`rebuild/${name}/2`)],
]) {
  atMost(`Street with layers, ${work}, against none`, 'ms', time('layered_street'), time('plain_street'), 2)
}
atMost('Change a pitch, against a wall end', 'ms', passes.of('pitch/street'), passes.of('edit/street'), 15)
for (const [shape, sizes] of Object.entries(ROOFS)) {
  const [large, small] = sizes.map((size) => builds.of(`${shape}_${size}`, 'ms'))
  atMost(`Roof: ${shape} ${sizes[0]}, against the tower`, 'ms', large, builds.of('tower', 'ms'), 5)
  if (small) atMost(`Roof: ${shape} ${sizes[0]}, against a tenth`, 'ms', large, small, 15)
}
faster('Tower, all passes', passes.of('rebuild/tower/2'), pascal.rebuild, 100)
faster('The same on one thread', passes.of('rebuild/tower/1'), pascal.rebuild)
faster("Tower's walls, one thread", inSystems('tower', /^(wall|opening)\./), manifold.walls, 20)
faster('Their solids alone', inSystems('tower', /^wall\.mesh/), manifold.solids, 20)
atMost("Tower's walls, triangles", '', passes.of('copy/tower', 'wall triangles'), manifold.triangles, 1.1)
faster('Tower, file to GLB', builds.of('tower', 'ms'), pascal.rebuild, 30)
atMost('Its peak memory', 'MiB', builds.of('tower', 'megabytes'), pascal.megabytes, 1 / 8)
faster('Move a wall end', passes.of('edit/tower'), pascal.edit, 100)
atMost('The same at 40 levels', 'ms', passes.of('edit/tall_tower'), passes.of('edit/flat'), 1.5)
atMost('The same in 2,000 rooms', 'ms', passes.of('edit/wide_floor'), passes.of('edit/flat'), 1.5)
const readers = JSON.parse(run(here('readers'), scene('tall_tower')))
atMost('Dry run at 40 levels, against the edit', 'ms', readers.dryRun, readers.edit, 3)
atMost('First rooms at 40 levels, against a build', 'ms', readers.firstRooms, readers.build)
atMost('Second rooms', 'ms', readers.rooms, readers.build, 0.01)
atMost('Second rooms, until their bytes arrive', 'ms', readers.unparsed, readers.build, 0.01)
atMost('Second rooms of one level', 'ms', readers.levelRooms, readers.build, 0.01)
atMost('First ray', 'ms', readers.firstRay, readers.build)
atMost('Second ray', 'ms', readers.ray, readers.build, 0.01)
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
const house = join(import.meta.dirname, '../../examples/house.lintel.json')
const sliders = JSON.parse(run(here('sliders'), lintel, brief ? '0.5' : '5', join(folder, 'sliders'), house))
for (const [name, { step, roundTrip, medianLag, worstLag, sent, seen }] of Object.entries(sliders)) {
  atMost(`A step of the house's ${name}, to a viewer`, 'ms', 1000 * step, 1000 * roundTrip, 30)
  atMost(`Dragging ${name}: median lag, against a frame`, 'ms', 1000 * medianLag, 1000 / 60, 1)
  atMost(`Dragging ${name}: worst lag`, 'ms', 1000 * worstLag, 1000 / 60)
  atMost(`Dragging ${name}: steps seen, against those sent`, '', seen, sent)
}
for (const [edit, rate] of [
  ['a rename', load.durableRenames],
  ['a wall end', load.durableMoves],
]) {
  const share = rate / load.emptyMessages
  report(`Durable batches: ${edit}`, '/s', rate, load.emptyMessages, share, '>= 0.1', share >= 0.1)
}
atMost('Edit beside rebuilds, p99', 'ms', 1000 * load.editBesideRebuilds, 1000 * load.tallRebuild, 0.1)
const overload = JSON.parse(
  run(
    here('overload'),
    join(built, 'tests/support/slow_server'),
    brief ? '1' : '15',
    join(folder, 'overload'),
    ...['flat', brief ? 'low_tower' : 'tall_tower'].map(scene),
  ),
)
atMost('Edit under overload, p99, against its median alone', 'ms', 1000 * overload.p99, 1000 * overload.alone, 10)
atMost('Its median', 'ms', 1000 * overload.median, 1000 * overload.alone)
atMost('Peak memory, against --max-memory', 'MiB', overload.peakBytes / 2 ** 20, overload.maxBytes / 2 ** 20, 1)
for (const [work, failed, passed] of [
  ['Probes that failed, against those that passed', overload.probesFailed, overload.probesPassed],
  ['Questions refused, against those answered', overload.refused, overload.answered],
]) {
  report(work, '', failed, passed, failed / passed, '0', failed === 0)
}
atMost('Deleting in mid-build, against --stop-time', 'ms', 1000 * overload.deletion, 20_000, 0.1)
atMost('SIGTERM in mid-build', 'ms', 1000 * overload.stop, 20_000, 0.1)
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

// Timings vary with the machine's load, so a missed bar is printed but does not fail the run.
const judged = Object.entries(rows).filter(([, { bar }]) => bar)
const missed = judged.filter(([, { met }]) => !met)
console.log(`${judged.length - missed.length} of ${judged.length} bars are met${brief ? ', by one sample each' : ''}`)
for (const [work, { ratio, bar }] of missed) console.log(`Missed: ${work}: the ratio is ${ratio}, and the bar ${bar}`)

for (const name of ['street', 'tower']) {
  const busiest = systems
    .map((system) => [system, passes.of(`rebuild/${name}/1`, system)])
    .filter(([, ms]) => ms >= 0.5)
    .sort((a, b) => b[1] - a[1])
  console.log(`The ${name} on one thread, in ms: ${busiest.map(([system, ms]) => `${system} ${round(ms)}`).join(', ')}`)
}
console.log(`An empty scene, file to GLB: ${round(builds.of('empty', 'ms'))} ms`)
console.log(
  `Copying the tower's ${round(passes.of('copy/tower', 'bytes') / 1e6)} MB of meshes: ${round(passes.of('copy/tower'))} ms`,
)
console.log(
  `A wall with 0, 1 and 2 windows: ${[0, 1, 2].map((n) => round(1000 * passes.of(`cut a wall/${n}`))).join(', ')} µs`,
)
