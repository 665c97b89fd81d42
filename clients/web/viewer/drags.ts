import { Plane, Vector3 } from 'three'
import type { MirrorNode } from '../src/index.js'
import type { Edits, Model } from './model.js'
import { distance, endsOf, type Point, Snapper, snapped, wallOf } from './plan_points.js'
import type { Stage } from './stage.js'

/** The edits that take the scene from how it was at the start of a drag to where the pointer is. */
export type Drag = (event: MouseEvent) => Edits | undefined

const ENDS = ['END_START', 'END_END'] as const

const moving = (wall: MirrorNode, end: 0 | 1, to: Point): Edits[number] => ({
  moveJunction: { wall: wall.id, end: ENDS[end], to },
})

export function dragCorner(stage: Stage, model: Model, node: MirrorNode, end: 0 | 1): Drag | undefined {
  const wall = wallOf(node)
  if (!wall || !node.parent) return undefined
  const snapper = new Snapper(stage, model, node.parent, endsOf(wall)[end])
  return (event) => {
    const to = snapper.snap(event)
    return to && [moving(node, end, to)]
  }
}

/** Square to itself. `grip` is in the group's frame. */
export function dragWall(stage: Stage, model: Model, node: MirrorNode, grip: Vector3): Drag | undefined {
  const wall = wallOf(node)
  if (!wall || !node.parent) return undefined
  const snapper = new Snapper(stage, model, node.parent)
  const from = grip.clone().applyMatrix4(stage.group.matrixOf(node.parent).invert())
  const [a, b] = endsOf(wall)
  const normal = { x: (a.z - b.z) / distance(a, b), z: (b.x - a.x) / distance(a, b) }
  // Moving one end, and then the other, would slide these along it.
  const contents = model.mirror.childrenOf(node).flatMap(({ id, authored }) => {
    const { x = 0, y = 0, z = 0 } = authored?.transform?.position ?? {}
    return authored?.disabled ? [] : { update: { node: { id, transform: { position: { x, y, z } } } } }
  })
  return (event) => {
    const to = snapper.under(event, from.y)
    if (!to) return undefined
    const shift = snapped((to.x - from.x) * normal.x + (to.z - from.z) * normal.z)
    const shifted = ({ x, z }: Point): Point => ({ x: x + shift * normal.x, z: z + shift * normal.z })
    return [moving(node, 0, shifted(a)), moving(node, 1, shifted(b)), ...contents]
  }
}

/** The position along a wall at which an opening of that width is nearest to `x`, and still within the wall. */
export function placeAlong(wall: MirrorNode, x: number, width: number): number {
  const fields = wallOf(wall)
  const length = fields ? distance(...endsOf(fields)) : 0
  return length < width ? length / 2 : Math.min(Math.max(snapped(x), width / 2), length - width / 2)
}

/** Along its wall. */
export function dragOpening(stage: Stage, model: Model, node: MirrorNode, grip: Vector3): Drag | undefined {
  const { parent: wall, authored } = node
  if (!wall || !wallOf(wall) || (authored?.kind.case !== 'door' && authored?.kind.case !== 'window')) return undefined
  const { width } = authored.kind.value
  const { x = 0, y = 0, z = 0 } = authored.transform?.position ?? {}
  const frame = stage.group.matrixOf(wall)
  const from = grip.clone().applyMatrix4(frame.clone().invert())
  const normal = model.choices.plan ? new Vector3(0, 1, 0) : new Vector3(0, 0, 1)
  const plane = new Plane().setFromNormalAndCoplanarPoint(normal, from)
  return (event) => {
    const to = stage.meet(event, frame, plane)
    if (!to) return undefined
    const position = { x: placeAlong(wall, x + to.x - from.x, width), y, z }
    return [{ update: { node: { id: node.id, transform: { position } } } }]
  }
}
