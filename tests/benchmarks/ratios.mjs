// What the benchmarks that time whole processes share.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'

export const run = (program, ...args) =>
  execFileSync(program, args, { stdio: ['ignore', 'pipe', 'ignore'], encoding: 'utf8', maxBuffer: 1 << 28 })
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]
export const round = (number) => Number(number.toPrecision(3))

/** Returns a new folder, which is removed when this process ends. */
export function scratchFolder(parent) {
  const folder = mkdtempSync(join(parent, 'bench-'))
  process.on('exit', () => rmSync(folder, { recursive: true }))
  return folder
}

/** Returns a function that runs a command, and gives its `ms` and its peak `megabytes`. */
export const measurer =
  (built) =>
  (...command) =>
    JSON.parse(
      run(join(built, 'tests/benchmarks/measure'), ...command)
        .trim()
        .split('\n')
        .at(-1),
    )

/** A table of ratios, each with the bar that it must meet. A row with no figure to compare with is left out. */
export class Ratios {
  #rows = {}

  faster(work, ours, theirs, least) {
    this.#add(work, ours, theirs, theirs / ours, `>= ${least}`, theirs / ours >= least)
  }

  within(work, ours, theirs, most) {
    this.#add(work, ours, theirs, ours / theirs, `<= ${most}`, ours / theirs <= most)
  }

  print() {
    console.table(this.#rows)
  }

  #add(work, ours, theirs, ratio, bar, met) {
    if (theirs === undefined) return
    this.#rows[work] = { Lintel: round(ours), against: round(theirs), ratio: round(ratio), bar, met }
  }
}
