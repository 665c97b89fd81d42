// The edits that add, move and delete single building elements.
import { create } from '@bufbuild/protobuf'
import { randomId } from '../../src/connection.js'
import { Anchor, DoorSchema, WindowSchema } from '../../src/gen/lintel/v1/openings_pb.js'
import { type Edit, type EditJson, Edits, type MirrorNode } from '../../src/index.js'
import type { Model } from '../model/model.js'
import { isDerived, ownerOf, storeyHeightOf, wallOf } from '../model/nodes.js'
import { distance, endsOf, type Line, type Point } from '../model/plan.js'
import { snapped } from './snapper.js'

// These are in metres.
const WALL_THICKNESS = 0.15
const SILL_HEIGHT = 0.8
const HIGHEST_RISER = 0.19
const SHORTEST_TREAD = 0.22

/** Returns an id such as "wall_3fa85f64". */
export const newId = (kind: string): string => `${kind}_${randomId().slice(0, 8)}`

export const moveCorner = (wall: MirrorNode, end: 0 | 1, to: Point): EditJson => ({
  moveJunction: { wall: wall.id, end: end === 0 ? 'END_START' : 'END_END', to },
})

/**
 * Returns the position along a wall at which an opening of that width is nearest to `x`, and still within the wall. Both
 * are measured from `anchor`.
 */
export function placeAlong(wall: MirrorNode, x: number, width: number, anchor = Anchor.START): number {
  const fields = wallOf(wall)
  const length = fields ? distance(...endsOf(fields)) : 0
  const start = anchor === Anchor.END ? -length : anchor === Anchor.MIDDLE ? -length / 2 : 0
  if (length < width) return start + length / 2
  return Math.min(Math.max(snapped(x), start + width / 2), start + length - width / 2)
}

export const newWall = (id: string, level: MirrorNode, [start, end]: Line): EditJson[] => [
  { insertWall: { id, parent: level.id, wall: { start, end, thickness: WALL_THICKNESS } } },
]

/** `x` is the distance from the wall's start. */
export function newOpening(id: string, wall: MirrorNode, kind: 'door' | 'window', x: number): EditJson[] {
  const { width, height } = kind === 'door' ? create(DoorSchema) : create(WindowSchema)
  const position = { x: placeAlong(wall, x, width), y: height / 2 + (kind === 'door' ? 0 : SILL_HEIGHT) }
  return [{ create: { id, parent: wall.id, transform: { position }, [kind]: {} } }]
}

/** The column reaches from a floor at that elevation to the next level. */
export function newColumn(id: string, level: MirrorNode, position: Point, floorElevation: number): EditJson[] {
  const height = (storeyHeightOf(level) ?? 0) - floorElevation
  return [{ create: { id, parent: level.id, transform: { position }, column: height > 0 ? { height } : {} } }]
}

/** The stair is one flight along the line, up to the next floor, in which it makes its well. It is longer than the line if its treads need that. */
export function newStair(id: string, level: MirrorNode, [foot, head]: Line): (Edit | EditJson)[] {
  const yaw = Math.atan2(head.x - foot.x, head.z - foot.z)
  const steps = Math.ceil((storeyHeightOf(level) ?? 0) / HIGHEST_RISER)
  const going = Math.max(distance(foot, head) / steps, SHORTEST_TREAD)
  return [...new Edits().stair(id, level.id, foot, { yaw, steps, going, railing: 'RAILING_BOTH' })]
}

/** Deletes the selected node. A roof or a stair goes with its only segment. */
export async function deleteSelected(model: Model): Promise<void> {
  const node = model.selected
  if (!node || isDerived(node)) return
  const owner = ownerOf(node)
  const { id } = model.mirror.childrenOf(owner).length === 1 ? owner : node
  // With nothing selected, a second press cannot ask for the same again.
  model.select()
  await model.history.edit([{ delete: { id } }])
}
