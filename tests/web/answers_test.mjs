// Rooms, clashes, quantities and downloads in the viewer, in a real browser against the real server.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { readValidGlb, scratch, serve, until } from '../cli/harness.mjs'
import { browserTest, PHONE } from './browser.mjs'
import { openPlan, ROOM, serveRoom } from './room.mjs'

const MARKUP = '<img src=x>'
const KITCHEN = {
  create: {
    id: 'zone',
    parent: 'ground',
    name: MARKUP,
    zone: { outline: { points: [{}, { x: 2 }, { x: 2, z: 4 }, { z: 4 }] } },
  },
}
const PARTITION = {
  insertWall: { id: 'p', parent: 'ground', wall: { start: { x: 2 }, end: { x: 2, z: 4 }, thickness: 0.3 } },
}
const crate = (id, x) => ({
  id,
  parent: 'ground',
  transform: { position: { x, z: 2 } },
  item: { size: { x: 1, y: 1, z: 1 } },
})
const move = (id, x) => ({ update: { node: { id, transform: { position: { x, z: 2 } } } } })

/** Waits until the elements that match have these texts. */
const reads = (page, selector, texts) =>
  until(async () => String(await page.locator(selector).allTextContents()) === String(texts))

/** Edits the room, and checks that the labels and clashes in its plan follow. */
async function followEdits({ page, at, colorsAt }, edit) {
  await reads(page, '.room', ['21.1 m²'])
  edit([KITCHEN, PARTITION])
  await reads(page, '.room', ['13.7 m²', `${MARKUP}6.3 m²`])
  const { x, y, width, height } = await page.locator('.room', { hasText: MARKUP }).boundingBox()
  assert.ok(Math.abs(x + width / 2 - at(1, 0).x) < 5 && y > at(0, 0).y && y + height < at(0, 4).y)

  const isRed = async () => {
    const [[red, green]] = await colorsAt([at(3.25, 1.6)])
    return red > green + 30
  }
  edit([{ create: crate('a', 3.5) }, { create: crate('b', 4) }])
  await until(isRed)
  await reads(page, '.warning', ['a: it runs into b'])
  edit([move('b', 4.5)])
  await reads(page, '.warning', [])
  await until(async () => !(await isRed()))
}

browserTest('one who may only view sees rooms and clashes, which follow edits', async (t, openTab) => {
  const tokens = scratch('tokens', 'token secret-of-an-editor default edit\ntoken secret-of-a-viewer default view')
  const server = await serve(t, ['--in-memory', '--tokens', tokens])
  const asEditor = ['--token', 'secret-of-an-editor']
  const edit = (edits) => server.edit('s', edits, ...asEditor)
  server.output('session', 'create', '--id', 's', ...asEditor)
  edit(ROOM)
  const tab = await openPlan(openTab, server, '#token=secret-of-a-viewer')
  await tab.press('Rooms')
  await tab.press('Clashes')
  await followEdits(tab, edit)
  await tab.press('Rooms')
  await reads(tab.page, '.room', [])
})

browserTest('rooms and clashes that the session has switched on show with no calls', async (t, openTab) => {
  const server = await serveRoom(t)
  server.edit('s', [{ configure: { resources: { rooms: {}, clashes: {} } } }])
  const tab = await openPlan(openTab, server)
  await followEdits(tab, (edits) => server.edit('s', edits))
  assert.deepEqual([tab.calls('FindRooms'), tab.calls('FindClashes')], [0, 0])
})

browserTest('quantities follow edits, and every format downloads', async (t, openTab) => {
  const server = await serveRoom(t)
  server.edit('s', [
    { configure: { resources: { materials: { paint: { name: MARKUP } } } } },
    { update: { node: { id: 'ground', name: `${MARKUP} floor` } } },
    { update: { node: { id: 'r_wall_1', slots: { edge: 'paint' } } } },
    { create: { id: 'ball', sphere: {} } },
  ])
  const { page, press, isDrawn } = await openTab(server, '/?session=s', PHONE)
  await isDrawn()
  await press('Details')
  await page.getByText('Quantities', { exact: true }).click()
  await page.getByRole('row', { name: /^wall 4 20\.0 / }).waitFor()
  server.edit('s', [PARTITION])
  await page.getByRole('row', { name: /^wall 5 24\.0 / }).waitFor()
  await press('Level')
  await reads(page, '[scope=rowgroup]', [`${MARKUP} floor`, 'On no level'])
  await press('Material')
  await page.getByRole('row', { name: `${MARKUP} 1 ` }).waitFor()
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360)

  const downloads = new Map()
  page.on('download', (download) => downloads.set(download.suggestedFilename(), download))
  const choices = {
    'GLB model': { 's.glb': /^glTF/ },
    'IFC model': { 's.ifc': /^ISO-10303-21;/ },
    'SVG floor plans': { 's.svg': /<svg .*data-id="r_wall_1"/s },
    'PDF drawings': { 's.pdf': /^%PDF-/ },
    'DXF drawings': { 's.dxf': /^A-WALL$/m },
    'PNG picture': { 's.png': /^.PNG/ },
    '3MF at 1:100': { 's.3mf': /^PK/ },
    'CSV priced bill': { 's.bill.csv': /^total,/m },
    'OBJ with its MTL': { 's.obj': /^mtllib s\.mtl$/m, 's.mtl': /^newmtl /m },
    'STL at 1:100': { 's.stl': /^.{84}(.{50})+$/s },
    'CSV quantities': { 's.csv': /"wall","r_wall_1",/ },
    'Lintel scene': { 's.lintel.json': /"formatVersion"/ },
    'Pascal scene': { 's.pascal.json': /"rootNodeIds"/ },
  }
  for (const [choice, files] of Object.entries(choices)) {
    await press('Download')
    await press(choice)
    for (const [name, pattern] of Object.entries(files)) {
      await until(() => downloads.has(name))
      await downloads.get(name).saveAs(scratch(name))
      assert.match(readFileSync(scratch(name), 'latin1'), pattern)
    }
    // A print reports what it has thickened or braced.
    if (choice.endsWith('1:100')) await press('Close')
  }
  await readValidGlb(scratch('s.glb'))
  assert.match(await page.getByRole('dialog').textContent(), /ball/)
})

browserTest('the list of the check follows edits', async (t, openTab) => {
  const server = await serveRoom(t)
  const { page, isDrawn } = await openTab(server, '/?session=s')
  await isDrawn()
  const list = page.getByRole('region', { name: 'Check' })
  await list.getByText('Check', { exact: true }).click()
  await list.getByRole('button', { name: /open to the sky/ }).click()
  server.edit('s', [{ configure: { resources: { checks: { skip: ['room'] } } } }])
  await list.getByText('It passes every check.').waitFor()
})
