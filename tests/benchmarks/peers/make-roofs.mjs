// Prints a Lintel scene with one large roof.
//   node make-roofs.mjs wings|chain|scattered|bays SIZE > roof.lintel.json
import { seededRandom } from './random.mjs'

const random = seededRandom(1)
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i))
const segment = (x, z, yaw, roofSegment) => ({
  transform: { position: { x, z }, rotation: { y: Math.sin(yaw / 2), w: Math.cos(yaw / 2) } },
  roofSegment,
})

const shapes = {
  /** One long gable, and wings square to it. */
  wings: (size) => [
    segment(0, 0, 0, { width: 6 * size, depth: 8 }),
    ...times(size - 1, (i) => segment(6 * i - 3 * size + 5, 4, Math.PI / 2, { width: 8, depth: 4 })),
  ],
  /** A row of hips, each of which crosses its neighbours. */
  chain: (size) =>
    times(size, (i) =>
      segment(4 * i, 2 * (i % 2), ((i % 2) * Math.PI) / 2, {
        form: 'FORM_HIP',
        width: 9 + random(),
        depth: 5 + random(),
      }),
    ),
  /** Segments of four forms at any angle, all within 30 by 30 m. */
  scattered: (size) =>
    times(size, () =>
      segment(30 * random(), 30 * random(), 3 * random(), {
        form: ['FORM_HIP', 'FORM_GABLE', 'FORM_MANSARD', 'FORM_DUTCH'][Math.floor(4 * random())],
        width: 8 + 4 * random(),
        depth: 5 + 2 * random(),
      }),
    ),
  /** One hip over an outline of about SIZE corners, with a bay every 8 m. */
  bays(size) {
    const bays = Math.floor((size - 2) / 4)
    const front = times(bays, (i) => [0, 4, 4, 8].map((x, k) => ({ x: 8 * i + x, z: k < 2 ? 0 : -2 }))).flat()
    return [{ roofSegment: { outline: { points: [...front, { x: 8 * bays, z: 10 }, { z: 10 }] } } }]
  },
}

const [shape, size] = process.argv.slice(2)
const segments = shapes[shape](Number(size)).map((node, i) => ({ id: `segment${i}`, parent: 'roof', ...node }))
console.log(JSON.stringify({ formatVersion: 1, nodes: [{ id: 'roof', roof: {} }, ...segments] }))
