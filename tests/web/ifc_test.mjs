// An IFC file in the viewer, in a real browser against the real server.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { scratch, serve, until } from '../cli/harness.mjs'
import { browserTest } from './browser.mjs'

const idOf = (name) => `0${name}`.padEnd(22, '0')

browserTest('the corner of an imported wall is dragged, and its neighbour and openings follow', async (t, openTab) => {
  const server = await serve(t, ['--in-memory'])
  const tab = await openTab(server, '/')
  await tab.chooseFile('Choose a file', scratch('s.ifc', readFileSync('formats/ifc/samples/room.ifc')))
  await tab.isDrawn()
  await tab.page.getByText('No warnings').waitFor()
  await tab.page.getByText('What the file became').click()
  await tab.page.getByText('IfcWall: 1 as element, 3 as wall').waitFor()

  const session = new URL(tab.page.url()).searchParams.get('session')
  const node = (name) => server.saved(session).nodes.find(({ id }) => id === idOf(name))
  await tab.press('Plan')
  await tab.select(idOf('South'))
  await tab.page.getByText('Properties', { exact: true }).click()
  await tab.page.getByText("F90; it's /* so */").waitFor()
  const [start, end] = await tab.handles()
  await tab.drag(end, { x: end.x + (end.x - start.x) / 5, y: end.y + (end.y - start.y) / 5 })
  await until(() => node('South').wall.end.x > 5.5)
  assert.deepEqual(node('East').wall.start, node('South').wall.end)
  assert.equal(node('Door').parent, idOf('South'))
})
