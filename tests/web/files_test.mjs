// Files, sessions and outages in the viewer, in a real browser against the real server.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { assertNear, HOUSE, newFolder, readJson, scratch, serve, until } from '../cli/harness.mjs'
import { testInBothLocales } from './browser.mjs'
import { nodeIn, openNode, serveRoom } from './room.mjs'

/** Drops files and folders on the page, as the desktop would. */
async function drop(page, ...files) {
  const devtools = await page.context().newCDPSession(page)
  const data = { items: [], files, dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, x: 50, y: 50, data })
}

/** A file of a room of 6 by 4 m, with that many of its units to the metre. */
function roomIn(name, units) {
  const corners = [
    [0, 0],
    [6, 0],
    [6, 4],
    [0, 4],
  ].map(([x, z]) => ({ x: x * units, z: z * units }))
  const walls = corners.map((start, i) => ({
    id: `w${i}`,
    parent: 'ground',
    wall: { start, end: corners[(i + 1) % 4], thickness: 0.2 * units, height: 2.5 * units },
  }))
  return scratch(name, JSON.stringify({ nodes: [{ id: 'ground', level: {} }, ...walls] }))
}

testInBothLocales('a file in other units is read again from its warning', async (t, openTab) => {
  const server = await serve(t, ['--in-memory'])
  const isInMetres = async ({ page }) => {
    await page.getByText('No warnings').waitFor()
    const { end, thickness } = nodeIn(server, 'w0').wall
    assertNear([end.x, thickness], [6, 0.2])
  }
  const tab = await openTab(server, '/')
  await tab.chooseFile('Choose a file', roomIn('s.json', 1 / 0.0254))
  await tab.press('inches')
  await isInMetres(tab)

  // A tab that did not open the file has to ask for it.
  server.output('sync', 's', roomIn('mm.json', 1000))
  const other = await openTab(server, '/?session=s')
  other.page.once('dialog', (dialog) => dialog.accept())
  await other.chooseFile('millimetres', scratch('mm.json'))
  await isInMetres(other)
})

testInBothLocales("a session keeps its file's name in any script, and is renamed and deleted", async (t, openTab) => {
  const server = await serve(t, ['--in-memory'])
  const { page, press, isDrawn } = await openTab(server, '/')
  await page.getByText('None yet').waitFor()
  await drop(page, scratch('山の家 v1.2.lintel.json', readFileSync(HOUSE)))
  await isDrawn()
  assert.equal(await page.title(), '山の家 v1.2 · Lintel')
  await press('Download')
  const [download] = await Promise.all([page.waitForEvent('download'), press('CSV quantities')])
  assert.equal(download.suggestedFilename(), '山の家_v1_2.csv')

  await page.getByRole('link', { name: 'Lintel' }).click()
  page.once('dialog', (dialog) => dialog.accept('<b>Дача</b>'))
  await press('Rename')
  await page.getByRole('link', { name: '<b>Дача</b>' }).waitFor()
  page.once('dialog', (dialog) => dialog.dismiss())
  await press('Delete')
  assert.deepEqual(server.show('v1_2').labels, { name: '<b>Дача</b>' })
  page.once('dialog', (dialog) => dialog.accept())
  await press('Delete')
  await page.getByText('None yet').waitFor()
})

testInBothLocales('two files, a folder and a glTF model each get a plain message', async (t, openTab) => {
  const server = await serve(t, ['--in-memory', '--open', HOUSE])
  server.output('export', 'house', '-o', scratch('model.glb'))
  const glb = readFileSync(scratch('model.glb'))
  const gltf = scratch('model.gltf', glb.subarray(20, 20 + glb.readUInt32LE(12)))
  const { page, alert } = await openTab(server, '/')
  await page.getByRole('link', { name: /house/ }).waitFor()
  for (const [files, message] of [
    [[gltf], 'the file is a glTF model, not a scene'],
    [[roomIn('a.json', 1), roomIn('b.json', 1)], 'Those are 2 files. Drop one at a time.'],
    [[scratch('model.glb')], 'the file is a glTF model, not a scene'],
    [[newFolder()], 'That is a folder. Drop one scene file.'],
  ]) {
    await drop(page, ...files)
    await alert(message)
  }
  assert.equal(server.call('ListSessions', {}).reply.sessions.length, 1)
})

testInBothLocales('a browser without WebGL says so, and can still edit', async (t, openTab) => {
  const server = await serveRoom(t)
  const prepare = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null))
  const { page, alert, select, enter } = await openTab(server, '/?session=s', { prepare })
  await alert('WebGL 2 is missing or switched off')
  await select('r_wall_1')
  await enter('thickness', '0.2')
  await until(() => nodeIn(server, 'r_wall_1').wall.thickness === 0.2)
  assert.equal(await page.locator('progress').count(), 0)
})

testInBothLocales("a refusal's message begins with what it is about", async (t, openTab) => {
  const server = await serveRoom(t)
  const { page, press, alert } = await openNode(openTab, server, 'r_wall_1')
  await page.route('**/Apply', (route) => {
    server.edit('s', [{ delete: { id: 'r_wall_1' } }])
    return route.continue()
  })
  await press('Delete')
  await alert(/^r_wall_1: id names no node/)
})

testInBothLocales(
  'an outage shows on the list of sessions and in a download, which can be cancelled',
  async (t, openTab) => {
    const flags = ['--data', newFolder()]
    const server = await serveRoom(t, flags)
    const [home, tab] = [await openTab(server, '/'), await openNode(openTab, server, 'r_wall_1')]
    const outageIn = (place) => place.getByText('The server cannot be reached')
    const downloads = []
    tab.page.on('download', (download) => downloads.push(download))
    const download = async (choice) => {
      await tab.press('Download')
      await tab.press(choice)
      await outageIn(tab.page.locator('.progress')).waitFor()
    }
    await server.stop('SIGKILL')
    await outageIn(home.page).waitFor()
    await download('GLB model')
    await tab.press('Cancel')
    await tab.page.locator('.progress').waitFor({ state: 'detached' })
    await tab.enter('thickness', '0.4')
    await tab.enter('height', '2')
    await download('Lintel scene')

    await serve(t, [...flags, '--http', new URL(server.web).host])
    await outageIn(home.page).waitFor({ state: 'detached' })
    await until(() => downloads.length > 0)
    await tab.shows('Connected')
    assert.deepEqual([downloads.length, await tab.page.getByRole('alert').count()], [1, 0])
    await downloads[0].saveAs(scratch('late.json'))
    const { thickness, height } = readJson(scratch('late.json')).nodes.find(({ id }) => id === 'r_wall_1').wall
    assert.deepEqual([thickness, height], [0.4, 2])
    tab.forgiveOutage()
  },
)
