// Drives the viewer in headless Chromium.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { after, test } from 'node:test'
import { until } from '../cli/harness.mjs'

const { chromium } = createRequire(`${process.env.LINTEL_NODE_MODULES}/`)('playwright-core')

export const PHONE = { viewport: { width: 360, height: 640 } }

// The tests of one file share a browser, but no storage.
const browser = await chromium.launch({
  executablePath: process.env.LINTEL_BROWSER,
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--no-proxy-server'],
  env: { ...process.env, HOME: process.env.TEST_TMPDIR, LANG: 'C.UTF-8' },
})
after(() => browser.close())

/**
 * A test whose `body` gets a function that opens tabs. The test fails on any error that a tab logs, and on any request
 * to another host.
 */
export const browserTest = (name, body, locale = 'en-US') =>
  test(name, async (t) => {
    const errors = []
    try {
      await body(t, (server, path, options) => openTab(errors, server, path, { locale, ...options }))
      assert.deepEqual(errors, [])
    } finally {
      for (const context of browser.contexts()) await context.close()
    }
  })

/** The same test twice: where the decimal sign is a point, and where it is a comma. */
export function testInBothLocales(name, body) {
  for (const locale of ['en-US', 'de-DE']) browserTest(`${name} (${locale})`, body, locale)
}

async function openTab(errors, server, path, { prepare, ...options }) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 560 }, ...options })
  await prepare?.(page)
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
  const field = (name) => page.locator('.fields').getByLabel(name, { exact: true })
  return {
    page,
    errors,
    press,
    shows,
    frames,
    /** A number as the tab's locale writes it. */
    local: (number) => number.toLocaleString(options.locale, { useGrouping: false }),
    click: ({ x, y }, options) => page.mouse.click(x, y, options),
    alert: (text) => page.getByRole('alert').filter({ hasText: text }).waitFor(),
    /** Presses a button that asks for a file, and gives it one. */
    async chooseFile(button, file) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(button)])
      await chooser.setFiles(file)
    },
    /** Forgives what Chromium itself logs for each request that fails while the server is away. */
    forgiveOutage() {
      for (const text of errors.splice(0)) assert.match(text, /^Failed to load resource: net::ERR_/)
    },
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
    field,
    /** Types into a field, in place of what is there, and presses Enter. */
    async enter(name, text) {
      await field(name).fill(text)
      await field(name).press('Enter')
    },
    reads: (name, text) => until(async () => (await field(name).inputValue()) === text),
    /** Where the ends of the selected wall are on the screen. */
    async handles() {
      await page.locator('.handle').first().waitFor()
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
