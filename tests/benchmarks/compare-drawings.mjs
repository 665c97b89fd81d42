// Times drawings, pictures and prints beside IfcConvert and Chromium, and prints the ratios.
// Run it as `./dev bench drawings [--brief]`.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { measurer, median, Ratios, run, scratchFolder } from './ratios.mjs'

const [built, peers, cache, ifcConvert, option] = process.argv.slice(2)
const { chromium } = createRequire(`${process.env.LINTEL_NODE_MODULES}/`)('playwright-core')
const turns = option === '--brief' ? 1 : 5
const folder = scratchFolder(cache)
const measure = measurer(built)
const lintel = join(built, 'clients/cli/lintel')
const house = join(import.meta.dirname, '../../examples/house.lintel.json')

const build = (scene, name, ...flags) => measure(lintel, 'build', scene, ...flags, '-o', join(folder, name)).ms
build(house, 'house.ifc')

/** Returns IfcConvert's time for the plans and four elevations. By default it would draw only the spaces. */
function converted() {
  const [input, output] = ['house.ifc', 'converted.svg'].map((name) => join(folder, name))
  const flags = '--yes --no-progress --threads=2 --auto-elevation --svg-poly --svg-prefilter'.split(' ')
  const { ms } = measure(ifcConvert, input, output, ...flags, '--exclude', 'entities', 'IfcOpeningElement', 'IfcSpace')
  const elevations = readFileSync(output, 'utf8').split('data-name="Elevation ').slice(1)
  assert.equal(elevations.filter((each) => each.includes('<path')).length, 4)
  return ms
}

/** Returns the time to start a browser, open a session that is already built, and take a screenshot of it. */
async function screenshot(address) {
  const start = performance.now()
  const browser = await chromium.launch({
    executablePath: process.env.LINTEL_BROWSER,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--no-proxy-server'],
  })
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } })
  await page.goto(address)
  await page
    .locator('.status')
    .getByText(/^[1-9]\d* draw calls/)
    .waitFor()
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))
  await page.screenshot({ path: join(folder, 'screenshot.png') })
  const ms = performance.now() - start
  await browser.close()
  return ms
}

const [few, many] = [10, 100].map((houses) => {
  const path = join(folder, `street-${houses}.json`)
  writeFileSync(path, run(process.execPath, join(peers, 'make-street.mjs'), `--houses=${houses}`))
  return path
})
const OUTPUTS = {
  'an elevation': ['out.svg', '--view=south'],
  'the PDF set': ['out.pdf'],
  'a picture': ['out.png'],
  'a bill': ['out.bill.csv'],
  'a print': ['out.3mf'],
}

const server = spawn(lintel, ['serve', '--open', house, '--in-memory', '--listen=127.0.0.1:0', '--http=127.0.0.1:0'], {
  stdio: ['ignore', 'pipe', 'ignore'],
})
process.on('exit', () => server.kill())
const [origin] = /http:\/\/[^/\s]+/.exec(await once(server.stdout, 'data'))

// The sides take turns, so that a slow spell of the machine meets both.
const rounds = []
for (let turn = 0; turn < turns; turn++) {
  rounds.push({
    elevations: build(house, 'out.svg', ...['plans', 'north', 'east', 'south', 'west'].map((view) => `--view=${view}`)),
    converted: converted(),
    picture: build(house, 'out.png'),
    screenshot: await screenshot(`${origin}/?session=house`),
    ...Object.fromEntries(
      Object.entries(OUTPUTS).flatMap(([name, output]) => [
        [`few ${name}`, build(few, ...output)],
        [`many ${name}`, build(many, ...output)],
      ]),
    ),
  })
}
server.kill()

const of = (side) => median(rounds.map((each) => each[side]))
const ratios = new Ratios()
ratios.faster("The house's plans and four elevations, against IfcConvert's (ms)", of('elevations'), of('converted'), 10)
ratios.faster('Its picture, against a screenshot of the viewer (ms)', of('picture'), of('screenshot'), 1)
for (const name of Object.keys(OUTPUTS)) {
  ratios.within(`100 houses against 10: ${name} (ms)`, of(`many ${name}`), of(`few ${name}`), 15)
}
ratios.print()
