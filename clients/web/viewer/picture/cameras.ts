import { create } from '@bufbuild/protobuf'
import { type Box3, type Matrix4, MOUSE, OrthographicCamera, PerspectiveCamera, Sphere, TOUCH, Vector3 } from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import { Camera_PerspectiveSchema, type Camera as Lens } from '../../src/gen/lintel/v1/figures_pb.js'

type Camera = PerspectiveCamera | OrthographicCamera

const FROM = new Vector3(0.75, 0.62, 1).normalize()
const PLAN_MARGIN = 1.12

function cornersOf({ min, max }: Box3): Vector3[] {
  return [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))))
}

/** Returns a camera like a camera node's. An orthographic one shows at least the node's width and height. */
function cameraLike({ projection, near, far }: Lens, aspect: number): Camera {
  if (projection.case === 'orthographic') {
    const half = Math.max(projection.value.height, projection.value.width / aspect) / 2
    return new OrthographicCamera(-half * aspect, half * aspect, half, -half, near, far)
  }
  const { fieldOfView } = projection.value ?? create(Camera_PerspectiveSchema)
  return new PerspectiveCamera((fieldOfView * 180) / Math.PI, aspect, near, far)
}

/** The view in space and the view in plan, each with its own controls; and the fixed view of a camera node. */
export class Cameras {
  readonly #space = new PerspectiveCamera(35)
  readonly #plan = new OrthographicCamera()
  readonly #orbit: OrbitControls
  readonly #pan: OrbitControls
  #inPlan = false
  #ofNode?: Camera

  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    this.#space.position.copy(FROM)
    this.#orbit = new OrbitControls(this.#space, canvas)
    this.#pan = Object.assign(new OrbitControls(this.#plan, canvas), { enableRotate: false, enabled: false })
    this.#pan.mouseButtons.LEFT = MOUSE.PAN
    this.#pan.touches.ONE = TOUCH.PAN
    for (const controls of [this.#orbit, this.#pan]) {
      controls.zoomToCursor = true
      controls.addEventListener('change', onChange)
    }
  }

  get current(): Camera {
    return this.#ofNode ?? (this.#inPlan ? this.#plan : this.#space)
  }

  /** Chooses the view. That of a camera node, if one is given with its place in the world, comes first. */
  choose(inPlan: boolean, node?: { lens: Lens; matrix: Matrix4 }): void {
    this.#inPlan = inPlan
    this.#pan.enabled = inPlan && !node
    this.#orbit.enabled = !inPlan && !node
    this.#ofNode = node && cameraLike(node.lens, this.#space.aspect)
    if (!node || !this.#ofNode) return
    node.matrix.decompose(this.#ofNode.position, this.#ofNode.quaternion, new Vector3())
    this.#ofNode.updateMatrixWorld()
  }

  resize(aspect: number): void {
    this.#space.aspect = aspect
    Object.assign(this.#plan, { left: -aspect, right: aspect })
  }

  /** Shows all of `bounds`, from the direction that the user has chosen. */
  fit(bounds: Box3): void {
    const centre = bounds.getCenter(new Vector3())
    const size = bounds.getSize(new Vector3())
    const { aspect, position, fov } = this.#space
    this.#plan.zoom = 2 / (PLAN_MARGIN * Math.max(size.x / aspect, size.z, 1))
    this.#plan.position.copy(centre).setY(bounds.max.y + 10)
    this.#pan.target.copy(centre)
    this.#pan.update()
    this.#orbit.update()
    const inverse = this.#space.quaternion.clone().invert()
    const slope = 0.95 * Math.tan((fov * Math.PI) / 360)
    const distances = cornersOf(bounds).map((corner) => {
      const { x, y, z } = corner.sub(centre).applyQuaternion(inverse)
      return z + Math.max(Math.abs(x) / aspect, Math.abs(y)) / slope
    })
    position
      .sub(this.#orbit.target)
      .setLength(Math.max(...distances, 1))
      .add(centre)
    this.#orbit.target.copy(centre)
    this.#orbit.update()
  }

  /** Spends the depth buffer on `bounds` and the ground round it. */
  focus(bounds: Box3): void {
    if (this.#ofNode) return
    const { center, radius } = bounds.getBoundingSphere(new Sphere())
    const camera = this.current
    camera.far = camera.position.distanceTo(center) + 5 * radius
    const near = Math.max(bounds.distanceToPoint(camera.position) / 4, camera.far / 5000)
    camera.near = this.#inPlan ? -camera.far : near
    camera.updateProjectionMatrix()
    camera.updateMatrixWorld()
  }
}
