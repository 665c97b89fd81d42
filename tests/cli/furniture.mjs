// Furniture as trees of nodes for `writeGlb`, and images to cover it with. Each piece stands on its origin and faces +Z.
import { crc32, deflateSync } from 'node:zlib'

/** A square PNG, from the red, green and blue of each pixel. */
export function png(colorAt, size = 64) {
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse()
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data])
    return [word(data.length), body, word(crc32(body))]
  }
  const range = [...Array(size).keys()]
  const rows = range.flatMap((y) => [0, ...range.flatMap((x) => colorAt(x, y))])
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    ...chunk('IHDR', Buffer.concat([word(size), word(size), Buffer.of(8, 2, 0, 0, 0)])),
    ...chunk('IDAT', deflateSync(Buffer.from(rows))),
    ...chunk('IEND', Buffer.alloc(0)),
  ])
}

const isJoint = (x, y, length) => y % 16 === 0 || (x + (y >> 4) * (length / 2)) % length === 0
export const BRICKS = png((x, y) => (isJoint(x, y, 32) ? [214, 208, 196] : [164, 82, 58]))
export const PLANKS = png((x, y) => (isJoint(x, y, 64) ? [96, 66, 38] : [190 - (y >> 4) * 7, 146 - (y >> 4) * 7, 96]))
/** A sun at the top left, over grass: it shows a texture that is flipped or mirrored. */
export const LANDSCAPE = png((x, y) => {
  if (Math.hypot(x - 16, y - 16) < 9) return [250, 210, 40]
  return y > 42 ? [60, 140, 60] : [120, 180, 240]
})

/** A convex, anticlockwise outline in XY, extruded evenly about Z = 0. An image covers its front once. */
function prism(outline, depth) {
  const shape = { POSITION: [], NORMAL: [], TEXCOORD_0: [], indices: [] }
  const [width, height] = [0, 1].map((axis) => 2 * Math.max(...outline.map((point) => point[axis])))
  function addFace(points, normal) {
    const first = shape.POSITION.length
    for (const [i, [x, y, z]] of points.entries()) {
      shape.POSITION.push([x, y, z])
      shape.NORMAL.push(normal)
      shape.TEXCOORD_0.push([0.5 + x / width, 0.5 - y / height])
      if (i >= 2) shape.indices.push(first, first + i - 1, first + i)
    }
  }
  const [front, back] = [depth / 2, -depth / 2].map((z) => outline.map((point) => [...point, z]))
  addFace(front, [0, 0, 1])
  addFace(back.toReversed(), [0, 0, -1])
  for (const [i, [x, y]] of outline.entries()) {
    const next = (i + 1) % outline.length
    const [dx, dy] = [outline[next][0] - x, outline[next][1] - y]
    addFace([front[i], back[i], back[next], front[next]], [dy / Math.hypot(dx, dy), -dx / Math.hypot(dx, dy), 0])
  }
  return shape
}

/** With its corners `radius` from the origin, and one of them on +X. */
const polygon = (sides, radius) =>
  Array.from({ length: sides }, (_, i) => [Math.cos, Math.sin].map((f) => radius * f((2 * Math.PI * i) / sides)))

export function box(material, [width, height, depth], translation = [0, height / 2, 0]) {
  const [x, y] = [width / 2, height / 2]
  return {
    material,
    translation,
    shape: prism(
      [
        [-x, -y],
        [x, -y],
        [x, y],
        [-x, y],
      ],
      depth,
    ),
  }
}

const turn = (axis, angle) => [0, 0, 0, Math.cos(angle / 2)].with('xyz'.indexOf(axis), Math.sin(angle / 2))
const withMirrorImage = (node) => [node, { scale: [-1, 1, 1], children: [node] }]
const legs = (material, height, x, z) =>
  [z, -z].flatMap((at) => withMirrorImage(box(material, [0.05, height, 0.05], [x, height / 2, at])))

const WOOD = { name: 'wood', color: [0.3, 0.15, 0.06] }

/** 0.45 by 0.9 by 0.45, with the slots `seat` and `frame`. Its back is within nodes that move, turn and scale it. */
export function chair() {
  const frame = { ...WOOD, name: 'Slot_Frame.001' }
  const seat = { name: 'slot_seat', color: [0.6, 0.08, 0.06] }
  const back = { rotation: turn('y', Math.PI / 2), scale: [0.5, 1, 2], children: [box(frame, [0.1, 0.45, 0.225])] }
  return {
    children: [
      ...legs(frame, 0.4, 0.2, 0.2),
      box(seat, [0.45, 0.05, 0.45], [0, 0.425, 0]),
      { translation: [0, 0.45, -0.2], children: [back] },
    ],
  }
}

/** 1.6 by 0.75 by 0.9. */
export const table = () => ({ children: [...legs(WOOD, 0.7, 0.72, 0.37), box(WOOD, [1.6, 0.05, 0.9], [0, 0.725, 0])] })

/** 2 by 0.8 by 0.9. */
export function sofa() {
  const cloth = { name: 'cloth', color: [0.05, 0.14, 0.3] }
  const cushion = { name: 'slot_cushions', color: [0.15, 0.3, 0.5] }
  return {
    children: [
      box(cloth, [1.6, 0.3, 0.7], [0, 0.15, 0.1]),
      box(cloth, [1.6, 0.8, 0.2], [0, 0.4, -0.35]),
      ...withMirrorImage(box(cloth, [0.2, 0.6, 0.9], [0.9, 0.3, 0])),
      ...withMirrorImage(box(cushion, [0.76, 0.14, 0.68], [0.4, 0.37, 0.1])),
    ],
  }
}

/** 1 by 0.8 by 0.04. */
export const picture = (image = LANDSCAPE) => ({
  children: [
    box(WOOD, [1, 0.8, 0.03], [0, 0.4, -0.005]),
    box({ name: 'canvas', image }, [0.9, 0.7, 0.01], [0, 0.4, 0.015]),
  ],
})

/** A window of 1 by 1 by 0.3, whose `cutout` is an octagon of radius 0.45, far deeper than the rest. */
export function porthole() {
  const brass = { name: 'brass', color: [0.7, 0.5, 0.12] }
  const rim = Array.from({ length: 8 }, (_, i) => ({
    rotation: turn('z', ((i + 0.5) * Math.PI) / 4),
    children: [box(brass, [0.06, 0.38, 0.3], [0.43, 0, 0])],
  }))
  return { translation: [0, 0.5, 0], children: [...rim, { name: 'cutout', shape: prism(polygon(8, 0.45), 2) }] }
}

/** A model whose cutout is an L: a square of 0.8 m, less its upper right quarter. */
export function cornerWindow() {
  // A prism's ends are fans from its first and its last corner, so both must see the whole L.
  const outline = [
    [0, -0.4],
    [0.4, -0.4],
    [0.4, 0],
    [0, 0],
    [0, 0.4],
    [-0.4, 0.4],
    [-0.4, -0.4],
  ]
  return {
    translation: [0, 0.5, 0],
    children: [
      box({ name: 'sill', color: [1, 1, 1] }, [0.8, 0.02, 0.3], [0, -0.4, 0]),
      { name: 'cutout', shape: prism(outline, 2) },
    ],
  }
}
