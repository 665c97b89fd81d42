import { Box3 } from 'three'
import type { Mirror, MirrorNode } from '../../src/index.js'
import { boxOf } from '../../src/three/bake.js'
import { matrixOf } from '../../src/three/pose.js'
import { wallOf } from '../model/nodes.js'
import { distance, endsOf } from '../model/plan.js'

/** Heights in a level's frame, in metres. */
export interface Floor {
  /** Of the floor that people stand on, which may be far above the level itself. */
  elevation: number
  /** At which a plan cuts the level. */
  cut: number
}

/** What stands on a floor. Its weight is how much it matters that the plan shows it. */
interface Span {
  base: number
  top: number
  weight: number
}

const CUT_ABOVE_FLOOR = 1.25
/** If most walls are lower than the usual cut, the plan is cut this far below their top. */
const CUT_BELOW_TOP = 0.02

function boundsOf({ parts }: MirrorNode): Box3 {
  const bounds = new Box3()
  for (const { mesh, transform } of parts) bounds.union(boxOf(mesh).clone().applyMatrix4(matrixOf(transform)))
  return bounds
}

function spanOfWall(node: MirrorNode): Span | [] {
  const wall = wallOf(node)
  if (!wall || node.hidden || node.parts.length === 0) return []
  const base = node.position[1] ?? 0
  return { base, top: base + boundsOf(node).max.y, weight: distance(...endsOf(wall)) }
}

function spanOfSlab(node: MirrorNode): Span | [] {
  if (node.kind !== 'slab' || node.hidden || node.parts.length === 0) return []
  const { min, max } = boundsOf(node)
  return { base: max.y, top: Infinity, weight: (max.x - min.x) * (max.z - min.z) }
}

function total(spans: readonly Span[], counts: (span: Span) => boolean): number {
  return spans.reduce((sum, span) => (counts(span) ? sum + span.weight : sum), 0)
}

/** Returns the greatest height that half of the spans reach, by weight. */
function medianTopOf(spans: readonly Span[]): number {
  let rest = total(spans, () => true) / 2
  for (const { top, weight } of spans.toSorted((a, b) => b.top - a.top)) {
    rest -= weight
    if (rest <= 0) return top
  }
  return Infinity
}

/** Returns the floor above which a plan cuts the greatest length of wall, or else the top of the largest slab. */
export function floorOf(mirror: Mirror, level: MirrorNode): Floor {
  const nodes = mirror.childrenOf(level)
  const walls = nodes.flatMap(spanOfWall)
  const spans =
    walls.length > 0
      ? walls
      : nodes
          .flatMap(spanOfSlab)
          .sort((a, b) => b.weight - a.weight)
          .slice(0, 1)
  const bases = new Set(spans.map(({ base }) => Math.round(base * 100) / 100))
  const floors = [...bases].map((elevation) => {
    const standsHere = ({ base }: Span): boolean => Math.abs(base - elevation) < 0.01
    const cut = Math.min(elevation + CUT_ABOVE_FLOOR, medianTopOf(spans.filter(standsHere)) - CUT_BELOW_TOP)
    const shown = total(spans, ({ base, top }) => base < cut && cut < top)
    return { elevation, cut, shown, standing: total(spans, standsHere) }
  })
  floors.sort((a, b) => b.shown - a.shown || b.standing - a.standing)
  return floors[0] ?? { elevation: 0, cut: CUT_ABOVE_FLOOR }
}
