// Adds, copies and deletes storeys, and moves nodes between them. Each is one step of undo.
import { type JsonObject, type JsonValue, toJson } from '@bufbuild/protobuf'
import { type NodeJson, NodeSchema } from '../../src/gen/lintel/v1/scene_pb.js'
import type { EditJson, Mirror, MirrorNode } from '../../src/index.js'
import type { Model } from '../model/model.js'
import { isDerived, labelOf, ordinalOf, storeyHeightOf } from '../model/nodes.js'
import { newId } from './elements.js'
import { carryRoof, moveRoofs, roofsOnTopOf } from './roofs.js'

/** The fields that hold the id of a slab or a level, which mean nothing on another storey. */
const STOREY_FIELDS = ['slab', 'deckSlab', 'fromLevel', 'toLevel']
/** The fields that hold the id of any node. */
const NODE_FIELDS = ['id', 'parent', 'source', 'target']

const jsonOf = ({ authored }: MirrorNode): JsonObject => (authored ? (toJson(NodeSchema, authored) as JsonObject) : {})

/** Returns the node with each id that it holds replaced by its entry in `ids`, and without other slabs and levels. */
function withIds(node: JsonObject, ids: ReadonlyMap<string, string>): JsonObject {
  const replace = (key: string, value: JsonValue): JsonValue | undefined => {
    if (typeof value !== 'string') return value
    if (STOREY_FIELDS.includes(key)) return ids.get(value)
    return NODE_FIELDS.includes(key) ? (ids.get(value) ?? value) : value
  }
  const { slots, ...rest } = node
  return { ...JSON.parse(JSON.stringify(rest, replace)), ...(slots && { slots }) }
}

/** Returns the edits that copy the nodes and their subtrees from one level to another, and each copy's id by its original's. */
function copiesOf(
  mirror: Mirror,
  tops: readonly MirrorNode[],
  from: MirrorNode,
  to: string,
): { edits: EditJson[]; ids: Map<string, string> } {
  const isAuthored = (node: MirrorNode): boolean => !isDerived(node)
  const nodes = tops.filter(isAuthored)
  for (const node of nodes) nodes.push(...mirror.childrenOf(node).filter(isAuthored))
  const ids = new Map(nodes.map((node) => [node.id, newId(node.kind)]))
  const edits = nodes.map((node) => {
    const copy = withIds(jsonOf(node), ids)
    return { create: node.parent === from ? { ...copy, parent: to } : copy }
  })
  return { edits, ids }
}

function freeName(model: Model, number: number): string {
  const names = new Set(model.levels.value.map(labelOf))
  while (names.has(`Level ${number}`)) number++
  return `Level ${number}`
}

/**
 * Returns the edits that put a level just above another. The levels above make room, and a roof on top moves up.
 * `copies` maps the ids of walls below to those that the new level will have in their place.
 */
function insertAbove(
  model: Model,
  below: MirrorNode,
  id: string,
  level: NodeJson['level'],
  copies = new Map<string, string>(),
): EditJson[] {
  const stack = model.stackOf(below)
  const place = stack.indexOf(below) + 1
  const ordinal = ordinalOf(below) + 1
  const above = stack.slice(place)
  const renumber = (node: MirrorNode, i: number): EditJson => ({
    update: { node: { id: node.id, level: { ordinal: Math.max(ordinalOf(node), ordinal + 1 + i) } } },
  })
  return [
    { create: { id, parent: below.parent?.id ?? '', name: freeName(model, place), level: { ...level, ordinal } } },
    ...above.map(renumber),
    ...above.slice(0, 1).map((next) => ({ move: { id, before: next.id } })),
    ...(above.length === 0 ? roofsOnTopOf(model.mirror, below) : []).flatMap((roof) =>
      carryRoof(model.mirror, roof, id, copies),
    ),
  ]
}

/** Adds an empty storey above the current one, or the first storey. Its rooms get floors by themselves. */
export async function addStorey(model: Model): Promise<void> {
  const [id, below] = [newId('level'), model.level.value]
  const building = [...model.mirror.nodes.values()].find((node) => node.kind === 'building' && !isDerived(node))
  const first = { id, parent: building?.id ?? '', name: 'Ground floor', level: { roomFloors: true } }
  await (below
    ? model.editNode(below, (below) =>
        insertAbove(model, below, id, { height: storeyHeightOf(below), roomFloors: true }),
      )
    : model.history.edit([{ create: first }]))
  model.goToLevel(id)
}

/** Puts a copy of the current storey above it. Roofs are not copied, nor are stairs that would lead to no storey. */
export async function copyStorey(model: Model): Promise<void> {
  const [id, level] = [newId('level'), model.level.value]
  if (!level) return
  await model.editNode(level, (level) => {
    const skipped = model.stackOf(level).at(-1) === level ? ['roof', 'stair'] : ['roof']
    const contents = model.mirror.childrenOf(level).filter(({ kind }) => !skipped.includes(kind))
    const { offset: _, ...fields } = jsonOf(level).level as JsonObject
    const { edits, ids } = copiesOf(model.mirror, contents, level, id)
    return [...insertAbove(model, level, id, fields, ids), ...edits]
  })
  model.goToLevel(id)
}

/** Deletes the current storey. If that is the top one, its roof comes down onto the storey below. */
export async function deleteStorey(model: Model): Promise<void> {
  const level = model.level.value
  if (!level) return
  const next = model.levelBelow(level)?.id
  await model.editNode(level, (level) => {
    const below = model.levelBelow(level)
    const keepsRoof = below && model.stackOf(level).at(-1) === level && roofsOnTopOf(model.mirror, below).length === 0
    return [...(keepsRoof ? moveRoofs(model.mirror, level, below) : []), { delete: { id: level.id } }]
  })
  model.goToLevel(next)
}

/** Moves a node to another level, where it no longer names the slabs and levels that it did. */
export async function moveToLevel(model: Model, node: MirrorNode, level: string): Promise<void> {
  await model.editNode(node, (node) => {
    const [kind, json] = [node.authored?.kind.case ?? '', jsonOf(node)]
    const freed = withIds(json, new Map())[kind]
    const isTied = JSON.stringify(freed) !== JSON.stringify(json[kind])
    const untie = { update: { node: { id: node.id, [kind]: freed }, mask: kind } }
    return [{ move: { id: node.id, parent: level } }, ...(isTied ? [untie] : [])]
  })
  model.select(model.selectedId.value)
}
