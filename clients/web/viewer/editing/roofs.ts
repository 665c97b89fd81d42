import type { NodeJson } from '../../src/gen/lintel/v1/scene_pb.js'
import type { EditJson, Mirror, MirrorNode } from '../../src/index.js'
import type { Model } from '../model/model.js'
import { isDerived, labelOf, positionOf, storeyHeightOf, wallOf } from '../model/nodes.js'
import { along, centrelineOf, distance, edgesOf, type Point, wallsOn } from '../model/plan.js'
import { addAndSelect, newId, turnedBy } from './elements.js'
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
  const [[from, to] = [a, b], , short = [b, c]] = edgesOf(points).sort((e, f) => distance(...f) - distance(...e))
  const angle = Math.atan((from.z - to.z) / (to.x - from.x))
  return {
    transform: { position: along([a, c], 0.5), rotation: turnedBy(angle) },
    roofSegment: { width: distance(from, to), depth: distance(...short), wallThickness },
  }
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

function newRoof(id: string, mirror: Mirror, level: MirrorNode): EditJson[] {
  const walls = wallsOn(mirror, level)
  const outlines = outlinesOf(walls.flatMap(centrelineOf))
  if (outlines.length === 0) throw new Error(`A roof needs walls that enclose a space, and ${labelOf(level)} has none.`)
  if (roofsOnTopOf(mirror, level).length > 0)
    throw new Error(`${labelOf(level)} has a roof. Delete that to add another.`)
  const thickness = Math.max(...walls.map((wall) => wall.thickness))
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
  await addAndSelect(model, `${id}_1`, () => newRoof(id, model.mirror, level))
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
