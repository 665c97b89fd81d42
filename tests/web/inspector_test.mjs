// The viewer's form for one node, in a real browser against the real server.
import assert from 'node:assert/strict'
import { assertNear, until } from '../cli/harness.mjs'
import { testInBothLocales } from './browser.mjs'
import { DOOR, kindsIn, nodeIn, openNode, openPlan, serveRoom } from './room.mjs'

const DEGREE = Math.PI / 180

const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement)

testInBothLocales('a refused value leaves the cursor in its field', async (t, openTab) => {
  const server = await serveRoom(t)
  const { page, enter, field, alert } = await openNode(openTab, server, 'r_wall_1')
  // The page refuses the first by the field's rule, and only the server knows the limit on the second.
  for (const [text, reason] of [
    ['-1', 'It must be above 0 m.'],
    ['2000000000', /^It must be within/],
  ]) {
    await enter('thickness', text)
    await alert(reason)
    await page.keyboard.press('Backspace')
    assert.equal(await field('thickness').inputValue(), text.slice(0, -1))
    assert.ok(await hasFocus(field('thickness')))
  }
  await enter('thickness', '-1')
  await page.getByRole('alert').click()
  await page.keyboard.press('Backspace')
  await enter('thickness', '0.2')
  await until(() => nodeIn(server, 'r_wall_1').wall.thickness === 0.2)
  assert.equal(kindsIn(server, 'wall').length, 4)
})

testInBothLocales('numbers are read as people type them, and nonsense changes nothing', async (t, openTab) => {
  const server = await serveRoom(t)
  const { page, enter, reads, local, calls, field } = await openNode(openTab, server, 'r_wall_1')
  const thousand = local(0.5) === '0.5' ? '1,200mm' : '1.200mm'
  for (const text of ['abc', '0.2-', '1.2.3', '30°', '3 constructor', thousand]) {
    await enter('thickness', text)
    await page
      .locator('.field', { has: page.getByLabel('thickness') })
      .getByRole('alert')
      .waitFor()
    assert.equal(await field('thickness').inputValue(), text)
  }
  assert.equal(calls('Apply'), 0)
  const typed = { '0,4': 0.4, '35cm': 0.35, '.25': 0.25, 0.125: 0.125, ' 240 MM': 0.24, '1\' 3"': 0.381, '０．２': 0.2 }
  for (const [text, metres] of Object.entries(typed)) {
    await enter('thickness', text)
    await reads('thickness', local(metres))
    assert.equal(nodeIn(server, 'r_wall_1').wall.thickness, metres, text)
  }
  await enter('thickness', '')
  await until(() => nodeIn(server, 'r_wall_1').wall.thickness === undefined)
  assert.equal(await field('thickness').getAttribute('placeholder'), local(0.1))
})

testInBothLocales(
  'a door stays on the floor, and a window on its sill, when its height changes',
  async (t, openTab) => {
    const server = await serveRoom(t)
    server.edit('s', [
      DOOR,
      {
        create: { id: 'window', parent: 'r_wall_1', transform: { position: { x: 2, y: 1.4 } }, window: { height: 1 } },
      },
    ])
    const { enter, select, reads, local } = await openNode(openTab, server, 'r_wall_1', 'door')
    const isAt = (id, y) => until(() => nodeIn(server, id).transform.position.y === y)
    await enter('height', '2.4')
    await isAt('door', 1.2)
    await enter('height', '')
    await isAt('door', 1.05)
    await select('window')
    await reads('above floor', local(0.9))
    await enter('height', '1.2')
    await isAt('window', 1.5)
    await enter('above floor', '50cm')
    await isAt('window', 1.1)
  },
)

testInBothLocales("a wall's typed end or length moves its corner", async (t, openTab) => {
  const server = await serveRoom(t)
  const { page, enter, press, local, reads, alert } = await openPlan(openTab, server)
  await press('Rooms')
  await enter('end x', '7')
  await reads('length', '7')
  assert.deepEqual(nodeIn(server, 'r_wall_2').wall.start, { x: 7, z: 0 })
  await enter('length', '5,5')
  await reads('end x', local(5.5))
  assert.deepEqual(nodeIn(server, 'r_wall_2').wall.start, { x: 5.5, z: 0 })
  assert.deepEqual(nodeIn(server, 'r_floor').slab.outline.points[1], { x: 5.5, z: 0 })
  await page.locator('.room', { hasText: `${local(20.2)} m²` }).waitFor()
  await enter('end x', '')
  await alert('Type a number')
})

testInBothLocales('other fields stay live under the cursor, and only what was typed is sent', async (t, openTab) => {
  const server = await serveRoom(t)
  const [one, other] = [await openNode(openTab, server, 'r_wall_1'), await openNode(openTab, server, 'r_wall_1')]
  await one.field('end x').fill('7')
  await other.enter('end z', '-1')
  await one.reads('end z', '-1')
  assert.equal(await one.field('end x').inputValue(), '7')
  await one.page.keyboard.press('Enter')
  await other.reads('end x', '7')
  assert.deepEqual(nodeIn(server, 'r_wall_1').wall.end, { x: 7, z: -1 })

  // Here the other change comes while the edit is on its way.
  const overtake = (route) => {
    server.edit('s', [{ moveJunction: { wall: 'r_wall_1', end: 'END_END', to: { x: 7, z: -2 } } }])
    return route.continue()
  }
  await one.page.route('**/Apply', overtake, { times: 1 })
  await one.enter('end x', '8')
  await other.reads('end x', '8')
  assert.deepEqual(nodeIn(server, 'r_wall_1').wall.end, { x: 8, z: -2 })
})

testInBothLocales('a click or Ctrl+Z that follows typing works at once', async (t, openTab) => {
  const server = await serveRoom(t)
  server.edit('s', [DOOR])
  const { page, field, enter, press, reads, local } = await openNode(openTab, server, 'r_wall_1', 'door')
  const door = () => nodeIn(server, 'door').door
  await field('width').fill('1.1')
  await page.getByRole('button', { name: 'Open', exact: true }).click({ delay: 200 })
  await until(() => door().open === 1)
  assert.equal(door().width, 1.1)
  await press('Close')

  await enter('width', '1.3')
  await until(() => door().width === 1.3)
  await page.keyboard.press('Control+z')
  await reads('width', local(1.1))
  assert.equal(door().width, 1.1)
  await page.keyboard.press('Control+Shift+z')
  await reads('width', local(1.3))
  // What has only been typed is taken back first.
  await field('width').fill('1.5')
  await page.keyboard.press('Control+z')
  await reads('width', local(1.3))
  await field('width').blur()
  assert.equal(door().width, 1.3)
})

testInBothLocales('a click on a roof reaches its segment, whose fields have units and steps', async (t, openTab) => {
  const server = await serveRoom(t)
  const segment = (id, x, roofSegment) => ({
    create: { id, parent: 'roof', transform: { position: { x, z: 2 } }, roofSegment },
  })
  server.edit('s', [
    { create: { id: 'roof', parent: 'ground', transform: { position: { y: 2.5 } }, roof: {} } },
    segment('far', -40, { width: 1, depth: 1 }),
    segment('main', 3, { width: 6, depth: 4 }),
    segment('distant', 46, { width: 1, depth: 1 }),
  ])
  const { page, click, field, enter, reads, local, alert, press, frames } = await openNode(openTab, server, 'r_wall_3')
  await press('Fit')
  await frames()
  const { x, y, width, height } = await page.locator('canvas').boundingBox()
  await click({ x: x + 0.6 * width, y: y + 0.08 * height })
  await page.getByRole('heading', { name: 'main' }).waitFor()

  const unitOf = (name) => field(name).locator('+ small').textContent()
  assert.deepEqual(await Promise.all(['width', 'pitch', 'start angle', 'turn', 'position y'].map(unitOf)), [
    'm',
    '°',
    '°',
    '°',
    'm',
  ])
  assert.equal(await field('pitch').getAttribute('placeholder'), '40')
  const main = () => nodeIn(server, 'main')
  for (const [name, keys, text] of [
    ['pitch', ['ArrowUp', 'ArrowUp', 'Shift+ArrowDown'], '32'],
    ['width', ['ArrowUp'], local(6.05)],
    ['deck thickness', ['ArrowDown'], local(0.09)],
  ]) {
    for (const key of keys) await field(name).press(key)
    await reads(name, text)
  }
  await enter('turn', '90')
  await until(() => main().transform.rotation)
  assertNear(
    [main().roofSegment.pitch, main().transform.rotation.y, main().transform.rotation.w],
    [32 * DEGREE, Math.SQRT1_2, Math.SQRT1_2],
  )
  await enter('pitch', '100')
  await alert(/at most 85[.,]37\d*°/)
})

testInBothLocales('a message within a node is switched on, and then has fields of its own', async (t, openTab) => {
  const server = await serveRoom(t)
  const { page, field, enter } = await openNode(openTab, server, 'r_wall_1')
  const wall = () => nodeIn(server, 'r_wall_1')?.wall
  await field('skirting').click()
  await enter('skirting height', '8cm')
  await field('skirting side').selectOption('interior')
  await until(() => wall().skirting?.side)
  assert.deepEqual(wall().skirting, { side: 'SIDE_INTERIOR', height: 0.08 })
  await field('skirting').click()
  await until(() => !wall().skirting)
  await page.keyboard.press('Backspace')
  await page.keyboard.press('Control+z')
  await until(() => wall().skirting)
})
