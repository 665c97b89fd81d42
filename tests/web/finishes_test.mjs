// Textures and models, as the viewer draws them in a real browser.
import assert from 'node:assert/strict'
import { newFolder, until } from '../cli/harness.mjs'
import { writeAssets } from '../cli/models.mjs'
import { browserTest } from './browser.mjs'
import { quarteredKtx2, SIGNATURE } from './ktx2.mjs'
import { openPlan, serveRoom } from './room.mjs'

const KTX2 = Buffer.concat([SIGNATURE, Buffer.alloc(100)])

/** A PNG of four squares, in the order of reading. */
async function quartered(page, ...colors) {
  const address = await page.evaluate((colors) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 32 })
    const pen = canvas.getContext('2d')
    for (let i = 0; i < 4; i++) {
      pen.fillStyle = colors[i % colors.length]
      pen.fillRect(16 * (i % 2), 16 * (i >> 1), 16, 16)
    }
    return canvas.toDataURL()
  }, colors)
  return Buffer.from(address.split(',')[1], 'base64')
}

/** A square of 1 m that one image covers, with its top toward -Z. */
const tile = (id, material, x, z, y = 0.1) => ({
  create: {
    id,
    transform: { position: { x, y, z } },
    slots: { surface: material },
    mesh: {
      positions: [0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0],
      uvs: [0, 0, 0, 1, 1, 1, 1, 0],
      indices: [0, 1, 2, 0, 2, 3],
    },
  },
})

/** The channels that are strong in a colour, such as "rg" for yellow. */
const hueOf = (color) => [...'rgb'].filter((_, i) => color[i] > 0.6 * Math.max(...color)).join('')

browserTest('textures are drawn as glTF draws them, and each image is read once', async (t, openTab) => {
  const assets = newFolder()
  const server = await serveRoom(t, ['--in-memory', '--assets', assets])
  const { page, at, colorsAt, calls } = await openPlan(openTab, server)
  writeAssets(assets, {
    'quarters.png': await quartered(page, 'red', 'lime', 'blue', 'yellow'),
    'holes.png': await quartered(page, 'red', '#f006'),
    'slopes.png': await quartered(page, '#80dada', '#8025da'),
    'plastic.png': await quartered(page, '#008000'),
    'packed.ktx2': KTX2,
  })
  const quarters = { uri: '/quarters.png' }
  const holes = { uri: '/holes.png' }
  const materials = {
    replaced: { color: '#000000', texture: { ...quarters, replacesColor: true } },
    tinted: { color: '#00ff00', texture: quarters },
    repeated: { texture: { ...quarters, repeatU: 2 } },
    missing: { color: '#ff00ff', texture: { uri: '/missing.png', replacesColor: true } },
    packed: { color: '#00ffff', texture: { uri: '/packed.ktx2', replacesColor: true } },
    glowing: { color: '#000000', emissive: '#00ff00' },
    solid: { texture: holes },
    cut: { texture: holes, alphaCutoff: 0.5 },
    blended: { texture: holes, alphaBlends: true },
    bumpy: { color: '#808080', normalTexture: { uri: '/slopes.png' } },
    plastic: { color: '#808080', metalness: 1, roughness: 1, metalRoughnessTexture: { uri: '/plastic.png' } },
    grey: { color: '#808080' },
  }
  const names = Object.keys(materials)
  const cornerOf = (name) => [0.5 + (names.indexOf(name) % 5), 0.5 + Math.floor(names.indexOf(name) / 5)]
  server.edit('s', [
    { configure: { resources: { materials: { ...materials, blue: { color: '#0000ff' } } } } },
    ...names.flatMap((name) => [
      tile(name, name, ...cornerOf(name)),
      tile(`under_${name}`, 'blue', ...cornerOf(name), 0.05),
    ]),
  ])

  const expected = [
    ['replaced', 0.25, 0.25, 'r'],
    ['replaced', 0.75, 0.25, 'g'],
    ['replaced', 0.25, 0.75, 'b'],
    ['tinted', 0.75, 0.75, 'g'],
    ['repeated', 0.375, 0.25, 'g'],
    ['repeated', 0.625, 0.25, 'r'],
    ['missing', 0.5, 0.5, 'rb'],
    ['packed', 0.5, 0.5, 'gb'],
    ['glowing', 0.5, 0.5, 'g'],
    ['solid', 0.75, 0.5, 'r'],
    ['cut', 0.25, 0.5, 'r'],
    ['cut', 0.75, 0.5, 'b'],
    ['blended', 0.75, 0.5, 'rb'],
  ]
  const look = (spots) => colorsAt(spots.map(([name, u, v]) => at(cornerOf(name)[0] + u, cornerOf(name)[1] + v)))
  await until(async () => String((await look(expected)).map(hueOf)) === String(expected.map((spot) => spot[3])))
  // The sun is toward +Z, so a slope that faces up the image is turned away from it.
  await until(async () => {
    const spots = [
      ['bumpy', 0.25],
      ['bumpy', 0.75],
      ['plastic', 0.5],
      ['grey', 0.5],
    ]
    const [[away], [toward], [plastic], [grey]] = await look(spots.map((spot) => [...spot, 0.5]))
    return away + 20 < toward && Math.abs(plastic - grey) < 3
  })

  server.edit('s', [{ configure: { resources: { materials: { missing: materials.replaced } } } }])
  await until(async () => hueOf((await look([['missing', 0.25, 0.75]]))[0]) === 'b')
  assert.equal(calls('ReadImage'), 6)
  assert.equal(calls('ktx2_transcoder.wasm'), 0)
})

browserTest('KTX2 textures are drawn as PNGs are, by a transcoder that is fetched once', async (t, openTab) => {
  const assets = newFolder()
  const server = await serveRoom(t, ['--in-memory', '--assets', assets])
  const { page, at, colorsAt, calls, errors } = await openPlan(openTab, server)
  // Tones in the middle of the range show a wrong colour space.
  const colors = ['c04040', '40c040', '4040c0', 'c0c040']
  const [holes, slopes] = [
    ['ff0000', 'ff000066'],
    ['80dada', '8025da'],
  ]
  const png = (colors) => quartered(page, ...colors.map((color) => `#${color}`))
  const ktx2 = (colors, options) =>
    quarteredKtx2(
      colors.map((color) => [...Buffer.from(color, 'hex')]),
      options,
    )
  // The names differ, because the server would send a PNG in place of a KTX2 of the same name.
  writeAssets(assets, {
    'quarters.png': await png(colors),
    'holes.png': await png(holes),
    'slopes.png': await png(slopes),
    'basis_quarters.ktx2': ktx2(colors),
    'basis_zstd.ktx2': ktx2(colors, { zstd: true }),
    'basis_holes.ktx2': ktx2(holes),
    'basis_slopes.ktx2': ktx2(slopes),
    'basis_ragged.ktx2': ktx2(colors, { side: 30 }),
    // The header is sound, so this one gets as far as the transcoder.
    'basis_damaged.ktx2': ktx2(colors, { zstd: true }).fill(0xff, 268),
  })
  const replaced = (uri) => ({ color: '#ff00ff', texture: { uri, replacesColor: true } })
  const repeated = (uri) => ({ texture: { uri, repeatU: 3, repeatV: 3 } })
  const blended = (uri) => ({ texture: { uri }, alphaBlends: true })
  const bumpy = (uri) => ({ color: '#808080', normalTexture: { uri } })
  const pairs = [
    [{ color: '#ff00ff' }, replaced('/basis_damaged.ktx2')],
    [{ color: '#ff00ff' }, replaced('/basis_ragged.ktx2')],
    [replaced('/quarters.png'), replaced('/basis_quarters.ktx2')],
    [repeated('/quarters.png'), repeated('/basis_zstd.ktx2')],
    [blended('/holes.png'), blended('/basis_holes.ktx2')],
    [bumpy('/slopes.png'), bumpy('/basis_slopes.ktx2')],
  ]
  const materials = Object.fromEntries(pairs.flat().map((material, i) => [`m${i}`, material]))
  const cornerOf = (i) => [1 + (i % 4), 0.5 + Math.floor(i / 4)]
  assert.equal(calls('ktx2_transcoder.wasm') + calls('ktx2_worker.js'), 0)
  server.edit('s', [
    { configure: { resources: { materials } } },
    ...Object.keys(materials).map((name, i) => tile(name, name, ...cornerOf(i))),
  ])

  const look = (i) => [0.25, 0.75].flatMap((v) => [0.25, 0.75].map((u) => at(cornerOf(i)[0] + u, cornerOf(i)[1] + v)))
  await until(async () => {
    const seen = await colorsAt(pairs.flat().flatMap((_, i) => look(i)))
    const tileAt = (i) => seen.slice(4 * i, 4 * i + 4)
    const isAlike = (_, i) => {
      const [wanted, found] = [tileAt(2 * i).flat(), tileAt(2 * i + 1).flat()]
      return wanted.every((value, j) => Math.abs(value - found[j]) < 5)
    }
    const isTextured = (i) => String(tileAt(i)[0]) !== String(tileAt(i)[1])
    return String(tileAt(5).map(hueOf)) === 'r,g,b,rg' && [7, 9, 11].every(isTextured) && pairs.every(isAlike)
  })
  assert.deepEqual([calls('ktx2_transcoder.wasm'), calls('ktx2_worker.js'), calls('ReadImage')], [1, 1, 9])
  // The worker logs the damaged file.
  await until(() => errors.length > 0)
  for (const text of errors.splice(0)) assert.match(text, /KTX2Loader/)
})
