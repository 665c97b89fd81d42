import { BufferGeometry, GridHelper, Group, LineBasicMaterial, LineSegments, type Matrix4, Vector3 } from 'three'
import type { Line } from '../model/plan.js'

/** In metres, and so in squares. */
const GRID_SIZE = 60

/** What helps one to draw on a floor: a grid of one metre, and the centrelines of the walls below. */
export class Underlay extends Group {
  readonly #grid = new GridHelper(GRID_SIZE, GRID_SIZE, '#9aa7b5', '#9aa7b5')
  readonly #lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: '#1d64d8' }))

  constructor() {
    super()
    Object.assign(this.#grid.material, { opacity: 0.4, transparent: true, depthWrite: false })
    this.#grid.raycast = this.#lines.raycast = () => {}
    this.add(this.#grid, this.#lines)
    this.matrixAutoUpdate = false
  }

  /** Puts the underlay on the plane y = 0 of `frame`, with the grid around `middle`, a point of the parent's frame. */
  place(frame: Matrix4, middle: Vector3, lines: readonly Line[]): void {
    this.matrix.copy(frame)
    const centre = middle.clone().applyMatrix4(frame.clone().invert()).setY(0).round()
    // The lines are relative to the centre, so that survey coordinates survive 32-bit floats.
    for (const child of this.children) child.position.copy(centre)
    this.#lines.geometry.dispose()
    const points = lines.flat().map(({ x, z }) => new Vector3(x, 0.002, z).sub(centre))
    this.#lines.geometry = new BufferGeometry().setFromPoints(points)
  }
}
