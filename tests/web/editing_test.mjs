// Drawing in the viewer, in a real browser against the real server.
import assert from 'node:assert/strict'
import { assertNear, newFolder, serve, until } from '../cli/harness.mjs'
import { browserTest, PHONE, testInBothLocales } from './browser.mjs'
import { DOOR, kindsIn, nodeIn, openNode, openPlan, serveRoom } from './room.mjs'

const countIs = (server, kind, count) => until(() => kindsIn(server, kind).length === count)

const gablesIn = (server) => (kindsIn(server, 'roofSegment')[0].roofSegment.edges ?? []).map(({ wall }) => wall)

function roofBoundsIn(server) {
  const { min, max } = server.call('Query', { sessionId: 's', filter: { query: 'Roof' } }).reply.nodes[0].bounds
  return [min, max].map(({ x = 0, y = 0, z = 0 }) => [x, y, z])
}

async function chooseStorey({ press }, choice) {
  await press('Storey')
  await press(choice)
}

const levelIs = (page, name) =>
  until(async () => (await page.getByLabel('Level', { exact: true }).locator(':checked').textContent()) === name)

testInBothLocales('a house of two storeys, with a stair and a roof, is drawn from nothing', async (t, openTab) => {
  const server = await serve(t, ['--in-memory'])
  server.output('session', 'create', '--id', 's')
  const tab = await openTab(server, '/?session=s')
  const { page, press, click, frames, colorsAt } = tab
  await tab.isDrawn()
  await press('Plan')
  await frames()
  const { x, y, width, height } = await page.locator('canvas').boundingBox()
  const at = (across, down) => ({ x: x + width / 2 + across, y: y + height / 2 + down })
  const row = await colorsAt(Array.from({ length: 200 }, (_, i) => at(i, 10)))
  assert.ok(row.filter(([red], i) => red < row[i - 1]?.[0] - 8).length >= 5, 'the lines of a grid')

  await chooseStorey(tab, 'Add a storey')
  await levelIs(page, 'Ground floor')
  await press('Wall')
  for (const corner of [at(-120, -90), at(120, -90), at(120, 90), at(-120, 90), at(-120, -90)]) await click(corner)
  await tab.shows('7 nodes')
  for (const [tool, kind, ...points] of [
    ['Door', 'door', at(0, 90)],
    ['Stair', 'stair', at(-70, -50), at(30, -50)],
    ['Column', 'column', at(60, 30)],
  ]) {
    await press(tool)
    for (const point of points) await click(point)
    await countIs(server, kind, 1)
  }
  await chooseStorey(tab, 'Copy this storey')
  await levelIs(page, 'Level 1')
  await press('Roof')
  await page.getByLabel('pitch').waitFor()

  const [ground, upper] = kindsIn(server, 'level').map(({ id }) => id)
  const levelsOf = (kind) => kindsIn(server, kind).map(({ parent }) => parent)
  assert.deepEqual(['stair', 'roof', 'column'].map(levelsOf), [[ground], [upper], [ground, upper]])
  assert.equal(kindsIn(server, 'door').length, 2)
  const [, east, , west] = kindsIn(server, 'wall').filter(({ parent }) => parent === upper)
  assert.deepEqual(gablesIn(server), [east.id, west.id])
  // The stair has made its well, so it runs into nothing.
  assert.deepEqual(server.call('FindClashes', { sessionId: 's' }).reply.clashes, undefined)
  await page.getByText('No warnings').waitFor()

  await page.keyboard.press('Escape')
  for (const viewport of [page.viewportSize(), PHONE.viewport]) {
    await page.setViewportSize(viewport)
    await press('Fit')
    await frames()
    const box = await page.locator('canvas').boundingBox()
    const column = await colorsAt(
      Array.from({ length: box.height }, (_, i) => ({ x: box.x + box.width / 2, y: box.y + i })),
    )
    const tiles = column.flatMap(([red, green], i) => (red > 1.4 * green ? i : []))
    assert.ok(tiles.length > 30 && tiles[0] > 0 && tiles[0] < box.height / 2, 'the whole roof shows, above the house')
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width)
  }
})

testInBothLocales('storeys are added, copied and deleted, and nodes move between them', async (t, openTab) => {
  const server = await serveRoom(t)
  server.edit('s', [
    DOOR,
    {
      create: {
        id: 'post',
        parent: 'ground',
        transform: { position: { x: 2, z: 2 } },
        column: { support: { slab: 'r_floor' } },
      },
    },
  ])
  const tab = await openNode(openTab, server, 'ground')
  const { page, press, select, field } = tab
  const stack = () => kindsIn(server, 'level').sort((a, b) => (a.level.ordinal ?? 0) - (b.level.ordinal ?? 0))
  const roof = () => kindsIn(server, 'roof')[0]
  await press('Roof')
  await page.getByLabel('pitch').waitFor()
  await chooseStorey(tab, 'Add a storey')
  await levelIs(page, 'Level 1')
  assert.equal(roof().parent, stack()[1].id)

  await select('ground')
  await chooseStorey(tab, 'Copy this storey')
  await levelIs(page, 'Level 2')
  const [, copy, top] = stack()
  assert.deepEqual([copy.name, top.name, roof().parent], ['Level 2', 'Level 1', top.id])
  const on = (level, kind) => kindsIn(server, kind).filter(({ parent }) => parent === level.id)
  assert.equal(on(copy, 'column')[0].column.support.slab, on(copy, 'slab')[0].id)
  assert.equal(kindsIn(server, 'door')[1].parent, on(copy, 'wall')[0].id)

  await select('post')
  await field('on level').selectOption('Level 1')
  await levelIs(page, 'Level 1')
  assert.deepEqual([nodeIn(server, 'post').parent, nodeIn(server, 'post').column], [top.id, { support: {} }])
  await chooseStorey(tab, 'Delete this storey')
  await levelIs(page, 'Level 2')
  assert.deepEqual([roof().parent, nodeIn(server, 'post')], [copy.id, undefined])
  await select('ground')
  await press('Roof')
  await tab.alert('Level 2 stands on ground')
  await press('Undo')
  await countIs(server, 'level', 3)
})

testInBothLocales(
  "a roof takes the outline of the outside walls, and follows its storey's height",
  async (t, openTab) => {
    const server = await serveRoom(t)
    const points = [
      { x: 1, z: 4 },
      { x: 4, z: 4 },
      { x: 4, z: 7 },
      { x: 1, z: 7 },
    ]
    server.edit('s', [
      { makeRoom: { id: 'wing', parent: 'ground', outline: { points } } },
      { create: { id: 'spur', parent: 'ground', wall: { start: { x: -3, z: 2 }, end: { z: 2 } } } },
      { create: { id: 'bare', level: { ordinal: 1 } } },
      // As in an architect's file, these two stop at faces and not at centrelines.
      { update: { node: { id: 'r_wall_1', wall: { end: { x: 6.15 } } } } },
      { update: { node: { id: 'r_wall_2', wall: { start: { x: 6, z: 0.15 } } } } },
      { create: { id: 'post', parent: 'ground', transform: { position: { x: 2, z: 2 } }, column: { height: 2.45 } } },
    ])
    const { press, alert, select, enter, page } = await openNode(openTab, server, 'bare')
    await press('Roof')
    await alert('A roof needs walls that enclose a space')
    await select('ground')
    await press('Roof')
    await page.getByLabel('pitch').waitFor()
    assert.deepEqual(kindsIn(server, 'roofSegment')[0].roofSegment, { followsWalls: true })
    // The roof covers both rooms and not the spur. Its eaves reach under 0.6 m beyond the walls' centrelines.
    const [[west, foot, north], [east, top, south]] = roofBoundsIn(server)
    assertNear([west, north, east, south], [-0.3, -0.3, 6.3, 7.3], 0.3)
    await select('ground')
    await enter('height', '3')
    await until(() => nodeIn(server, 'post').column.height === 2.95)
    assertNear(roofBoundsIn(server), [
      [west, foot + 0.5, north],
      [east, top + 0.5, south],
    ])
  },
)

browserTest("a roof's gables pass to the walls of the storey that it moves to", async (t, openTab) => {
  const server = await serveRoom(t)
  const tab = await openNode(openTab, server, 'ground')
  await tab.press('Roof')
  await tab.page.getByLabel('pitch').waitFor()
  assert.deepEqual(gablesIn(server), ['r_wall_2', 'r_wall_4'])
  await chooseStorey(tab, 'Copy this storey')
  await levelIs(tab.page, 'Level 1')
  const walls = kindsIn(server, 'wall')
  assert.deepEqual(gablesIn(server), [walls[5].id, walls[7].id])
  await chooseStorey(tab, 'Delete this storey')
  await countIs(server, 'level', 1)
  assert.deepEqual(gablesIn(server), ['r_wall_2', 'r_wall_4'])
})

testInBothLocales("undo is refused if it would remove another tab's door", async (t, openTab) => {
  const server = await serveRoom(t)
  const [one, other] = [await openPlan(openTab, server), await openPlan(openTab, server)]
  await one.press('Wall')
  for (const point of [one.at(1, 2), one.at(5, 2)]) await one.click(point)
  await other.shows('7 nodes')
  await other.frames()
  await other.press('Door')
  await other.click(other.at(3, 2))
  await countIs(server, 'door', 1)
  await one.press('Undo')
  await one.alert(
    /^Cannot undo that step, so it is skipped: wall_\w+ now holds "door_\w+", which would be deleted with it$/,
  )
  assert.deepEqual([kindsIn(server, 'wall').length, kindsIn(server, 'door').length], [5, 1])
})

testInBothLocales('an edit is marked until it is saved, and leaving the page asks first', async (t, openTab) => {
  const flags = ['--data', newFolder()]
  const server = await serveRoom(t, flags)
  const { page, enter, shows, field, forgiveOutage } = await openNode(openTab, server, 'r_wall_1')
  await server.stop('SIGKILL')
  await enter('thickness', '0.4')
  await shows('1 edit not saved yet')
  assert.equal(await field('thickness').getAttribute('data-draft'), 'sent')
  const [question] = await Promise.all([
    page.waitForEvent('dialog'),
    page.evaluate(() => void setTimeout(() => location.reload())),
  ])
  assert.equal(question.type(), 'beforeunload')
  await question.dismiss()

  const again = await serve(t, [...flags, '--http', new URL(server.web).host])
  await page.locator('.unsaved').waitFor({ state: 'detached' })
  assert.equal(nodeIn(again, 'r_wall_1').wall.thickness, 0.4)
  forgiveOutage()
  page.on('dialog', () => assert.fail('nothing is unsaved'))
  await page.reload()
})

testInBothLocales('a double click adds one door, and deletes once', async (t, openTab) => {
  const server = await serveRoom(t)
  const { page, press, click, at, shows, calls } = await openPlan(openTab, server)
  await press('Door')
  await click(at(2, 0), { clickCount: 2 })
  await page.getByRole('button', { name: 'Open', exact: true }).waitFor()
  await page.getByRole('button', { name: 'Delete', exact: true }).dblclick()
  await shows('revision 3')
  await press('Wall')
  await click(at(1, 2))
  await click(at(5, 2), { clickCount: 2 })
  await shows('revision 4')
  assert.deepEqual(
    [calls('Apply'), await page.getByRole('alert').count(), await page.locator('.line').count()],
    [3, 0, 0],
  )
})

testInBothLocales('Esc cancels a drag', async (t, openTab) => {
  const server = await serveRoom(t)
  const before = server.saved('s')
  const { page, at, reads } = await openPlan(openTab, server)
  const moveTo = ({ x, y }) => page.mouse.move(x, y, { steps: 2 })
  for (const [grip, to] of [
    [at(3, 0), at(3, 1)],
    [at(0, 0), at(1, 1)],
  ]) {
    await moveTo(grip)
    await page.mouse.down()
    await moveTo(to)
    await reads('start z', '1')
    await page.keyboard.press('Escape')
    await moveTo(at(3, 2))
    await page.mouse.up()
    await reads('start z', '0')
    assert.deepEqual(server.saved('s'), before)
  }
  assert.ok(await page.getByRole('button', { name: 'Undo' }).isDisabled())
})

testInBothLocales('a drag keeps what was being typed, and only the left button drags', async (t, openTab) => {
  const server = await serveRoom(t)
  const { page, at, reads, field } = await openPlan(openTab, server)
  const moveTo = ({ x, y }) => page.mouse.move(x, y)
  await moveTo(at(6, 0))
  await page.mouse.down({ button: 'right' })
  await moveTo(at(5, 1))
  await page.mouse.up({ button: 'right' })
  await field('length').fill('5')
  await moveTo(at(3, 0))
  await page.mouse.down()
  await moveTo(at(3, 1))
  await reads('start z', '1')
  await page.mouse.up()
  await reads('end z', '1')
  assert.deepEqual(nodeIn(server, 'r_wall_1').wall.end, { x: 5, z: 1 })
})

testInBothLocales('after an undo, drawing goes on from the last corner left', async (t, openTab) => {
  const server = await serveRoom(t)
  const { page, press, click, at, shows } = await openPlan(openTab, server)
  await press('Wall')
  for (const point of [at(1, 1), at(3, 1), at(3, 3)]) await click(point)
  await shows('8 nodes')
  await page.keyboard.press('Control+z')
  await shows('7 nodes')
  await click(at(5, 2))
  await shows('8 nodes')
  assert.deepEqual(kindsIn(server, 'wall').at(-1).wall.start, { x: 3, z: 1 })
})

testInBothLocales("the tree keeps the keyboard's focus", async (t, openTab) => {
  const server = await serveRoom(t)
  server.edit('s', [DOOR])
  const { page, shows } = await openNode(openTab, server, 'ground')
  const focused = () => page.evaluate(() => document.activeElement.title)
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowDown']) await page.keyboard.press(key)
  await page.getByRole('heading', { name: 'door' }).waitFor()
  server.edit('s', [{ create: { id: 'ball', sphere: {} } }, { move: { id: 'ball', before: 'ground' } }])
  await shows('8 nodes')
  assert.equal(await focused(), 'door')
  await page.keyboard.press('Delete')
  await shows('7 nodes')
  assert.equal(await focused(), 'r_wall_2')
  for (const key of ['Delete', 'ArrowDown', 'Delete']) await page.keyboard.press(key)
  await shows('6 nodes')
  assert.deepEqual(
    kindsIn(server, 'wall').map(({ id }) => id),
    ['r_wall_1', 'r_wall_2', 'r_wall_4'],
  )
})
