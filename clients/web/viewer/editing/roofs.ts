import type { Wall } from '../../src/gen/lintel/v1/elements_pb.js'
import type { NodeJson } from '../../src/gen/lintel/v1/scene_pb.js'
import type { EditJson, Mirror, MirrorNode } from '../../src/index.js'
import type { Model } from '../model/model.js'
import { isDerived, labelOf, positionOf, storeyHeightOf, wallOf } from '../model/nodes.js'
import { along, centrelineOf, depthIn, distance, endsOf, type Point, wallsOn } from '../model/plan.js'
import { newId, turnedBy } from './elements.js'
import { outlinesOf } from './outlines.js'

/** In metres. A roof whose foot is no further below the top of its storey covers that storey, and not a porch. */
const TOP_MARGIN = 0.3

/** Returns a gable along a rectangle's longer sides, or a hip over any other outline. */
function segmentOver(points: Point[], wallThickness: number): NodeJson {
  const [a, b, c, d, ...more] = points
  const isRectangle =
    a &&
    b &&
    c &&
    d &&
    more.length === 0 &&
    distance(along([a, c], 0.5), along([b, d], 0.5)) + Math.abs(distance(a, c) - distance(b, d)) < 0.002
  if (!isRectangle) return { roofSegment: { outline: { points }, wallThickness } }
  const [from, to] = distance(a, b) >= distance(b, c) ? [a, b] : [b, c]
  const [width, depth] = [distance(from, to), Math.min(distance(a, b), distance(b, c))]
  const rotation = turnedBy(Math.atan((from.z - to.z) / (to.x - from.x)))
  return { transform: { position: along([a, c], 0.5), rotation }, roofSegment: { width, depth, wallThickness } }
}

/** Returns the height in its level of the top of the highest wall, or of the storey if it has no walls. */
function wallTopOf(mirror: Mirror, level: MirrorNode): number {
  const tops = mirror.childrenOf(level).flatMap((node) => {
    const wall = wallOf(node)
    if (!wall || node.authored?.disabled) return []
    return wall.height > 0 ? Math.max(node.position[1] ?? 0, 0) + wall.height : (storeyHeightOf(level) ?? 0)
  })
  return tops.length > 0 ? Math.max(...tops) : (storeyHeightOf(level) ?? 0)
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

function newRoof(id: string, model: Model, level: MirrorNode): EditJson[] {
  const { mirror } = model
  const thickness = Math.max(...wallsOn(mirror, level).map((wall) => wall.thickness))
  const outlines = outlinesToCover(model, level, thickness)
  return [
    { create: { id, parent: level.id, transform: { position: { y: wallTopOf(mirror, level) } }, roof: {} } },
    ...outlines.map((outline, i) => ({
      create: { id: `${id}_${i + 1}`, parent: id, ...segmentOver(outline, thickness) },
    })),
  ]
}

/** Adds a roof over the outside walls of the current level. */
export async function addRoof(model: Model): Promise<void> {
  const level = model.level.value
  if (!level) throw new Error('A roof needs walls to stand on. Draw those first.')
  const id = newId('roof')
  await model.editNode(level, (level) => newRoof(id, model, level))
  model.select(`${id}_1`)
  model.tool.value = 'Select'
  model.shows.roofs.value = true
  model.shows.plan.value = false
}

/** Returns the roofs that stand on the top of a storey, and so should follow it. */
export function roofsOnTopOf(mirror: Mirror, level: MirrorNode): MirrorNode[] {
  const footOf = (roof: MirrorNode): number =>
    positionOf(roof).y + Math.max(...mirror.childrenOf(roof).map((segment) => positionOf(segment).y))
  const top = Math.min(storeyHeightOf(level) ?? 0, wallTopOf(mirror, level))
  return mirror
    .childrenOf(level)
    .filter((node) => node.kind === 'roof' && !isDerived(node) && footOf(node) > top - TOP_MARGIN)
}

/** Returns the edits that take the roofs from the top of one storey to the top of another. */
export function moveRoofs(mirror: Mirror, from: MirrorNode, to: MirrorNode): EditJson[] {
  const rise = wallTopOf(mirror, to) - wallTopOf(mirror, from)
  return roofsOnTopOf(mirror, from).flatMap((roof) => [
    { move: { id: roof.id, parent: to.id } },
    {
      update: { node: { id: roof.id, transform: { position: { ...positionOf(roof), y: positionOf(roof).y + rise } } } },
    },
  ])
}
