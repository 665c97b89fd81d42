import { type Matrix4, Plane, type Vector2, Vector3 } from 'three'
import type { Wall } from '../../src/gen/lintel/v1/elements_pb.js'
import type { MirrorNode } from '../../src/index.js'
import type { Model } from '../model/model.js'
import { distance, endsOf, nearestOn, type Point, wallsOn } from '../model/plan.js'
import type { Stage } from '../picture/stage.js'

/** In pixels. */
const REACH = 14

/** Rounds a length to 5 cm. */
export const snapped = (length: number): number => Math.round(length * 20) / 20

/** Turns the pointer into points on one level's floor. It keeps to the walls as they were when it was made. */
export class Snapper {
  /** The level's frame in the group's, raised to its floor. */
  readonly frame: Matrix4
  readonly #walls: Wall[]
  readonly #wallsBelow: Wall[]

  /** It does not snap to the walls that end at `moving`. */
  constructor(
    private readonly stage: Stage,
    model: Model,
    level: MirrorNode,
    moving?: Point,
  ) {
    const stays = (wall: Wall): boolean => !moving || endsOf(wall).every((end) => distance(end, moving) > 0.001)
    this.frame = stage.floorFrameOf(level)
    this.#walls = wallsOn(model.mirror, level).filter(stays)
    this.#wallsBelow = wallsOn(model.mirror, model.levelBelow(level))
  }

  /** Returns where the pointer meets the level plane at that height above the floor. */
  under(event: MouseEvent, height = 0): Point | undefined {
    return this.stage.screen.meet(event, this.frame, new Plane(new Vector3(0, 1, 0), -height))
  }

  onScreen({ x, z }: Point): Vector2 {
    return this.stage.screen.project(new Vector3(x, 0, z).applyMatrix4(this.frame))
  }

  /** Returns the point of the 5 cm grid that is under the pointer. */
  onGrid(event: MouseEvent): Point | undefined {
    const free = this.under(event)
    return free && { x: snapped(free.x), z: snapped(free.z) }
  }

  /** Snaps to the end of a wall, or else to a straight wall; then likewise on the level below; or else to the grid. */
  snap(event: MouseEvent): Point | undefined {
    const [free, onGrid] = [this.under(event), this.onGrid(event)]
    if (!free || !onGrid) return undefined
    const nearest = (points: Point[]): Point | undefined => {
      const [best] = points.sort((a, b) => distance(a, free) - distance(b, free))
      return best && this.onScreen(best).distanceTo(this.onScreen(free)) < REACH ? best : undefined
    }
    const onWalls = (walls: Wall[]): Point | undefined =>
      nearest(walls.flatMap(endsOf)) ??
      nearest(walls.filter(({ bulge }) => bulge === 0).map((wall) => nearestOn(endsOf(wall), onGrid)))
    return onWalls(this.#walls) ?? onWalls(this.#wallsBelow) ?? onGrid
  }
}
