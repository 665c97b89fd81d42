import { Plane, Vector3 } from 'three'
import type { Wall } from '../src/gen/lintel/v1/elements_pb.js'
import type { MirrorNode } from '../src/index.js'
import type { Model } from './model.js'
import type { Stage } from './stage.js'

export interface Point {
  x: number
  z: number
}

/** In pixels. */
const REACH = 14

/** To 5 cm. */
export const snapped = (length: number): number => Math.round(length * 20) / 20

export function wallOf(node?: MirrorNode): Wall | undefined {
  const kind = node?.authored?.kind
  return kind?.case === 'wall' ? kind.value : undefined
}

export function endsOf(wall: Wall): [Point, Point] {
  const { start, end } = wall
  return [
    { x: start?.x ?? 0, z: start?.z ?? 0 },
    { x: end?.x ?? 0, z: end?.z ?? 0 },
  ]
}

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.z - b.z)

function nearestOn([a, b]: [Point, Point], point: Point): Point {
  const along = ((point.x - a.x) * (b.x - a.x) + (point.z - a.z) * (b.z - a.z)) / distance(a, b) ** 2
  const share = Math.min(Math.max(along || 0, 0), 1)
  return { x: a.x + share * (b.x - a.x), z: a.z + share * (b.z - a.z) }
}

/** Turns the pointer into points of one level's plan. It keeps to the walls as they were when it was made. */
export class Snapper {
  readonly #walls: Wall[]

  /** It does not snap to the walls that end at `moving`. */
  constructor(
    private readonly stage: Stage,
    model: Model,
    private readonly level: MirrorNode,
    moving?: Point,
  ) {
    this.#walls = model.mirror
      .childrenOf(level)
      .flatMap((node) => wallOf(node) ?? [])
      .filter((wall) => !moving || endsOf(wall).every((end) => distance(end, moving) > 0.001))
  }

  /** On the level plane at that height. */
  under(event: MouseEvent, height = 0): Point | undefined {
    return this.stage.meet(event, this.stage.group.matrixOf(this.level), new Plane(new Vector3(0, 1, 0), -height))
  }

  onScreen({ x, z }: Point): { x: number; y: number } {
    return this.stage.project(new Vector3(x, 0, z).applyMatrix4(this.stage.group.matrixOf(this.level)))
  }

  /** To a wall's end; or else to a straight wall; or else to the grid. */
  snap(event: MouseEvent): Point | undefined {
    const free = this.under(event)
    if (!free) return undefined
    const onGrid = { x: snapped(free.x), z: snapped(free.z) }
    const pointer = this.onScreen(free)
    const nearest = (points: Point[]): Point | undefined => {
      const [best] = points.sort((a, b) => distance(a, free) - distance(b, free))
      const { x, y } = best ? this.onScreen(best) : { x: Infinity, y: 0 }
      return Math.hypot(x - pointer.x, y - pointer.y) < REACH ? best : undefined
    }
    const straight = this.#walls.filter(({ bulge }) => bulge === 0)
    return (
      nearest(this.#walls.flatMap(endsOf)) ?? nearest(straight.map((wall) => nearestOn(endsOf(wall), onGrid))) ?? onGrid
    )
  }
}
