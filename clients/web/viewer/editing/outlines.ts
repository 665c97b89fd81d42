import { along, depthIn, distance, distanceTo, type Line, linesOf, type Point } from '../model/plan.js'

/** In metres. Points that are this close are one. */
const TOLERANCE = 0.002

/** Each point where lines end or cross, with the points that one line joins it to. */
type Graph = Map<Point, Set<Point>>

/** Lengthens each end that meets no other end, since a wall may stop at its neighbour's face. */
function lengthened(lines: readonly Line[], reach: number): Line[] {
  const ends = lines.flat()
  const isFree = (end: Point): boolean => ends.filter((other) => distance(other, end) <= TOLERANCE).length === 1
  return lines.map((line) => {
    const share = reach / distance(...line)
    return [isFree(line[0]) ? along(line, -share) : line[0], isFree(line[1]) ? along(line, 1 + share) : line[1]]
  })
}

function crossingOf(line: Line, [c, d]: Line): Point | [] {
  const sideOf = ({ x, z }: Point): number => (d.x - c.x) * (z - c.z) - (d.z - c.z) * (x - c.x)
  const [from, to] = [sideOf(line[0]), sideOf(line[1])]
  const point = along(line, from / (from - to))
  return from * to < 0 && distanceTo([c, d], point) <= TOLERANCE ? point : []
}

/** A line is split wherever another ends on it or crosses it. */
function graphOf(lines: readonly Line[]): Graph {
  const crossings = lines.flatMap((line, i) => lines.slice(0, i).flatMap((other) => crossingOf(line, other)))
  const points: Point[] = []
  for (const stop of [...lines.flat(), ...crossings]) {
    if (points.every((point) => distance(point, stop) > TOLERANCE)) points.push(stop)
  }
  const graph: Graph = new Map(points.map((point) => [point, new Set()]))
  for (const line of lines) {
    const stops = points.filter((point) => distanceTo(line, point) <= TOLERANCE)
    for (const [a, b] of linesOf(stops.sort((a, b) => distance(a, line[0]) - distance(b, line[0])))) {
      graph.get(a)?.add(b)
      graph.get(b)?.add(a)
    }
  }
  return graph
}

/** Walks round the outside of the lines that are joined to `first`, which must have the least x of their points. */
function walkAround(graph: Graph, first: Point): Point[] {
  const next = (from: Point, at: Point): Point => {
    const headingTo = ({ x, z }: Point): number => Math.atan2(z - at.z, x - at.x)
    const turn = (to: Point): number => (headingTo(to) - headingTo(from) + 2 * Math.PI) % (2 * Math.PI) || 2 * Math.PI
    return [...(graph.get(at) ?? [])].sort((a, b) => turn(a) - turn(b))[0] ?? at
  }
  const second = next({ x: first.x - 1, z: first.z }, first)
  const walk: Point[] = []
  let [from, at] = [first, second]
  do {
    walk.push(from)
    ;[from, at] = [at, next(from, at)]
  } while (from !== first || at !== second)
  return walk
}

/** Splits a closed walk into rings that pass no point twice. Lines that it goes along both ways fall away. */
function ringsOf(walk: readonly Point[]): Point[][] {
  const rings: Point[][] = []
  const path: Point[] = []
  for (const point of [...walk, ...walk.slice(0, 1)]) {
    if (path.includes(point)) rings.push(path.splice(path.indexOf(point)))
    path.push(point)
  }
  return rings.filter((ring) => ring.length >= 3)
}

const cornersOf = (ring: readonly Point[]): Point[] =>
  ring.filter(
    (point, i) => distanceTo([ring.at(i - 1) ?? point, ring[(i + 1) % ring.length] ?? point], point) > TOLERANCE,
  )

/** Returns the outline of each area that the lines enclose, whatever divides it. A gap of up to `reach` at the end of a line counts as closed. */
export function outlinesOf(lines: readonly Line[], reach: number): Point[][] {
  const graph = graphOf(
    lengthened(
      lines.filter((line) => distance(...line) > TOLERANCE),
      reach,
    ),
  )
  const outlines: Point[][] = []
  const walked = new Set<Point>()
  for (const point of [...graph.keys()].sort((a, b) => a.x - b.x)) {
    if (walked.has(point) || outlines.some((outline) => depthIn(outline, point) > -TOLERANCE)) continue
    const walk = walkAround(graph, point)
    for (const each of walk) walked.add(each)
    outlines.push(
      ...ringsOf(walk)
        .map(cornersOf)
        .filter((ring) => ring.length >= 3),
    )
  }
  return outlines
}
