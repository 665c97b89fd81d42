// Parameters and bound fields in the viewer, in a real browser against the real server.
import assert from 'node:assert/strict'
import { until } from '../cli/harness.mjs'
import { browserTest, PHONE } from './browser.mjs'
import { nodeIn, serveRoom } from './room.mjs'

const bind = (id, bindings) => ({ update: { node: { id, bindings } } })

/** The room is `width` wide. Its first wall has no thickness left unless `trim` is under 0.3. */
async function serveParameters(t) {
  const server = await serveRoom(t)
  const parameters = {
    width: { value: 6, min: 4, max: 14, step: 0.1, unit: 'm' },
    trim: { value: 0.1, min: 0, max: 1, step: 0.05 },
    spare: { value: 30, unit: '°' },
    area: { expression: 'width * 4', unit: 'm²' },
  }
  const { error } = server.edit('s', [
    { configure: { resources: { parameters } } },
    bind('r_wall_1', { 'wall.end.x': 'width', 'wall.thickness': '0.3 - trim' }),
    bind('r_wall_2', { 'wall.start.x': 'width', 'wall.end.x': 'width' }),
    bind('r_wall_3', { 'wall.start.x': 'width' }),
    bind('r_floor', { 'slab.outline.points[1].x': 'width', 'slab.outline.points[2].x': 'width' }),
  ])
  assert.equal(error, undefined)
  return server
}

async function open(openTab, server, options) {
  const tab = await openTab(server, '/?session=s', options)
  await tab.isDrawn()
  const slider = (name) => tab.page.getByRole('slider', { name })
  const box = (name) => tab.page.getByLabel(`${name} as a number`)
  return {
    ...tab,
    slider,
    box,
    /** Waits until the session, the slider and its box all have the value. */
    isAt: (name, value) =>
      until(
        async () =>
          (await slider(name).inputValue()) === String(value) &&
          (await box(name).inputValue()) === String(value) &&
          server.saved('s').resources.parameters[name].value === value,
      ),
    /** Returns the place on the screen at that share of a slider's length. */
    async along(name, share) {
      await slider(name).scrollIntoViewIfNeeded()
      const { x, y, width, height } = await slider(name).boundingBox()
      return { x: x + share * width, y: y + height / 2 }
    },
  }
}

browserTest('a drag skips to its latest value, and is one step of undo', async (t, openTab) => {
  const server = await serveParameters(t)
  const { page, along, isAt, calls, press, box } = await open(openTab, server)
  const { promise: answering, resolve: answer } = Promise.withResolvers()
  await page.route('**/Apply', (route) => answering.then(() => route.continue()))
  const [from, to] = [await along('width', 0.22), await along('width', 1)]
  await page.mouse.move(from.x, from.y)
  await page.mouse.down()
  await page.mouse.move(to.x, to.y, { steps: 30 })
  await until(async () => (await box('width').inputValue()) === '14')
  assert.equal(calls('Apply'), 1)
  answer()
  await isAt('width', 14)
  await page.mouse.up()
  assert.deepEqual([calls('Apply'), nodeIn(server, 'r_wall_2').wall.end.x], [2, 14])
  await page.keyboard.press('Control+z')
  await isAt('width', 6)
  assert.ok(await page.getByRole('button', { name: 'Undo' }).isDisabled())
  await press('Redo')
  await isAt('width', 14)
})

browserTest('sliders take keys and typed values, and follow what others set', async (t, openTab) => {
  const server = await serveParameters(t)
  const { page, slider, box, isAt, press, select, alert } = await open(openTab, server)
  await select('r_wall_4')
  await slider('width').focus()
  // A key that is held repeats.
  for (let i = 0; i < 3; i++) await page.keyboard.down('ArrowRight')
  await page.keyboard.up('ArrowRight')
  await isAt('width', 6.3)
  await page.keyboard.press('Backspace')
  await press('Undo')
  await isAt('width', 6)
  assert.ok(nodeIn(server, 'r_wall_4'))

  await box('width').fill('20')
  await box('width').press('Enter')
  await alert('It must be at most 14 m.')
  await box('width').fill('750 cm')
  await box('width').press('Enter')
  await isAt('width', 7.5)

  server.edit('s', [{ setParameters: { values: { width: 9, spare: 100 } } }])
  await isAt('width', 9)
  await isAt('spare', 100)
  assert.equal(await page.getByLabel('area', { exact: true }).textContent(), '36 m²')
  assert.equal(await page.getByRole('slider').count(), 3)
})

browserTest('a refused value is explained, and the slider goes back', async (t, openTab) => {
  const server = await serveParameters(t)
  const { page, click, along, alert, isAt, slider } = await open(openTab, server)
  await click(await along('trim', 0.9))
  await alert(/r_wall_1.*0\.3 - trim/)
  await isAt('trim', 0.1)
  assert.ok(await page.getByRole('button', { name: 'Undo' }).isDisabled())
  await slider('trim').press('ArrowRight')
  await isAt('trim', 0.15)
  await page.getByRole('alert').waitFor({ state: 'detached' })
})

browserTest('a bound field shows its expression, and can be typed only once it is unbound', async (t, openTab) => {
  const server = await serveParameters(t)
  const { page, select, enter, alert } = await open(openTab, server)
  await select('r_wall_1')
  await page.getByText('x = width', { exact: true }).waitFor()
  await enter('thickness', '0.4')
  await alert(/wall\.thickness.*0\.3 - trim/)
  await page.getByTitle('Unbind wall.thickness').click()
  await page.getByText('= 0.3 - trim', { exact: true }).waitFor({ state: 'detached' })
  await enter('thickness', '0.4')
  await until(() => nodeIn(server, 'r_wall_1').wall.thickness === 0.4)
})

browserTest('on a phone, the sliders have a panel of their own', async (t, openTab) => {
  const server = await serveParameters(t)
  const { page, press, along, isAt } = await open(openTab, server, { ...PHONE, hasTouch: true })
  await press('Parameters')
  const { x, y } = await along('width', 0.5)
  await page.touchscreen.tap(x, y)
  await isAt('width', 9)
  await press('Undo')
  await isAt('width', 6)
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width)
})
