// The viewer, in a real browser against the real server.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { HOUSE, newFolder, scratch, serve, until } from '../cli/harness.mjs'
import { browserTest, PHONE } from './browser.mjs'
import { DOOR, kindsIn, nodeIn, openPlan, serveRoom } from './room.mjs'

browserTest('a wall that is dragged in one tab moves in another, and both outlive a restart', async (t, openTab) => {
  const flags = ['--data', newFolder()]
  const server = await serveRoom(t, flags)
  server.edit('s', [DOOR])
  const [one, other] = [await openPlan(openTab, server), await openPlan(openTab, server)]
  const follows = (x, z) =>
    until(async () => {
      const [start] = await other.handles()
      return Math.hypot(start.x - other.at(x, z).x, start.y - other.at(x, z).y) < 1
    })
  await one.drag(one.at(3, 0), one.at(3, 1))
  await follows(0, 1)
  assert.deepEqual(nodeIn(server, 'r_wall_2').wall.start, { x: 6, z: 1 })
  assert.equal(nodeIn(server, 'door').transform.position.x, 5)
  assert.deepEqual(one.errors, [])

  await server.stop('SIGKILL')
  for (const tab of [one, other]) await tab.shows('Reconnecting')
  const again = await serve(t, [...flags, '--http', new URL(server.web).host])
  for (const tab of [one, other]) await tab.shows('Connected')
  one.forgiveOutage()
  await one.drag(one.at(0, 1), one.at(1, 2))
  await follows(1, 2)
  assert.deepEqual(nodeIn(again, 'r_wall_4').wall.end, { x: 1, z: 2 })
  await one.press('Undo')
  await follows(0, 1)
  await one.press('Undo')
  await follows(0, 0)
})

browserTest('walls are drawn, and doors added, slid, opened, edited and deleted', async (t, openTab) => {
  const server = await serveRoom(t)
  const { page, press, at, click, drag, enter, frames } = await openPlan(openTab, server)
  await press('Wall')
  for (const point of [at(4, 0.04), at(4, 3.97), at(4, 3.97)]) await click(point)
  await until(() => kindsIn(server, 'wall').length === 5)
  assert.deepEqual(kindsIn(server, 'wall')[4].wall, { start: { x: 4, z: 0 }, end: { x: 4, z: 4 }, thickness: 0.15 })

  await press('Door')
  await click(at(1.5, 0))
  await page.getByRole('button', { name: 'Open' }).waitFor()
  const door = () => kindsIn(server, 'door')[0]
  assert.deepEqual([door().parent, door().transform.position.x], ['r_wall_1', 1.5])
  await frames()
  await drag(at(1.5, 0), at(2.5, 0))
  await until(() => door().transform.position.x === 2.5)
  await press('Open')
  await until(() => door().door.open === 1)
  await enter('width', '9')
  await page.getByRole('button', { name: /reaches .* m past the/ }).click()
  await page.getByRole('heading', { name: 'r_wall_1' }).waitFor()
  await press('Delete')
  await page.getByText('No warnings').waitFor()
  assert.equal(door(), undefined)
  await press('Undo')
  await until(() => door()?.door.width === 9)
})

browserTest('markup in a name, an id or a label shows as text', async (t, openTab) => {
  const markup = '<img src=x onerror=alert(1)>'
  const server = await serveRoom(t)
  server.edit('s', [
    { create: { id: markup, name: markup, level: { ordinal: 1 } } },
    { create: { id: `${markup}2`, parent: 'r_wall_1', transform: { position: { x: 99 } }, door: {} } },
    { create: { id: 'sign', label: { text: markup } } },
    { create: { id: 'logo', sprite: { uri: `${server.web.replace('127.0.0.1', 'localhost')}/icon.svg` } } },
  ])
  const { page, select, isDrawn } = await openTab(server, '/?session=s')
  await isDrawn()
  await select(markup)
  for (const place of ['.tree', '.side h2', '.warning', '.views']) {
    assert.ok((await page.locator(place).first().textContent()).includes(markup), place)
  }
  assert.equal(await page.locator('img:not([src="icon.svg"])').count(), 0)
})

browserTest('the tower, once dropped, loads with progress and in a few hundred draw calls', async (t, openTab) => {
  const server = await serve(t, ['--in-memory'])
  const { page, isDrawn } = await openTab(server, '/', { viewport: { width: 500, height: 500 } })
  const shares = []
  await page.exposeFunction('noteProgress', (text) => shares.push(text))
  const watchProgress = () =>
    new MutationObserver(() => {
      const bar = document.querySelector('progress[value]')
      if (bar) noteProgress(bar.ariaLabel)
    }).observe(document, { childList: true, subtree: true, attributes: true })
  await page.addInitScript(watchProgress)
  await page.evaluate(watchProgress)
  await page.getByText('Drop a').waitFor()
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([text], 'my tower.json'))
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
    },
    readFileSync('tests/benchmarks/tower.json', 'utf8'),
  )
  await isDrawn()
  assert.deepEqual([...new Set(shares)], ['Sending my tower.json', 'Loading'])
  const [, nodes, calls] = (await page.locator('.status').textContent()).match(/([\d,]+) nodes(\d+) draw calls/)
  t.diagnostic(`${calls} draw calls`)
  assert.equal(nodes, '9,110')
  assert.ok(calls <= 300, calls)
  assert.equal(await page.locator('progress').count(), 0)
  await page.getByRole('link', { name: 'Lintel' }).click()
  await page.getByRole('link', { name: /my tower.*9,110 nodes/ }).waitFor()
})

// Each of its many chunks is answered at once, and not one of those replies may be lost.
browserTest('a large file that is no scene arrives whole, and gets its reason', async (t, openTab) => {
  const { page, chooseFile } = await openTab(await serve(t, ['--in-memory']), '/')
  await page.getByText('Drop a').waitFor()
  await chooseFile('Choose a file', scratch('large.json', 'x'.repeat(60 << 20)))
  assert.match(await page.getByRole('alert').textContent(), /the file is no scene/)
})

browserTest('motion plays, pauses and rewinds', async (t, openTab) => {
  const server = await serve(t, ['--in-memory', '--open', 'examples/playground.lintel.json'])
  const { page, press, isDrawn } = await openTab(server, '/?session=playground', {
    viewport: { width: 500, height: 500 },
  })
  await isDrawn()
  const picture = () => page.locator('canvas').screenshot()
  const before = await picture()
  await press('Play')
  await page
    .locator('.status')
    .getByText(/^[1-9]\d*\.\d\d s$/)
    .waitFor()
  await press('Pause')
  await until(() => server.output('clock', 'playground').endsWith('paused'))
  assert.ok(!(await picture()).equals(before))
  await press('Rewind')
  await until(() => server.output('clock', 'playground').startsWith('step 0,'))
})

browserTest(
  'a token is asked for, or taken from the address; and a phone needs no sideways scroll',
  async (t, openTab) => {
    const token = 'secret-of-one-viewer'
    const server = await serve(t, [
      '--in-memory',
      '--open',
      HOUSE,
      '--tokens',
      scratch('tokens', `token ${token} default view`),
    ])
    const asked = await openTab(server, '/')
    await asked.page.getByLabel('Token').fill(token)
    await asked.press('Sign in')
    await asked.page.getByRole('link', { name: /house/ }).waitFor()
    const { page, isDrawn, press, select } = await openTab(server, `/?session=house#token=${token}`, PHONE)
    await isDrawn()
    assert.equal(page.url(), `${server.web}/?session=house`)
    await press('Scene')
    await select('north')
    await press('Details')
    await press('Delete')
    await page
      .getByRole('alert')
      .getByText(/needs the right `edit`/)
      .waitFor()
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360)
  },
)
