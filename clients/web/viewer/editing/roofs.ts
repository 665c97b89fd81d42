import { toJson } from '@bufbuild/protobuf'
import type { Wall } from '../../src/gen/lintel/v1/elements_pb.js'
import { RoofEdgeSchema } from '../../src/gen/lintel/v1/roofs_pb.js'
import { type EditJson, Edits, type Mirror, type MirrorNode } from '../../src/index.js'
import { isBound } from '../model/bindings.js'
import type { Model } from '../model/model.js'
import { isDerived, labelOf, positionOf, roofSegmentOf, storeyHeightOf, thicknessOf, wallOf } from '../model/nodes.js'
import {
  along,
  centrelineOf,
  depthIn,
  distance,
  distanceTo,
  edgesOf,
  endsOf,
  type Line,
  type Point,
  wallsOn,
  wallTopOf,
} from '../model/plan.js'
import { newId } from './elements.js'
import { outlinesOf } from './outlines.js'

/** In metres. A roof whose foot is no further below the top of its storey covers that storey, and not a porch. */
const TOP_MARGIN = 0.3

/** Returns the two shorter sides of an outline that is a rectangle, and no sides of any other. */
function gableSidesOf(outline: readonly Point[]): Line[] {
  const [a, b, c, d, ...more] = outline
  if (!a || !b || !c || !d || more.length > 0) return []
  const skew = distance(along([a, c], 0.5), along([b, d], 0.5)) + Math.abs(distance(a, c) - distance(b, d))
  const first = distance(a, b) >= distance(b, c) ? 1 : 0
  return skew < 0.002 ? edgesOf(outline).filter((_, i) => i % 2 === first) : []
}

/** Returns the ids of the level's walls that lie along the line, with both ends within `reach` of it. */
function wallsAlong(mirror: Mirror, level: MirrorNode, line: Line, reach: number): string[] {
  const liesAlong = (node: MirrorNode): boolean => {
    const wall = wallOf(node)
    return !!wall && !node.authored?.disabled && endsOf(wall).every((end) => distanceTo(line, end) <= reach)
  }
  return mirror
    .childrenOf(level)
    .filter(liesAlong)
    .map(({ id }) => id)
}

/** Returns the outlines that a roof on that level would cover. Throws an error for the user if it can have none. */
function outlinesToCover(model: Model, level: MirrorNode, thickness: number): Point[][] {
  const { mirror } = model
  const name = labelOf(level)
  const outlines = outlinesOf(wallsOn(mirror, level).flatMap(centrelineOf), thickness)
  if (outlines.length === 0) throw new Error(`A roof needs walls that enclose a space, and ${name} has none.`)
  if (roofsOnTopOf(mirror, level).length > 0) throw new Error(`${name} has a roof. Delete that to add another.`)
  const above = model.levels.value.find((each) => model.levelBelow(each) === level)
  const standsOver = (wall: Wall): boolean =>
    outlines.some((ring) => depthIn(ring, along(endsOf(wall), 0.5)) > -thickness)
  if (above && wallsOn(mirror, above).some(standsOver)) {
    throw new Error(`${labelOf(above)} stands on ${name}. Choose the top storey for a roof.`)
  }
  return outlines
}

/** Returns a roof that follows the level's walls: a gable along a rectangle, and a hip over any other outline. */
function newRoof(id: string, model: Model, level: MirrorNode): Edits {
  const { mirror } = model
  const thickness = Math.max(...wallsOn(mirror, level).map(thicknessOf))
  const gables = outlinesToCover(model, level, thickness)
    .flatMap(gableSidesOf)
    .flatMap((side) => wallsAlong(mirror, level, side, thickness))
  return new Edits().roof(id, level.id, { gables })
}

/** Adds a roof over the outside walls of the current level. */
export async function addRoof(model: Model): Promise<void> {
  const level = model.level.value
  if (!level) throw new Error('A roof needs walls to stand on. Draw those first.')
  const id = newId('roof')
  await model.editNode(level, (level) => [...newRoof(id, model, level)])
  model.select(`${id}_segment`)
  model.tool.value = 'Select'
  model.shows.roofs.value = true
  model.shows.plan.value = false
}

const followsWalls = (mirror: Mirror, roof: MirrorNode): boolean =>
  mirror.childrenOf(roof).some((segment) => roofSegmentOf(segment)?.followsWalls)

/** True if the server keeps the roof at its height, because the roof follows its walls or a parameter. */
export const placesItself = (mirror: Mirror, roof: MirrorNode): boolean =>
  followsWalls(mirror, roof) || isBound(roof, 'transform.position.y')

/** Returns the roofs that stand on the top of a storey, and so should follow it. */
export function roofsOnTopOf(mirror: Mirror, level: MirrorNode): MirrorNode[] {
  const footOf = (roof: MirrorNode): number =>
    positionOf(roof).y + Math.max(...mirror.childrenOf(roof).map((segment) => positionOf(segment).y))
  const top = Math.min(storeyHeightOf(level) ?? 0, wallTopOf(mirror, level))
  return mirror
    .childrenOf(level)
    .filter((node) => node.kind === 'roof' && !isDerived(node))
    .filter((roof) => followsWalls(mirror, roof) || footOf(roof) > top - TOP_MARGIN)
}

/**
 * Returns the edits that move a roof to another level. `walls` maps the ids of the old level's walls to those of the new
 * one's. An edge passes to the wall that takes the place of its own, and is dropped if there is none.
 */
export function carryRoof(
  mirror: Mirror,
  roof: MirrorNode,
  level: string,
  walls: ReadonlyMap<string, string>,
): EditJson[] {
  const updates = mirror.childrenOf(roof).flatMap((node): EditJson | [] => {
    const segment = roofSegmentOf(node)
    if (!segment?.followsWalls || segment.edges.length === 0) return []
    const edges = segment.edges.flatMap((edge) => {
      const wall = walls.get(edge.wall)
      return wall ? { ...toJson(RoofEdgeSchema, edge), wall } : []
    })
    return { update: { node: { id: node.id, roofSegment: { edges } }, mask: 'roofSegment.edges' } }
  })
  return [{ move: { id: roof.id, parent: level } }, ...updates]
}

/** Maps the id of each wall of `from` to that of a wall of `to` which lies along it, if there is one. */
function matchWalls(mirror: Mirror, from: MirrorNode, to: MirrorNode): Map<string, string> {
  const matches = new Map<string, string>()
  for (const node of mirror.childrenOf(from)) {
    const wall = wallOf(node)
    const [match] = wall ? wallsAlong(mirror, to, endsOf(wall), thicknessOf(wall)) : []
    if (match) matches.set(node.id, match)
  }
  return matches
}

/** Returns the edits that take the roofs from the top of one storey to the top of another. */
export function moveRoofs(mirror: Mirror, from: MirrorNode, to: MirrorNode): EditJson[] {
  const rise = wallTopOf(mirror, to) - wallTopOf(mirror, from)
  const walls = matchWalls(mirror, from, to)
  return roofsOnTopOf(mirror, from).flatMap((roof) => {
    const position = { ...positionOf(roof), y: positionOf(roof).y + rise }
    const raise = { update: { node: { id: roof.id, transform: { position } } } }
    return [...carryRoof(mirror, roof, to.id, walls), ...(placesItself(mirror, roof) ? [] : [raise])]
  })
}
