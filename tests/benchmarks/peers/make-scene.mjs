// Deterministic apartment building in Pascal scene JSON (loads in 0.8.0 and in 1.0 beta).
//   node make-scene.mjs --levels L --rooms R --seed S > scene.json        (R rooms on each level)
import { parseArgs } from 'node:util'
import { add, DOOR, nodes, WINDOW } from './graph.mjs'
import { seededRandom } from './random.mjs'

const flag = (value) => ({ type: 'string', default: value })
const { values } = parseArgs({ options: { levels: flag('1'), rooms: flag('20'), seed: flag('1') } })
const [levels, rooms, seed] = [values.levels, values.rooms, values.seed].map(Number)
if (![levels, rooms, seed].every(Number.isInteger) || levels < 1 || rooms < 1) {
  console.error('usage: node make-scene.mjs --levels L --rooms R --seed S   (integers; L, R >= 1)')
  process.exit(2)
}

const random = seededRandom(seed)
const mm = (x) => Math.round(x * 1000) / 1000
const between = (a, b) => a + (b - a) * random()
const pick = (list) => list[Math.floor(random() * list.length)]
const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1])

const FURNITURE = Object.entries({
  table: [1.4, 0.75, 0.8],
  chair: [0.5, 0.9, 0.5],
  cabinet: [1, 1.8, 0.5],
  sofa: [1.8, 0.8, 0.9],
}).map(([id, dimensions]) => ({
  id,
  category: 'furniture',
  name: id,
  thumbnail: '',
  src: `/items/bench-${id}/model.glb`,
  dimensions,
  offset: [0, 0, 0],
  rotation: [0, 0, 0],
  scale: [1, 1, 1],
}))

// The grid is the most nearly square rows x cols with exactly R cells; it is shared by all levels.
let rows = Math.floor(Math.sqrt(rooms))
while (rooms % rows) rows--
const cols = rooms / rows
const gridLines = (n) => {
  let at = 0
  return [
    0,
    ...Array.from({ length: n }, () => {
      at = mm(at + between(3.4, 5.2))
      return at
    }),
  ]
}
const xs = gridLines(cols)
const zs = gridLines(rows)

// One wall through `points` (collinear); each stretch between two points is the side of a room.
function addWall(level, points, exterior) {
  const start = points[0]
  const wall = add('wall', level, {
    children: [],
    start,
    end: points.at(-1),
    thickness: exterior ? 0.3 : pick([0.1, 0.1, 0.15, 0.2]),
    height: 2.75,
    frontSide: 'unknown',
    backSide: 'unknown',
  })
  for (let k = 1; k < points.length; k++) {
    const along = (t) => mm(distance(start, points[k - 1]) + t * distance(points[k - 1], points[k]))
    if (exterior) {
      for (const t of pick([[0.5], [0.28, 0.72]]))
        add('window', wall, { ...WINDOW, wallId: wall.id, position: [along(t), 1.55, 0], width: pick([0.9, 1, 1.2]) })
    } else if (random() < 0.8) {
      add('door', wall, {
        ...DOOR,
        wallId: wall.id,
        position: [along(between(0.3, 0.7)), 1.05, 0],
        width: pick([0.8, 0.9]),
      })
    }
  }
}

const building = add('building', null, { children: [], position: [0, 0, 0], rotation: [0, 0, 0] })
for (let index = 0; index < levels; index++) {
  const level = add('level', building, { children: [], level: index, height: 2.8 })
  // A quarter of the inner grid points are pushed off their lines, giving non-orthogonal walls.
  const grid = zs.map((z, j) =>
    xs.map((x, i) =>
      i > 0 && j > 0 && i < cols && j < rows && random() < 0.25
        ? [mm(x + between(-0.35, 0.35)), mm(z + between(-0.35, 0.35))]
        : [x, z],
    ),
  )
  // Along x, some walls run through a grid point (mid-wall T or X). Along z, walls end at every point.
  grid.forEach((line, j) => {
    for (let i = 0; i < cols; ) {
      const straight = i + 2 <= cols && line.slice(i, i + 3).every((p) => p[1] === zs[j])
      const span = straight && random() < 0.35 ? 2 : 1
      addWall(level, line.slice(i, i + span + 1), j === 0 || j === rows)
      i += span
    }
  })
  for (let i = 0; i <= cols; i++)
    for (let j = 0; j < rows; j++) addWall(level, [grid[j][i], grid[j + 1][i]], i === 0 || i === cols)
  for (let j = 0; j < rows; j++) {
    for (let i = 0; i < cols; i++) {
      const surface = {
        polygon: [grid[j][i], grid[j][i + 1], grid[j + 1][i + 1], grid[j + 1][i]],
        holes: [],
        holeMetadata: [],
        autoFromWalls: false,
      }
      add('slab', level, { ...surface, elevation: 0.05, thickness: 0.05, recessed: false })
      add('ceiling', level, { ...surface, children: [], height: 2.7 })
      for (let k = 0; k < 3; k++) {
        add('item', level, {
          children: [],
          position: [mm(between(xs[i] + 1.2, xs[i + 1] - 1.2)), 0, mm(between(zs[j] + 1.2, zs[j + 1] - 1.2))],
          rotation: [0, mm(between(0, 2 * Math.PI)), 0],
          scale: [1, 1, 1],
          asset: pick(FURNITURE),
        })
      }
    }
  }
}
console.log(JSON.stringify({ nodes, rootNodeIds: [building.id] }))
