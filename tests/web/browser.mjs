// Drives the viewer in headless Chromium.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { test } from 'node:test'

const { chromium } = createRequire(`${process.env.LINTEL_NODE_MODULES}/`)('playwright-core')

/**
 * A test with a browser of its own. `body` gets a function that opens tabs. The test fails on any error that a tab logs,
 * and on any request to another host.
 */
export const browserTest = (name, body) =>
  test(name, async (t) => {
    const browser = await chromium.launch({
      executablePath: process.env.LINTEL_BROWSER,
      args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--no-proxy-server'],
      env: { ...process.env, HOME: process.env.TEST_TMPDIR },
    })
    t.after(() => browser.close())
    const errors = []
    await body(t, (...args) => openTab(browser, errors, ...args))
    assert.deepEqual(errors, [])
  })

async function openTab(browser, errors, server, path, viewport = { width: 1000, height: 560 }) {
  const page = await browser.newPage({ viewport })
  page.setDefaultTimeout(90_000)
  page.on('pageerror', (error) => errors.push(error.stack))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  page.on('request', (request) => new URL(request.url()).origin !== server.web && errors.push(request.url()))
  const requests = []
  page.on('request', (request) => requests.push(request.url()))
  await page.goto(server.web + path)
  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  const frames = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))
  const shows = (text) => page.locator('.status').getByText(text, { exact: true }).waitFor()
  return {
    page,
    errors,
    press,
    shows,
    frames,
    /** How often the tab has called a method. */
    calls: (method) => requests.filter((url) => url.endsWith(`/${method}`)).length,
    /** The red, green and blue of some places on the screen. */
    async colorsAt(points) {
      const read = async ([base64, points]) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt())]))
        const pen = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true })
        pen.drawImage(image, 0, 0)
        return points.map(({ x, y }) => [...pen.getImageData(x, y, 1, 1).data.slice(0, 3)])
      }
      return page.evaluate(read, [(await page.screenshot()).toString('base64'), points])
    },
    async isDrawn() {
      await page
        .locator('.status')
        .getByText(/^[1-9]\d* draw calls/)
        .waitFor()
    },
    select: (id) => page.locator('.tree').getByTitle(id, { exact: true }).click(),
    field: (name) =>
      page
        .locator('.field')
        .filter({ has: page.getByText(name, { exact: true }) })
        .locator('input'),
    /** Where the ends of the selected wall are on the screen. */
    async handles() {
      await frames()
      const boxes = await Promise.all((await page.locator('.handle').all()).map((handle) => handle.boundingBox()))
      return boxes.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))
    },
    async drag(from, to) {
      await page.mouse.move(from.x, from.y)
      await page.mouse.down()
      await page.mouse.move(to.x, to.y, { steps: 4 })
      await page.mouse.up()
    },
  }
}
