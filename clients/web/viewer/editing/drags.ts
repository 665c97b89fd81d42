import { Plane, Vector3 } from 'three'
import type { MirrorNode } from '../../src/index.js'
import type { Edits } from '../model/history.js'
import type { Model } from '../model/model.js'
import { isDerived, openingOf, positionOf, wallOf } from '../model/nodes.js'
import { distance, endsOf, type Point } from '../model/plan.js'
import type { Stage } from '../picture/stage.js'
import { moveCorner, placeAlong } from './elements.js'
import { Snapper, snapped } from './snapper.js'

/** The edits that take the scene from how it was at the start of a drag to where the pointer is. */
export type Drag = (event: MouseEvent) => Edits | undefined

export function dragCorner(stage: Stage, model: Model, node: MirrorNode, end: 0 | 1): Drag | undefined {
  const wall = wallOf(node)
  if (!wall || !node.parent) return undefined
  const snapper = new Snapper(stage, model, node.parent, endsOf(wall)[end])
  return (event) => {
    const to = snapper.snap(event)
    return to && [moveCorner(node, end, to)]
  }
}

/** Moves a wall square to itself. `grip` is in the group's frame. */
export function dragWall(stage: Stage, model: Model, node: MirrorNode, grip: Vector3): Drag | undefined {
  const wall = wallOf(node)
  if (!wall || !node.parent) return undefined
  const snapper = new Snapper(stage, model, node.parent)
  const from = grip.clone().applyMatrix4(snapper.frame.clone().invert())
  const [a, b] = endsOf(wall)
  const normal = { x: (a.z - b.z) / distance(a, b), z: (b.x - a.x) / distance(a, b) }
  // Moving one end, and then the other, slides the wall's doors and windows along it. These put them back.
  const contents = model.mirror
    .childrenOf(node)
    .filter((child) => !isDerived(child) && !child.authored?.disabled)
    .map((child) => ({ update: { node: { id: child.id, transform: { position: positionOf(child) } } } }))
  return (event) => {
    const to = snapper.under(event, from.y)
    if (!to) return undefined
    const shift = snapped((to.x - from.x) * normal.x + (to.z - from.z) * normal.z)
    const shifted = ({ x, z }: Point): Point => ({ x: x + shift * normal.x, z: z + shift * normal.z })
    return [moveCorner(node, 0, shifted(a)), moveCorner(node, 1, shifted(b)), ...contents]
  }
}

/** Slides a door or a window along its wall. */
export function dragOpening(stage: Stage, model: Model, node: MirrorNode, grip: Vector3): Drag | undefined {
  const [wall, opening] = [node.parent, openingOf(node)]
  if (!wall || !wallOf(wall) || !opening) return undefined
  const { x, y, z } = positionOf(node)
  const frame = stage.group.matrixOf(wall)
  const from = grip.clone().applyMatrix4(frame.clone().invert())
  const normal = model.shows.plan.value ? new Vector3(0, 1, 0) : new Vector3(0, 0, 1)
  const plane = new Plane().setFromNormalAndCoplanarPoint(normal, from)
  return (event) => {
    const to = stage.screen.meet(event, frame, plane)
    if (!to) return undefined
    const position = { x: placeAlong(wall, x + to.x - from.x, opening.width, opening.anchor), y, z }
    return [{ update: { node: { id: node.id, transform: { position } } } }]
  }
}
