import { type Matrix4, type Plane, Raycaster, Vector2, Vector3, type WebGLRenderer } from 'three'
import type { Mirror, MirrorNode } from '../../src/index.js'
import type { SceneGroup } from '../../src/three/index.js'
import type { Cameras } from './cameras.js'
import { depthRankOf } from './looks.js'
import { segmentAt } from './segments.js'

/** Converts between places on the screen and points of the group's frame, as they were last drawn. */
export class Screen {
  constructor(
    private readonly mirror: Mirror,
    private readonly group: SceneGroup,
    private readonly renderer: WebGLRenderer,
    private readonly cameras: Cameras,
  ) {}

  /** Returns the node under the pointer, and the point of it. For a roof, the node is the segment at that point. */
  pick(event: MouseEvent): { node: MirrorNode; point: Vector3 } | undefined {
    const hits = this.#rayThrough(event)
      .intersectObject(this.group)
      .filter(({ point }) => this.renderer.clippingPlanes.every((plane) => plane.distanceToPoint(point) >= 0))
      .flatMap((hit) => {
        const node = this.group.nodeOf(hit)
        // Of faces in one plane, the one that is drawn in front wins.
        return node
          ? { node, point: hit.point.sub(this.group.position), depth: hit.distance + 1e-4 * depthRankOf(node.kind) }
          : []
      })
    const [hit] = hits.sort((a, b) => a.depth - b.depth)
    if (hit?.node.kind !== 'roof') return hit
    return { ...hit, node: segmentAt(this.group, this.mirror, hit.node, hit.point) ?? hit.node }
  }

  /** Returns where the pointer meets a plane of some frame, in that frame. */
  meet(event: MouseEvent, frame: Matrix4, plane: Plane): Vector3 | undefined {
    const { ray } = this.#rayThrough(event)
    ray.origin.sub(this.group.position)
    return ray.applyMatrix4(frame.clone().invert()).intersectPlane(plane, new Vector3()) ?? undefined
  }

  /** Returns where a point is drawn, in pixels from the picture's top left corner. */
  project(point: Vector3): Vector2 {
    const { x, y } = point.clone().add(this.group.position).project(this.cameras.current)
    const { clientWidth, clientHeight } = this.renderer.domElement
    return new Vector2(((1 + x) / 2) * clientWidth, ((1 - y) / 2) * clientHeight)
  }

  /** True if the point is not behind the camera. */
  isAhead(point: Vector3): boolean {
    return point.clone().add(this.group.position).applyMatrix4(this.cameras.current.matrixWorldInverse).z < 0
  }

  #rayThrough({ clientX, clientY }: MouseEvent): Raycaster {
    const { left, top, width, height } = this.renderer.domElement.getBoundingClientRect()
    const raycaster = new Raycaster()
    raycaster.params.Line.threshold = 0.1
    const at = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height)
    raycaster.setFromCamera(at, this.cameras.current)
    return raycaster
  }
}
