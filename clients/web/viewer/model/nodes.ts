// Facts about single nodes of a mirror.
import type { Wall } from '../../src/gen/lintel/v1/elements_pb.js'
import type { Door, Window } from '../../src/gen/lintel/v1/openings_pb.js'
import type { RoofSegment } from '../../src/gen/lintel/v1/roofs_pb.js'
import type { MirrorNode } from '../../src/index.js'

export const labelOf = (node: MirrorNode): string => node.name || node.id

/** Yields the node, and then its ancestors. */
export function* lineageOf(node?: MirrorNode): Generator<MirrorNode> {
  for (let each = node; each; each = each.parent) yield each
}

/** True for a node that a system made, which no edit can change. */
export const isDerived = (node: MirrorNode): boolean => node.id.startsWith('@')

export const isSegment = ({ kind }: MirrorNode): boolean => kind === 'roof_segment' || kind === 'stair_segment'

/** Returns the node whose mesh shows this one: a segment's roof or stair, and otherwise the node itself. */
export const ownerOf = (node: MirrorNode): MirrorNode => (isSegment(node) && node.parent) || node

export function wallOf(node?: MirrorNode): Wall | undefined {
  const kind = node?.authored?.kind
  return kind?.case === 'wall' ? kind.value : undefined
}

export const thicknessOf = ({ thickness, layers }: Wall): number =>
  layers.reduce((sum, layer) => sum + layer.thickness, 0) || thickness

export function roofSegmentOf(node?: MirrorNode): RoofSegment | undefined {
  const kind = node?.authored?.kind
  return kind?.case === 'roofSegment' ? kind.value : undefined
}

export function openingOf(node?: MirrorNode): Door | Window | undefined {
  const kind = node?.authored?.kind
  return kind?.case === 'door' || kind?.case === 'window' ? kind.value : undefined
}

/** Returns the position that a client has set, before any system lifts or moves the node. */
export function positionOf({ authored }: MirrorNode): { x: number; y: number; z: number } {
  const { x = 0, y = 0, z = 0 } = authored?.transform?.position ?? {}
  return { x, y, z }
}

/** Returns the height of the level that the node is, or is on. */
export function storeyHeightOf(node: MirrorNode): number | undefined {
  for (const { authored } of lineageOf(node)) if (authored?.kind.case === 'level') return authored.kind.value.height
  return undefined
}

/** Returns a level's number in its building, which is negative for a cellar. */
export const ordinalOf = ({ authored }: MirrorNode): number =>
  authored?.kind.case === 'level' ? authored.kind.value.ordinal : 0
