// A roof is one mesh, but its fields are on its segments, so a click on it has to be traced to one of them.
import type { Vector3 } from 'three'
import { RoofSegment_Form as Form, type RoofSegment } from '../../src/gen/lintel/v1/roofs_pb.js'
import type { MirrorNode } from '../../src/index.js'
import type { SceneGroup } from '../../src/three/index.js'
import { depthIn } from '../model/plan.js'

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

/** Returns the highest of the segments that cover a point of the group's frame, or else the nearest. */
export function segmentAt(group: SceneGroup, segments: readonly MirrorNode[], point: Vector3): MirrorNode | undefined {
  const candidates = segments.flatMap((node) => {
    if (node.authored?.kind.case !== 'roofSegment' || node.authored.disabled) return []
    const segment = node.authored.kind.value
    const local = point.clone().applyMatrix4(group.matrixOf(node).invert())
    const { inside, run } = locate(segment, local)
    const gap = Math.max(-inside - segment.overhang - segment.wallThickness, 0)
    return { node, gap, height: segment.wallHeight + run * Math.tan(segment.pitch) - local.y }
  })
  return candidates.sort((a, b) => a.gap - b.gap || b.height - a.height)[0]?.node
}
