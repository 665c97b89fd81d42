// Times reading IFC files beside web-ifc and IfcConvert, and prints the ratios. Run it as `./dev bench ifc [--brief]`.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const [built, peers, cache, ifcConvert, option] = process.argv.slice(2)
const turns = option === '--brief' ? 1 : 5
const folder = mkdtempSync(join(cache, 'bench-'))
process.on('exit', () => rmSync(folder, { recursive: true }))

const run = (program, ...args) =>
  execFileSync(program, args, { stdio: ['ignore', 'pipe', 'ignore'], encoding: 'utf8', maxBuffer: 1 << 28 })
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]
const round = (number) => Number(number.toPrecision(3))

function generate(name, storeys) {
  const path = join(folder, `${name}.ifc`)
  writeFileSync(path, run(process.execPath, join(peers, 'make-ifc.mjs'), `--storeys=${storeys}`, '--rooms=64'))
  console.log(`The ${name} has ${storeys} storeys of 64 rooms, in ${round(statSync(path).size / 1e6)} MB`)
  return path
}
const [block, tower] = [generate('block', 4), generate('tower', 40)]

/** Returns the time and the peak memory of a whole process that writes a GLB. */
function measure(...command) {
  const output = join(folder, 'out.glb')
  rmSync(output, { force: true })
  return JSON.parse(
    run(join(built, 'tests/benchmarks/measure'), ...command, output)
      .trim()
      .split('\n')
      .at(-1),
  )
}
const lintel = (path) => measure(join(built, 'clients/cli/lintel'), 'build', path, '-o')
const webIfc = (path) => JSON.parse(run(process.execPath, join(peers, 'web-ifc.mjs'), path, '--reps=1'))

// The sides take turns, so that a slow spell of the machine meets both.
const rounds = Array.from({ length: turns }, (_, turn) => ({
  block: lintel(block),
  webBlock: webIfc(block),
  tower: lintel(tower),
  webTower: turn % 2 === 0 && turns > 1 ? webIfc(tower) : undefined,
  converted: turn % 2 === 0 ? measure(ifcConvert, '--quiet', '--threads=2', block) : undefined,
}))
const of = (side, figure = 'ms') => median(rounds.flatMap((each) => each[side]?.[figure] ?? []))

const rows = {}
function report(work, ours, theirs, least, most) {
  if (theirs === undefined) return
  const ratio = least ? theirs / ours : ours / theirs
  const met = least ? ratio >= least : ratio <= most
  rows[work] = {
    Lintel: round(ours),
    against: round(theirs),
    ratio: round(ratio),
    bar: least ? `>= ${least}` : `<= ${most}`,
    met,
  }
}
report("Block, file to GLB, against web-ifc's meshes (ms)", of('block'), of('webBlock'), 1.5)
report("Tower, file to GLB, against web-ifc's meshes (ms)", of('tower'), of('webTower'), 1.5)
report('Block, file to GLB, against IfcConvert (ms)', of('block'), of('converted'), 20)
report('Ten times the file (ms)', of('tower'), of('block'), 0, 12)
report('Ten times the file (MB)', of('tower', 'megabytes'), of('block', 'megabytes'), 0, 12)
console.table(rows)
