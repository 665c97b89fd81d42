// Geometry in the plan of a level.

import type { Wall } from '../../src/gen/lintel/v1/elements_pb.js'
import type { Point as WirePoint } from '../../src/gen/lintel/v1/geometry_pb.js'
import type { Mirror, MirrorNode } from '../../src/index.js'
import { storeyHeightOf, wallOf } from './nodes.js'

export interface Point {
  x: number
  z: number
}
export type Line = [Point, Point]

const pointOf = (point?: WirePoint): Point => ({ x: point?.x ?? 0, z: point?.z ?? 0 })

export const endsOf = ({ start, end }: Wall): Line => [pointOf(start), pointOf(end)]

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.z - b.z)

/** Returns the point at that share of the way along a line. */
export const along = ([a, b]: Line, share: number): Point => ({
  x: a.x + share * (b.x - a.x),
  z: a.z + share * (b.z - a.z),
})

export function nearestOn([a, b]: Line, point: Point): Point {
  const share = ((point.x - a.x) * (b.x - a.x) + (point.z - a.z) * (b.z - a.z)) / distance(a, b) ** 2
  return along([a, b], Math.min(Math.max(share || 0, 0), 1))
}

export const distanceTo = (line: Line, point: Point): number => distance(nearestOn(line, point), point)

/** Returns the lines between the points of a path, in order. */
export const linesOf = (path: readonly Point[]): Line[] => path.slice(1).map((end, i) => [path[i] ?? end, end])

export const edgesOf = (ring: readonly Point[]): Line[] => linesOf([...ring, ...ring.slice(0, 1)])

/** Returns how far a point is inside a ring. The result is negative outside. */
export function depthIn(ring: readonly Point[], point: Point): number {
  const edges = edgesOf(ring)
  const crossed = edges.filter(
    ([a, b]) => a.z > point.z !== b.z > point.z && point.x < along([a, b], (point.z - a.z) / (b.z - a.z)).x,
  )
  return (crossed.length % 2 === 1 ? 1 : -1) * Math.min(...edges.map((edge) => distanceTo(edge, point)))
}

/** Returns a wall's centreline: one line, or the facets of its arc. */
export function centrelineOf(wall: Wall): Line[] {
  const facets = 8
  const [a, b] = endsOf(wall)
  const chord = distance(a, b)
  if (wall.bulge === 0 || chord === 0) return [[a, b]]
  const half = 2 * Math.atan(Math.max(-1, Math.min((2 * wall.bulge) / chord, 1)))
  const inner = Array.from({ length: facets - 1 }, (_, i) => {
    const angle = half * ((2 * (i + 1)) / facets - 1)
    const { x, z } = along([a, b], (1 + Math.sin(angle) / Math.sin(half)) / 2)
    const behind = (Math.cos(angle) - Math.cos(half)) / (2 * Math.sin(half))
    return { x: x + behind * (b.z - a.z), z: z - behind * (b.x - a.x) }
  })
  return linesOf([a, ...inner, b])
}

/** Returns the level's walls, without the disabled ones. */
export const wallsOn = (mirror: Mirror, level?: MirrorNode): Wall[] =>
  level ? mirror.childrenOf(level).flatMap((node) => (node.authored?.disabled ? [] : (wallOf(node) ?? []))) : []

/** Returns the height in its level of the top of the highest wall, or of the storey if it has no walls. */
export function wallTopOf(mirror: Mirror, level: MirrorNode): number {
  const tops = mirror.childrenOf(level).flatMap((node) => {
    const wall = wallOf(node)
    if (!wall || node.authored?.disabled) return []
    return wall.height > 0 ? Math.max(node.position[1] ?? 0, 0) + wall.height : (storeyHeightOf(level) ?? 0)
  })
  return tops.length > 0 ? Math.max(...tops) : (storeyHeightOf(level) ?? 0)
}
