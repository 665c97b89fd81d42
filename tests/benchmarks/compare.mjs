// Times a rebuild of the tower by Lintel and by the Pascal Editor, one after the other. Run it as `./dev bench`.
import { execFileSync } from 'node:child_process'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'

const [binaries, pascalTimer] = process.argv.slice(2)
const tower = join(binaries, 'tower.json')
const report = (program, ...args) => JSON.parse(execFileSync(program, args, { stdio: ['ignore', 'pipe', 'inherit'] }))

const pascal = report(process.execPath, pascalTimer, tower).full_rebuild_ms.walls_slabs_ceilings
const { oneThread, allThreads } = report(join(binaries, 'rebuild'), tower, '31')

const row = (ms) => ({ ms: Number(ms.toFixed(1)), 'times faster': Number((pascal / ms).toFixed(1)) })
console.table({
  'Pascal 0.8.0: walls, slabs, ceilings': row(pascal),
  'Lintel: every system, 1 thread': row(oneThread.total),
  [`Lintel: every system, ${availableParallelism()} threads`]: row(allThreads.total),
})
const busiest = Object.entries(oneThread).filter(([name, ms]) => name !== 'total' && ms >= 0.5)
console.log(`On one thread, in ms: ${busiest.map(([name, ms]) => `${name} ${ms.toFixed(1)}`).join(', ')}`)
