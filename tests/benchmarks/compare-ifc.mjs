// Times reading IFC files beside web-ifc and IfcConvert, and prints the ratios. Run it as `./dev bench ifc [--brief]`.
import { rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { measurer, median, Ratios, round, run, scratchFolder } from './ratios.mjs'

const [built, peers, cache, ifcConvert, option] = process.argv.slice(2)
const turns = option === '--brief' ? 1 : 5
const folder = scratchFolder(cache)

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
  return measurer(built)(...command, output)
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

const ratios = new Ratios()
ratios.faster("Block, file to GLB, against web-ifc's meshes (ms)", of('block'), of('webBlock'), 1.5)
ratios.faster("Tower, file to GLB, against web-ifc's meshes (ms)", of('tower'), of('webTower'), 1.5)
ratios.faster('Block, file to GLB, against IfcConvert (ms)', of('block'), of('converted'), 20)
ratios.within('Ten times the file (ms)', of('tower'), of('block'), 12)
ratios.within('Ten times the file (MB)', of('tower', 'megabytes'), of('block', 'megabytes'), 12)
ratios.print()
