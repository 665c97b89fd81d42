// A roof is one mesh, but its fields are on its segments, so a click on it has to be traced to one of them.
import type { Vector3 } from 'three'
import { RoofSegment_Form as Form, type RoofSegment } from '../../src/gen/lintel/v1/roofs_pb.js'
import type { Mirror, MirrorNode } from '../../src/index.js'
import type { SceneGroup } from '../../src/three/index.js'
import { outlinesOf } from '../editing/outlines.js'
import { roofSegmentOf, thicknessOf } from '../model/nodes.js'
import { centrelineOf, depthIn, type Point, wallsOn, wallTopOf } from '../model/plan.js'

/** Returns how far a point is within a segment's walls, and how far it is from the eave that it drains to. */
function locate({ form, width, depth, outline }: RoofSegment, { x, z }: Vector3): { inside: number; run: number } {
  const [fromEnd, fromSide] = [width / 2 - Math.abs(x), depth / 2 - Math.abs(z)]
  const inCone = width / 2 - Math.hypot(x, z)
  const inside = outline
    ? depthIn(outline.points, { x, z })
    : form === Form.CONICAL
      ? inCone
      : Math.min(fromEnd, fromSide)
  const runs: Partial<Record<Form, number>> = {
    [Form.GABLE]: fromSide,
    [Form.GAMBREL]: fromSide,
    [Form.SHED]: depth / 2 - z,
    [Form.FLAT]: 0,
  }
  return { inside, run: outline ? inside : (runs[form] ?? inside) }
}

/** Returns how far a point is within the outside walls of a level. */
function depthInWalls(mirror: Mirror, level: MirrorNode, point: Point): number {
  const walls = wallsOn(mirror, level)
  const outlines = outlinesOf(walls.flatMap(centrelineOf), Math.max(0, ...walls.map(thicknessOf)))
  return Math.max(...outlines.map((outline) => depthIn(outline, point)))
}

/** Returns the highest of a roof's segments that cover a point of the group's frame, or else the nearest. */
export function segmentAt(group: SceneGroup, mirror: Mirror, roof: MirrorNode, point: Vector3): MirrorNode | undefined {
  const candidates = mirror.childrenOf(roof).flatMap((node) => {
    const segment = roofSegmentOf(node)
    if (!segment || node.authored?.disabled) return []
    const local = point.clone().applyMatrix4(group.matrixOf(node).invert())
    const level = segment.followsWalls ? roof.parent : undefined
    const depth = level && depthInWalls(mirror, level, local)
    const { inside, run } = depth === undefined ? locate(segment, local) : { inside: depth, run: depth }
    const gap = Math.max(-inside - segment.overhang - segment.wallThickness, 0)
    const eave = (level ? wallTopOf(mirror, level) : 0) + segment.wallHeight
    return { node, gap, height: eave + run * Math.tan(segment.pitch) - local.y }
  })
  return candidates.sort((a, b) => a.gap - b.gap || b.height - a.height)[0]?.node
}
