// Textures and models, as the viewer draws them in a real browser.
import assert from 'node:assert/strict'
import { newFolder, until } from '../cli/harness.mjs'
import { writeAssets } from '../cli/models.mjs'
import { browserTest } from './browser.mjs'
import { openPlan, serveRoom } from './room.mjs'

const KTX2 = Buffer.concat([Buffer.from('\xabKTX 20\xbb\r\n\x1a\n', 'latin1'), Buffer.alloc(100)])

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
})
