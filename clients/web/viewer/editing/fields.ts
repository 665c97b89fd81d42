// Turns the change of one field into edits, with whatever must move along for the building to stay whole.
import { create, type DescField, type JsonObject, type JsonValue, toJson } from '@bufbuild/protobuf'
import { TransformSchema } from '../../src/gen/lintel/v1/geometry_pb.js'
import type { MotionJson } from '../../src/gen/lintel/v1/motion_pb.js'
import { type Node, NodeSchema } from '../../src/gen/lintel/v1/scene_pb.js'
import type { EditJson, Mirror, MirrorNode } from '../../src/index.js'
import { isBound } from '../model/bindings.js'
import { isDerived, openingOf, positionOf, storeyHeightOf, wallOf } from '../model/nodes.js'
import { along, distance, endsOf, type Point, wallsOn } from '../model/plan.js'
import { moveCorner } from './elements.js'
import { placesItself, roofsOnTopOf } from './roofs.js'

/** The fields that lead from a node to a value, such as `wall`, `end`, `x`. */
export type Path = readonly DescField[]

/** Rounds to a nanometre, so that 1.05 + 0.15 is stored as 1.2. */
const tidy = (length: number): number => Number(length.toFixed(9))

const jsonByNode = new WeakMap<Node, JsonValue>()

/** Returns the value that a field has while it is absent. */
export const defaultOf = (field: DescField): unknown =>
  (create(field.parent) as Record<string, unknown>)[field.localName]

/** Returns the value at a path as Protobuf JSON, or nothing if it is absent. */
export function valueAt({ authored }: MirrorNode, path: Path): JsonValue | undefined {
  if (!authored) return undefined
  const json = jsonByNode.get(authored) ?? toJson(NodeSchema, authored)
  jsonByNode.set(authored, json)
  return path.reduce<JsonValue | undefined>((owner, field) => (owner as JsonObject | undefined)?.[field.jsonName], json)
}

/** Returns a copy of `owner` with `value` at that path. Setting one field of a oneof clears the others. */
function withValue(owner: JsonValue | undefined, [field, ...rest]: Path, value?: JsonValue): JsonValue | undefined {
  if (!field) return value
  const copy = { ...(owner as JsonObject | undefined) }
  const inner = withValue(copy[field.jsonName], rest, value)
  for (const { jsonName } of (inner !== undefined && field.oneof?.fields) || [field]) delete copy[jsonName]
  return inner === undefined ? copy : { ...copy, [field.jsonName]: inner }
}

/** An update replaces a field of a component whole, so the rest of that field is sent as it is now. */
function updateOf(node: MirrorNode, path: Path, value?: JsonValue): EditJson {
  const [outer, inner] = [path.slice(0, 2), path.slice(2)]
  const patch = withValue({ id: node.id }, outer, withValue(valueAt(node, outer), inner, value)) as JsonObject
  // Motion owns a node's transform, which can be updated only together with it.
  const motion = path[0] === NodeSchema.field.transform && valueAt(node, [NodeSchema.field.motion])
  return {
    update: {
      node: { ...patch, ...(motion && { motion: motion as MotionJson }) },
      mask: outer.map(({ jsonName }) => jsonName).join('.'),
    },
  }
}

function raise(node: MirrorNode, by: number): EditJson {
  const position = { ...positionOf(node), y: tidy(positionOf(node).y + by) }
  return updateOf(node, [NodeSchema.field.transform, TransformSchema.field.position], position)
}

/** Returns the edits that set the field at `path`, or clear it if there is no value. */
export function setField(mirror: Mirror, node: MirrorNode, path: Path, value?: JsonValue): EditJson[] {
  const [component, field, ...inner] = path
  const name = `${component?.name}.${field?.name}`
  const update = updateOf(node, path, value)
  if (!component || !field || node.authored?.disabled) return [update]
  if (name === 'wall.start' || name === 'wall.end') {
    const to = withValue(valueAt(node, [component, field]), inner, value) as Partial<Point>
    return [moveCorner(node, name === 'wall.start' ? 0 : 1, { x: 0, z: 0, ...to })]
  }
  const height = Number(value ?? defaultOf(field))
  const opening = openingOf(node)
  // An opening's position is its centre, so half of the change keeps its sill where it is.
  if (opening && field.name === 'height' && !isBound(node, 'transform.position.y'))
    return [update, raise(node, (height - opening.height) / 2)]
  return name === 'level.height' ? [update, ...followStorey(mirror, node, height)] : [update]
}

/**
 * Returns the edits by which a storey's roof, and the columns that reach its top, follow its walls to a new height.
 * What is bound to parameters stays as it is, and a roof that follows its walls needs no edit.
 */
function followStorey(mirror: Mirror, level: MirrorNode, height: number): EditJson[] {
  const old = storeyHeightOf(level) ?? height
  const stretch = ({ id, authored, position }: MirrorNode): EditJson | [] => {
    const own = authored?.kind.case === 'column' ? authored.kind.value.height : 0
    const reachesTop = own > Math.max(old - height, 0) && Math.abs((position[1] ?? 0) + own - old) < 0.01
    return reachesTop ? { update: { node: { id, column: { height: tidy(own + height - old) } } } } : []
  }
  // A wall with a height of its own stays as it is, and so must a roof that stands only on such walls.
  const roofs = wallsOn(mirror, level).some((wall) => wall.height === 0) ? roofsOnTopOf(mirror, level) : []
  return [
    ...roofs.filter((roof) => !placesItself(mirror, roof)).map((roof) => raise(roof, height - old)),
    ...mirror
      .childrenOf(level)
      .filter((node) => !isDerived(node) && !isBound(node, 'column.height'))
      .flatMap(stretch),
  ]
}

/** Returns the edits that move a wall's end, and its corner, along the wall to that distance from its start. */
export function setLength(node: MirrorNode, length: number): EditJson[] {
  const wall = wallOf(node)
  if (!wall) return []
  const { x, z } = along(endsOf(wall), length / distance(...endsOf(wall)))
  return [moveCorner(node, 1, { x: tidy(x), z: tidy(z) })]
}

/** Returns the height of an opening's lower edge above the base of its wall. */
export const sillOf = (node: MirrorNode): number => positionOf(node).y - (openingOf(node)?.height ?? 0) / 2

export const setSill = (node: MirrorNode, sill: number): EditJson[] => [raise(node, sill - sillOf(node))]
