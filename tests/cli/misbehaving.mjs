// Runs the program that has a plugin which is slow on purpose; see tests/support/slow_server.cc.
import { readFileSync } from 'node:fs'
import { jsonFile, output, serve, until } from './harness.mjs'

export const SLOW_LINTEL = 'tests/support/slow_server'
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i))

/** A node whose build does as `name` says. */
export const misbehaving = (name, id = 'bad') => ({ id, name, group: {} })
export const BOX = { id: 'box', box: {} }
export const creating = (...nodes) => nodes.map((create) => ({ create }))
export const base64Of = (scene) => btoa(JSON.stringify(scene))

/** A server that is killed if it maps over 4 GiB, and whose slow nodes never run out of time. */
export async function serveCapped(t, ...flags) {
  const server = await serve(t, flags, { LINTEL_MAX_NODE_SECONDS: '1e6' }, SLOW_LINTEL)
  output('prlimit', [`--pid=${server.pid}`, `--data=${4 * 2 ** 30}`, '--core=0'])
  const status = (name) => Number(readFileSync(`/proc/${server.pid}/status`, 'utf8').split(`${name}:`)[1].match(/\d+/))
  return {
    ...server,
    peakBytes: () => 1024 * status('VmHWM'),
    create: (id, nodes, ...more) => server.output('session', 'create', jsonFile({ nodes }), '--id', id, ...more),
    untilBuilding: (count) => until(async () => (await server.metric('builds_running')) === count),
  }
}

/** Makes the session `s` with a viewer, and adds a node whose build does as `name` says. */
export async function startBuilding(server, name, id = 's') {
  server.create(id, [BOX])
  const viewer = await server.watch(id)
  server.edit(id, creating(misbehaving(name)))
  await server.untilBuilding(1)
  return viewer
}

/** The nodes of different stairs, whose meshes take 30 MB each. */
export const hugeStairs = (count) => [
  { id: 'level', level: {} },
  ...times(count, (i) => [
    { id: `stair${i}`, parent: 'level', stair: { railing: 'RAILING_BOTH' } },
    ...times(10, (k) => ({
      id: `flight${i}_${k}`,
      parent: `stair${i}`,
      stairSegment: { stepCount: 250, length: 60 + i, height: 40 },
    })),
  ]).flat(),
]
