// Runs the real program as a separate process.
import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { createInterface } from 'node:readline'

export const LINTEL = 'clients/cli/lintel'
export const HOUSE = 'examples/house.lintel.json'

const validator = createRequire(`${process.env.LINTEL_NODE_MODULES}/`)('gltf-validator')

/** A path in the test's own folder; written if `content` is given. */
export function scratch(name, content) {
  const path = join(process.env.TEST_TMPDIR, name)
  if (content !== undefined) writeFileSync(path, content)
  return path
}

export const run = (program, args, input) => spawnSync(program, args, { input, encoding: 'utf8', maxBuffer: 1 << 28 })

/** The standard output of a command that must succeed. */
export function output(program, args, input) {
  const { status, stdout, stderr } = run(program, args, input)
  assert.equal(status, 0, stderr)
  return stdout
}

/** Starts a command. `nextLine` waits for a line of its output; `stop` ends it and gives its exit status. */
export function start(program, args) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  const exited = once(child, 'exit')
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  return {
    async nextLine() {
      const { value, done } = await lines.next()
      assert.ok(!done, `${program} ended early`)
      return value
    },
    async stop() {
      child.kill('SIGTERM')
      return (await exited)[0]
    },
  }
}

/** Fails on any error or warning of the Khronos validator, and returns the file's JSON. */
export async function readValidGlb(path) {
  const bytes = readFileSync(path)
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 })
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity <= 1),
    [],
  )
  return JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)))
}
