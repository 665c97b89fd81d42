// Plans, levels, cameras and lists in the viewer, in a real browser against the real server.
import assert from 'node:assert/strict'
import { serve, until } from '../cli/harness.mjs'
import { PHONE, testInBothLocales } from './browser.mjs'
import { openNode, serveRoom } from './room.mjs'

const rectangle = (x, width, depth) => ({
  points: [{ x }, { x: x + width }, { x: x + width, z: depth }, { x, z: depth }],
})

/** A level with one room of 6 by 4 m at `x`, whose floor is at that elevation. */
const storey = (id, ordinal, { x = 0, elevation = 0.05, wall = {} }) => [
  { create: { id, level: { ordinal, height: 6 } } },
  { makeRoom: { id, parent: id, outline: rectangle(x, 6, 4), wall: { thickness: 0.3, height: 2.5, ...wall } } },
  { update: { node: { id: `${id}_floor`, slab: { elevation, thickness: 0.2 } } } },
]

const STOREYS = {
  plain: {},
  raised: { elevation: 1.4 },
  lofty: { elevation: 3.1, x: 80 },
  sunken: { elevation: -2, x: -40 },
  hung: { wall: { support: { offset: 2 } } },
  parapet: { wall: { height: 0.9 } },
}

async function serveStoreys(t) {
  const server = await serve(t, ['--in-memory'])
  server.output('session', 'create', '--id', 's')
  server.edit(
    's',
    Object.entries(STOREYS).flatMap(([id, options], i) => storey(id, i, options)),
  )
  return server
}

const isCut = ([red, green, blue]) => Math.max(red, green, blue) < 80
const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 })

testInBothLocales('the plan of every level shows its walls, wherever its floor is', async (t, openTab) => {
  const { page, press, isDrawn, colorsAt, frames, local } = await openTab(await serveStoreys(t), '/?session=s')
  await isDrawn()
  await press('Rooms')
  const canvas = await page.locator('canvas').boundingBox()
  const { x, y } = middleOf(canvas)
  const row = Array.from({ length: canvas.width }, (_, i) => ({ x: canvas.x + i, y: y + 40 }))
  for (const id of Object.keys(STOREYS)) {
    await page.getByLabel('Level', { exact: true }).selectOption(id)
    await frames()
    const cuts = (await colorsAt(row)).map(isCut)
    assert.equal(cuts.filter((cut, i) => cut && !cuts[i - 1]).length, 2, `walls across ${id}`)
    const label = middleOf(await page.locator('.room', { hasText: `${local(21.1)} m²` }).boundingBox())
    assert.ok(Math.abs(label.x - x) < 80 && Math.abs(label.y - y) < 10, `label of ${id}`)
  }
})

testInBothLocales(
  "a level comes into view when it is chosen, with its rooms' labels on its floor",
  async (t, openTab) => {
    const tab = await openTab(await serveStoreys(t), '/?session=s')
    const { page, press, isDrawn, select, handles } = tab
    await isDrawn()
    await page.getByLabel('Level', { exact: true }).selectOption('lofty')
    await page.getByRole('button', { name: 'Contents of lofty', exact: true }).click()
    await select('lofty_wall_1')
    const { x, y, width, height } = await page.locator('canvas').boundingBox()
    const [start, end] = await handles()
    for (const point of [start, end])
      assert.ok(point.x > x && point.x < x + width && point.y > y && point.y < y + height)
    assert.ok(end.x - start.x > width / 4)

    await page.getByLabel('Layout').selectOption('Alone')
    await press('Rooms')
    const [a] = await handles()
    await select('lofty_wall_3')
    const [b] = await handles()
    const label = middleOf(await page.locator('.room').boundingBox())
    assert.ok(Math.abs(label.y - (a.y + b.y) / 2) < height / 12, 'the label is between opposite corners of the floor')
  },
)

testInBothLocales('what is fitted is clear of every button', async (t, openTab) => {
  const server = await serveRoom(t)
  server.edit('s', [{ makeRoom: { id: 'hall', parent: 'ground', outline: rectangle(-2, 2, 30) } }])
  const { page, press, isDrawn, select, handles } = await openTab(server, '/?session=s', PHONE)
  await isDrawn()
  await press('Plan')
  await press('Fit')
  await press('Scene')
  await select('hall_wall_1')
  await press('Scene')
  const [views, hint] = [await page.locator('.views').boundingBox(), await page.locator('.hint').boundingBox()]
  for (const { y } of await handles()) assert.ok(y > views.y + views.height && y < hint.y)
})

testInBothLocales('one can look through a camera, and follow it', async (t, openTab) => {
  const server = await serveRoom(t)
  const box = (id, x) => ({ create: { id, transform: { position: { x, z: 50 } }, slots: { surface: id }, box: {} } })
  const place = (x) => ({ position: { x, y: 0.25, z: 52 } })
  server.edit('s', [
    { configure: { resources: { materials: { red: { color: '#ff0000' }, blue: { color: '#0000ff' } } } } },
    box('red', 0),
    box('blue', 9),
    { create: { id: 'eye', transform: place(0), camera: {} } },
  ])
  const { page, press, colorsAt } = await openNode(openTab, server, 'eye')
  const middle = middleOf(await page.locator('canvas').boundingBox())
  const sees = (hue) =>
    until(async () => {
      const [[red, , blue]] = await colorsAt([middle])
      return hue === (red > 2 * blue ? 'red' : blue > 2 * red ? 'blue' : 'neither')
    })
  await sees('neither')
  await press('Look through')
  await sees('red')
  server.edit('s', [{ update: { node: { id: 'eye', transform: place(9), camera: { orthographic: {} } } } }])
  await sees('blue')
  await page.keyboard.press('Escape')
  await sees('neither')
})

testInBothLocales('warnings and clashes are all listed, stay put, and are counted on a phone', async (t, openTab) => {
  const server = await serveRoom(t)
  const pair = (i) =>
    ['a', 'b'].map((each) => ({
      create: {
        id: `${each}${i}`,
        parent: 'ground',
        transform: { position: { x: 10 + 2 * i } },
        item: {},
        slots: each === 'a' ? { body: 'none' } : {},
      },
    }))
  server.edit('s', Array.from({ length: 120 }, (_, i) => pair(i)).flat())
  const { page, press, isDrawn } = await openTab(server, '/?session=s')
  await isDrawn()
  await press('Clashes')
  await page.getByRole('heading', { name: '240 warnings' }).waitFor()
  assert.equal(await page.locator('.warning').count(), 240)
  const late = page.getByRole('button', { name: 'a110: it runs into b110' })
  await late.scrollIntoViewIfNeeded()
  const before = await late.boundingBox()
  await late.click()
  await page.getByRole('heading', { name: 'a110' }).waitFor()
  assert.deepEqual(await late.boundingBox(), before)

  await page.setViewportSize(PHONE.viewport)
  const countOn = (name) => page.getByRole('button', { name, exact: true }).locator('.count').innerText()
  assert.deepEqual([await countOn('Warnings'), await countOn('Clashes')], ['240', '120'])
  await press('Warnings')
  await late.click()
})

testInBothLocales("a download's losses can all be read", async (t, openTab) => {
  const server = await serveRoom(t)
  server.edit(
    's',
    ['sphere', 'box', 'cylinder', 'camera'].map((kind) => ({ create: { id: `my_${kind}`, [kind]: {} } })),
  )
  const { warnings } = server.call('Export', { sessionId: 's', format: 'FORMAT_PASCAL_JSON' }).reply
  assert.ok(warnings.length > 1)
  const { page, press } = await openTab(server, '/?session=s', PHONE)
  await press('Download')
  await press('Pascal scene')
  await page.getByRole('dialog').waitFor()
  assert.deepEqual(
    await page.getByRole('dialog').getByRole('listitem').allTextContents(),
    warnings.map(({ message }) => message),
  )
  await press('Close')
  await page.getByRole('dialog').waitFor({ state: 'detached' })
})
