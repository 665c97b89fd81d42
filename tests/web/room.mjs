// A session `s` with one room of 6 by 4 m, and a tab that shows its plan.
import { serve } from '../cli/harness.mjs'

export const ROOM = [
  { create: { id: 'ground', level: {} } },
  {
    makeRoom: {
      id: 'r',
      parent: 'ground',
      wall: { thickness: 0.3 },
      outline: { points: [{}, { x: 6 }, { x: 6, z: 4 }, { z: 4 }] },
    },
  },
]

export async function serveRoom(t, flags = ['--in-memory']) {
  const server = await serve(t, flags)
  server.output('session', 'create', '--id', 's')
  server.edit('s', ROOM)
  return server
}

/** A tab with the room's first wall selected, in plan; and the place on its screen of a point in that plan. */
export async function openPlan(openTab, server, fragment = '') {
  const tab = await openTab(server, `/?session=s${fragment}`)
  await tab.isDrawn()
  await tab.press('Plan')
  await tab.select('r_wall_1')
  const [start, end] = await tab.handles()
  const scale = (end.x - start.x) / 6
  return { ...tab, at: (x, z) => ({ x: start.x + x * scale, y: start.y + z * scale }) }
}

export const nodeIn = (server, id) => server.saved('s').nodes.find((node) => node.id === id)
export const kindsIn = (server, kind) => server.saved('s').nodes.filter((node) => node[kind])

export const DOOR = { create: { id: 'door', parent: 'r_wall_1', transform: { position: { x: 5, y: 1.05 } }, door: {} } }

/** A tab on the session, with one node selected. A node below the level comes with its ancestors, from the top down. */
export async function openNode(openTab, server, ...ids) {
  const tab = await openTab(server, '/?session=s')
  await tab.isDrawn()
  for (const id of ids.slice(0, -1))
    await tab.page.getByRole('button', { name: `Contents of ${id}`, exact: true }).click()
  await tab.select(ids.at(-1))
  return tab
}
