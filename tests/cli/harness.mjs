// Runs the real program as a separate process.
import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'

export const LINTEL = 'clients/cli/lintel'
export const GRPCURL = 'external/env/bin/grpcurl'
export const SERVICE = 'lintel.v1.SceneService'
/** A plain house of two storeys, whose ids and figures the tests rely on. */
export const HOUSE = 'tests/support/house.lintel.json'
export const EXAMPLE = 'examples/house.lintel.json'

const validator = createRequire(`${process.env.LINTEL_NODE_MODULES}/`)('gltf-validator')

/** A path in the test's own folder; written if `content` is given. */
export function scratch(name, content) {
  const path = join(process.env.TEST_TMPDIR, name)
  if (content !== undefined) writeFileSync(path, content)
  return path
}

export const newFolder = () => mkdtempSync(scratch('folder-'))
export const jsonLines = (text) => text.split('\n').filter(Boolean).map(JSON.parse)
export const readJson = (path) => JSON.parse(readFileSync(path))

export const run = (program, args, input) => spawnSync(program, args, { input, encoding: 'utf8', maxBuffer: 1 << 28 })

/** The standard output of a command that must succeed. */
export function output(program, args, input) {
  const { status, stdout, stderr } = run(program, args, input)
  assert.equal(status, 0, stderr)
  return stdout
}

/** Fails unless the command does, with one error that matches. */
export function assertFails({ status, stderr }, pattern) {
  assert.equal(status, 1, stderr)
  assert.match(stderr, /^error: [^\n]*\n$/)
  assert.match(stderr, pattern)
}

/** Compares numbers, or lists of them nested to any depth. */
export function assertNear(actual, expected, tolerance = 1e-4) {
  const [found, wanted] = [actual, expected].map((value) => [value].flat(Infinity))
  assert.equal(found.length, wanted.length)
  const off = found.findIndex((value, i) => !(Math.abs(value - wanted[i]) <= tolerance))
  assert.equal(off, -1, `number ${off} is ${found[off]}, not ${wanted[off]}`)
}

/** A new file that holds a scene, or any other value, as JSON. */
export function jsonFile(value) {
  const path = join(newFolder(), 'scene.json')
  writeFileSync(path, JSON.stringify(value))
  return path
}

/** Builds a scene, or the file of one, into a new folder. Gives the output's `path`, and the `warnings`. */
export function build(scene, name, ...flags) {
  const [path, report] = [join(newFolder(), name), scratch('report.json')]
  output(LINTEL, [
    'build',
    typeof scene === 'string' ? scene : jsonFile(scene),
    '-o',
    path,
    '--report',
    report,
    ...flags,
  ])
  return { path, warnings: readJson(report).warnings }
}

/** Waits for a condition that nothing announces. */
export async function until(condition) {
  while (!(await condition())) await setTimeout(10)
}

/** Starts a command. `exited` and `stop` give its exit status, or the signal that ended it. */
export function start(program, args, env = {}) {
  const log = join(newFolder(), 'stderr')
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', openSync(log, 'a')], env: { ...process.env, ...env } })
  const exited = once(child, 'exit').then(([status, signal]) => status ?? signal)
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  const stderr = () => readFileSync(log, 'utf8')
  return {
    pid: child.pid,
    stdin: child.stdin,
    exited,
    stderr,
    async nextLine() {
      const { value, done } = await lines.next()
      assert.ok(!done, `${program} ended early: ${stderr()}`)
      return value
    },
    stop(signal = 'SIGTERM') {
      child.kill(signal)
      return exited
    },
  }
}

/** Starts `lintel serve` on free ports, until the test `t` ends. Its methods call it. */
export async function serve(t, flags, env, program = LINTEL) {
  const http = flags.includes('--http') ? [] : ['--http', '127.0.0.1:0']
  const server = start(program, ['serve', '--listen', '127.0.0.1:0', ...http, ...flags], env)
  t.after(() => server.stop('SIGKILL'))
  const line = await server.nextLine()
  const address = line.match(/listening on ([^,]+)/)[1]
  const at = (args) => [...args, '--server', address]
  const grpcurlArgs = (method, request, ...more) => [
    '-plaintext',
    ...more,
    '-d',
    request === undefined ? '@' : JSON.stringify(request),
    address,
    method.includes('/') ? method : `${SERVICE}/${method}`,
  ]
  const [web] = line.match(/http:\/\/[^/]+/)
  const get = (path) => fetch(web + path)
  const background = (command, args) => {
    const child = start(command, args)
    t.after(() => child.stop('SIGKILL'))
    return child
  }
  return {
    ...server,
    address,
    web,
    get,
    run: (...args) => run(program, at(args)),
    output: (...args) => output(program, at(args)).trim(),
    start: (...args) => background(program, at(args)),
    startCall: (...args) => background(GRPCURL, grpcurlArgs(...args)),
    /** The reply to one batch. */
    edit: (session, edits, ...more) =>
      JSON.parse(run(program, at(['edit', session, ...more]), JSON.stringify({ edits })).stdout),
    /** A viewer that has had its `snapshot`. `next` gives the update that follows. */
    async watch(session, ...flags) {
      const viewer = background(program, at(['watch', session, '--json', ...flags]))
      const next = async () => JSON.parse(await viewer.nextLine())
      return { snapshot: await next(), next }
    },
    show: (session) => JSON.parse(output(program, at(['session', 'show', session, '--json']))),
    /** The session's content, as a Lintel scene. */
    saved(session) {
      output(program, at(['export', session, '-o', scratch('saved.lintel.json')]))
      return JSON.parse(readFileSync(scratch('saved.lintel.json')))
    },
    /** One call through grpcurl: its status code, its error message, and its first reply. */
    call(...args) {
      const { status, stdout, stderr } = run(GRPCURL, grpcurlArgs(...args))
      const code = status === 0 ? 'OK' : (stderr.match(/Code: (\w+)/)?.[1] ?? stderr)
      return { code, message: stderr, reply: JSON.parse(stdout.match(/^\{\n.*?^\}/ms)?.[0] ?? '{}') }
    },
    metric: async (name) =>
      Number((await (await get('/metrics')).text()).split(`\nlintel_${name} `)[1]?.split('\n')[0]),
    logged: (event) => jsonLines(server.stderr()).filter((entry) => entry.event === event),
  }
}

/** A self-signed certificate for loopback. */
export function certificate(name) {
  const [cert, key] = [scratch(`${name}.crt`), scratch(`${name}.key`)]
  const request = `req -x509 -config /dev/null -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name}`
  output('external/env/bin/openssl', [
    ...request.split(' '),
    '-addext',
    'subjectAltName=IP:127.0.0.1',
    '-out',
    cert,
    '-keyout',
    key,
  ])
  return { cert, key }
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

/** Edits that take minutes to build: a hip over a jagged ring, all of whose slopes compete in the middle. */
export const SLOW_EDITS = [
  { create: { id: 'slow', roof: {} } },
  { create: { id: 'slow_hip', parent: 'slow', roofSegment: { outline: { points: jaggedRing(3000) } } } },
]

function jaggedRing(count) {
  return Array.from({ length: count }, (_, i) => {
    const [angle, radius] = [(2 * Math.PI * i) / count, 500 + ((i * i) % 7) / 3]
    return { x: Math.round(100 * radius * Math.cos(angle)) / 100, z: Math.round(100 * radius * Math.sin(angle)) / 100 }
  })
}
