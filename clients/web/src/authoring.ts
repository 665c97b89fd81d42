// Turns the options of `Edits` into nodes.
import type { StairJson, StairSegmentJson } from './gen/lintel/v1/circulation_pb.js'
import type { PointJson } from './gen/lintel/v1/geometry_pb.js'
import type { RoofSegmentJson } from './gen/lintel/v1/roofs_pb.js'
import type { NodeJson } from './gen/lintel/v1/scene_pb.js'

export interface Yaw {
  /** A rotation about Y in radians, in place of `transform.rotation`. A quarter turn takes +Z to +X. */
  yaw?: number
}

/** The fields that a node of any kind may have, which a helper takes together with those of its kind. */
export type NodeOptions = Pick<NodeJson, 'name' | 'slots' | 'bindings' | 'hidden' | 'disabled'> & Yaw

/** A roof follows its level's outside walls, unless it has an outline. */
export type RoofOptions = Omit<NodeOptions, 'yaw'> &
  Omit<RoofSegmentJson, 'outline' | 'followsWalls' | 'form' | 'width' | 'depth' | 'trim'> &
  (
    | {
        /** The ids of the walls that rise as gables. */
        gables?: readonly string[]
        outline?: undefined
        elevation?: undefined
      }
    | {
        /** The indices of the edges that are gables. Edge i runs from point i to the next. */
        gables?: readonly number[]
        outline: readonly PointJson[]
        /** The height of the roof's foot in its level. */
        elevation: number
      }
  )

export interface StairOptions
  extends NodeOptions,
    Pick<StairJson, 'deckSlab' | 'support' | 'railing' | 'railingHeight'>,
    Pick<StairSegmentJson, 'filled' | 'thickness'> {
  shape?: 'straight' | 'L' | 'U'
  /** The way that one turns while climbing, by default left. */
  turn?: 'left' | 'right'
  /** A total, by default 16, or a number for each flight. */
  steps?: number | readonly number[]
  /** The depth of a tread, by default 0.27. */
  going?: number
  width?: number
  /** The height to climb, in place of that of the next floor. */
  rise?: number
  /** With null, the stair cuts no well. */
  well?: StairJson['well'] | null
}

const LANDING_COUNTS = { straight: 0, L: 1, U: 2 }

/** Returns the fields without those that are undefined, which Protobuf's JSON does not allow. */
const defined = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T

/** Returns the node with its `yaw` as a rotation. */
export function withRotation({ yaw, ...node }: NodeJson & Yaw): NodeJson {
  if (yaw === undefined) return node
  if (node.transform?.rotation) throw new TypeError(`${node.id}: give either yaw or transform.rotation`)
  return { ...node, transform: { ...node.transform, rotation: { y: Math.sin(yaw / 2), w: Math.cos(yaw / 2) } } }
}

/** Makes a node of one kind. Options that are not `NodeOptions` go into the kind's own message. */
export function nodeOfKind<Options extends object>(
  kind: keyof NodeJson,
  place: Pick<NodeJson, 'id' | 'parent' | 'transform'>,
  { name, slots, bindings, hidden, disabled, yaw, ...own }: NodeOptions & Options,
): NodeJson {
  return withRotation(defined({ ...place, name, slots, bindings, hidden, disabled, yaw, [kind]: defined(own) }))
}

/** Makes a roof and its segment. */
export function roofNodes(id: string, level: string, options: RoofOptions): NodeJson[] {
  const { name, slots, hidden, disabled, gables = [], edges = [], outline, elevation, ...fields } = options
  if (!outline !== (elevation === undefined)) throw new TypeError(`${id}: give outline and elevation together`)
  const transform = outline && { position: { y: elevation } }
  const gableEdges = gables.map((edge) => ({ [outline ? 'index' : 'wall']: edge, gable: true }))
  const shape = outline ? { outline: { points: [...outline] } } : { followsWalls: true }
  const segment = { ...fields, ...shape, edges: [...gableEdges, ...edges] }
  return [
    nodeOfKind('roof', { id, parent: level, transform }, { name, slots, hidden, disabled }),
    nodeOfKind('roofSegment', { id: `${id}_segment`, parent: id }, segment),
  ]
}

/** Returns each flight's steps. The lower flight gets the odd one of a total. */
function stepCountsOf(id: string, shape: string, steps: number | readonly number[]): readonly number[] {
  const flights = shape === 'straight' ? 1 : 2
  const counts = typeof steps !== 'number' ? steps : flights === 1 ? [steps] : [steps - (steps >> 1), steps >> 1]
  if (counts.length === flights && counts.every((count) => count >= 1)) return counts
  throw new RangeError(
    `${id}: steps cannot be ${steps}; the shape ${shape} needs ${flights} flight(s) of at least one step`,
  )
}

/** Makes a stair and its segments. */
export function stairNodes(id: string, level: string, position: PointJson, options: StairOptions): NodeJson[] {
  const { shape = 'straight', turn = 'left', steps = 16, going = 0.27, ...fields } = options
  const { width, filled, thickness, well = {}, ...stair } = fields
  if (!Object.hasOwn(LANDING_COUNTS, shape)) throw new RangeError(`${id}: shape must be straight, L or U, not ${shape}`)
  if (turn !== 'left' && turn !== 'right') throw new RangeError(`${id}: turn must be left or right, not ${turn}`)
  const counts = stepCountsOf(id, shape, steps)
  const total = counts.reduce((sum, count) => sum + count)
  const side = turn === 'left' ? 'ATTACHMENT_LEFT' : 'ATTACHMENT_RIGHT'
  const segment = (name: string, index: number, own: StairSegmentJson): NodeJson =>
    nodeOfKind(
      'stairSegment',
      { id: `${id}_${name}_${index + 1}`, parent: id },
      { width, filled, thickness, attachment: index > 0 ? side : undefined, ...own },
    )
  const flights = counts.map((stepCount, i) =>
    segment('flight', i, {
      stepCount,
      length: stepCount * going,
      height: stair.rise && (stair.rise * stepCount) / total,
    }),
  )
  // Each landing is a square, after which the stair turns by a right angle.
  const landings = Array.from({ length: LANDING_COUNTS[shape] }, (_, i) =>
    segment('landing', i, { landing: true, length: width ?? 1 }),
  )
  return [
    nodeOfKind('stair', { id, parent: level, transform: { position } }, { ...stair, well: well ?? undefined }),
    ...flights.toSpliced(1, 0, ...landings),
  ]
}
