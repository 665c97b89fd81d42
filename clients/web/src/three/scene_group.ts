import {
  Box3,
  Group,
  type Intersection,
  type LineBasicMaterial,
  type Material,
  Matrix4,
  type Object3D,
  Vector3,
} from 'three'
import type { Figure } from '../gen/lintel/v1/figures_pb.js'
import type { Material as Paint } from '../gen/lintel/v1/scene_pb.js'
import type { Changes, Mirror, MirrorNode } from '../mirror.js'
import { boxOf } from './bake.js'
import { Batch, type Part } from './batch.js'
import { Batches } from './batches.js'
import type { Ktx2Parser } from './ktx2.js'
import { standardMaterial } from './materials.js'
import { Palette } from './palette.js'
import { matrixOf, Pose } from './pose.js'
import { type ImageReader, Textures } from './textures.js'

export interface SceneGroupOptions {
  /**
   * Makes the three.js material for a Lintel material (`paint`) on one kind of node. The group disposes of the result,
   * and obeys its `userData.castShadow`.
   */
  material?: (paint: Paint, kind: string) => Material
  /** Fetches texture images, for materials that are a MeshStandardMaterial. Without it, colours are plain. */
  images?: ImageReader
  /** Decodes KTX2 images: `new KTX2Loader().detectSupport(renderer)`. Without it, they are skipped. */
  ktx2?: Ktx2Parser
  /** The material for lines along creases and borders. Items' loaded models get no lines. */
  edges?: LineBasicMaterial
  /** Makes the object that shows a label, a sprite or a camera. It gets the event `removed` when it is discarded. */
  figure?: (figure: Figure) => Object3D | undefined
  /** Hides a node's subtree, or raises it by `lift` metres. Call `refresh` when this function's results change. */
  adjust?: (node: MirrorNode) => { hidden?: boolean; lift?: number } | undefined
}

interface State {
  pose: Pose
  /** The pose that the node is moving to, and the times between which it is interpolated. */
  goal?: { pose: Pose; since: number; until: number }
  matrix: Matrix4
  visible: boolean
  parts: Part[]
  figure?: { of: Figure; holder: Group }
}

/** Motion is interpolated between clock steps under this many milliseconds apart. After a longer gap, nodes jump. */
const LONGEST_BLEND = 250

/**
 * A three.js group that follows a mirror. It instances shared meshes and merges the rest, so it takes few draw calls.
 * Call `update` before each frame.
 */
export class SceneGroup extends Group {
  /** A point near the scene. Geometry is stored relative to it, so that large map coordinates survive 32-bit floats. */
  readonly origin = new Vector3()

  readonly #mirror: Mirror
  readonly #options: SceneGroupOptions
  readonly #content: Batches
  readonly #palette: Palette
  readonly #unsubscribe: () => void
  readonly #states = new Map<MirrorNode, State>()
  readonly #stale = new Set<MirrorNode>()
  readonly #moving = new Set<MirrorNode>()
  #last = { step: 0n, time: 0 }
  #anchored = false
  #hasNewImages = false

  constructor(mirror: Mirror, options: SceneGroupOptions = {}) {
    super()
    this.#mirror = mirror
    this.#options = options
    this.#content = new Batches(options.edges)
    this.add(this.#content)
    const textures = options.images && new Textures(options.images, () => (this.#hasNewImages = true), options.ktx2)
    this.#palette = new Palette(options.material ?? standardMaterial, textures)
    this.#unsubscribe = mirror.subscribe((changes) => this.#follow(changes))
    this.refresh()
  }

  /** Brings the group up to date for a frame, and says whether it has changed. */
  update(now = performance.now()): boolean {
    for (const node of this.#moving) this.#advance(node, now)
    const changed = this.#stale.size > 0 || this.#hasNewImages
    this.#hasNewImages = false
    for (const node of this.#stale) {
      let top = node
      for (let above = node.parent; above; above = above.parent) if (this.#stale.has(above)) top = above
      this.#place(top)
    }
    return this.#content.commit() || changed
  }

  /** Makes the next `update` place every node again. */
  refresh(): void {
    for (const node of this.#mirror.childrenOf()) this.#stale.add(node)
  }

  /** True if neither the node nor an ancestor was hidden at the last `update`. */
  shows(node: MirrorNode): boolean {
    return this.#states.get(node)?.visible ?? false
  }

  /** Returns the matrix from the node's frame to the group's, as of the last `update`. */
  matrixOf(node: MirrorNode): Matrix4 {
    return this.#states.get(node)?.matrix.clone() ?? new Matrix4()
  }

  /** Returns the box around the visible parts of a subtree, or by default of the whole scene, in the group's frame. */
  boundsOf(top?: MirrorNode): Box3 {
    const bounds = new Box3()
    const box = new Box3()
    const pending = top ? [top] : this.#mirror.childrenOf()
    for (const node of pending) {
      for (const { mesh, matrix } of this.#states.get(node)?.parts ?? [])
        bounds.union(box.copy(boxOf(mesh)).applyMatrix4(matrix))
      for (const child of this.#mirror.childrenOf(node)) pending.push(child)
    }
    return bounds.translate(this.origin)
  }

  /** Returns the node that a Raycaster's hit belongs to. */
  nodeOf(hit: Intersection): MirrorNode | undefined {
    const holder = hit.object.parent
    return holder instanceof Batch ? holder.partAt(hit)?.node : holder?.userData.node
  }

  /** Stops following the mirror, and frees what the group has made. */
  dispose(): void {
    this.#unsubscribe()
    this.#forgetAll()
    this.#content.release()
    this.#palette.dispose()
  }

  #follow({ reset, removed, changed, posed, repainted }: Changes): void {
    if (reset) this.#forgetAll()
    if (reset || repainted) {
      this.#palette.keep(this.#mirror.materials.values())
      this.refresh()
    }
    for (const node of removed) this.#forget(node)
    for (const node of changed) this.#stale.add(node)
    const { step, playing } = this.#mirror.clock
    const now = performance.now()
    const gap = now - this.#last.time
    const blends = playing && step > this.#last.step && gap < LONGEST_BLEND
    if (step !== this.#last.step) this.#last = { step, time: now }
    for (const node of posed) {
      const state = this.#states.get(node)
      if (state) state.goal = { pose: Pose.of(node), since: now, until: blends && !changed.has(node) ? now + gap : now }
      if (state) this.#moving.add(node)
    }
  }

  #advance(node: MirrorNode, now: number): void {
    const state = this.#states.get(node)
    if (!state?.goal) return
    const { pose, since, until } = state.goal
    this.#stale.add(node)
    if (now < until && since < until) {
      state.pose.approach(pose, Math.max(now - since, 0) / (until - since))
      state.goal.since = Math.max(now, since)
      return
    }
    state.pose = pose
    state.goal = undefined
    this.#moving.delete(node)
  }

  #place(top: MirrorNode): void {
    const pending = [top]
    for (const node of pending) {
      this.#stale.delete(node)
      const state = this.#states.get(node) ?? {
        pose: Pose.of(node),
        matrix: new Matrix4(),
        visible: true,
        parts: [],
      }
      this.#states.set(node, state)
      const above = node.parent && this.#states.get(node.parent)
      const { hidden = false, lift = 0 } = this.#options.adjust?.(node) ?? {}
      state.pose.toMatrix(state.matrix).elements[13] += lift
      if (above) state.matrix.premultiply(above.matrix)
      state.visible = (above?.visible ?? true) && !node.hidden && !hidden
      this.#drawParts(node, state)
      this.#drawFigure(node, state)
      for (const child of this.#mirror.childrenOf(node)) pending.push(child)
    }
  }

  /** Updates the node's parts. An unchanged part is left alone, so that its batch is not merged again. */
  #drawParts(node: MirrorNode, state: State): void {
    const old = state.parts
    state.parts = (state.visible ? node.parts : []).map(({ mesh, transform }, i) => {
      const matrix = this.#nearOrigin(matrixOf(transform).premultiply(state.matrix))
      const materials = mesh.sections.map(({ slot }) =>
        this.#palette.get(this.#mirror.materialOf(node, slot), node.kind),
      )
      const was = old[i]
      const isSame =
        was?.mesh === mesh && was.matrix.equals(matrix) && was.materials.every((each, j) => each === materials[j])
      return isSame ? was : { node, mesh, materials, matrix }
    })
    for (const [i, part] of old.entries()) if (state.parts[i] !== part) this.#content.erase(part)
    for (const [i, part] of state.parts.entries()) {
      if (old[i] !== part) this.#content.insert(part, this.#mirror.usersOf(part.mesh))
    }
  }

  #drawFigure(node: MirrorNode, state: State): void {
    const wanted = state.visible ? node.figure : undefined
    if (state.figure?.of !== wanted) {
      state.figure?.holder.removeFromParent().clear()
      state.figure = wanted && { of: wanted, holder: new Group() }
      const object = wanted && this.#options.figure?.(wanted)
      if (object && state.figure) this.#content.add(state.figure.holder.add(object))
    }
    if (!state.figure) return
    const matrix = this.#nearOrigin(state.matrix.clone())
    Object.assign(state.figure.holder, { matrix, matrixAutoUpdate: false, userData: { node } })
  }

  /** Makes `matrix` relative to `origin`. The first call sets `origin`, rounded to the nearest kilometre. */
  #nearOrigin(matrix: Matrix4): Matrix4 {
    const position = new Vector3().setFromMatrixPosition(matrix)
    if (!this.#anchored)
      this.#content.position.copy(this.origin.copy(position).divideScalar(1000).round().multiplyScalar(1000))
    this.#anchored = true
    return matrix.setPosition(position.sub(this.origin))
  }

  #forget(node: MirrorNode): void {
    const state = this.#states.get(node)
    for (const part of state?.parts ?? []) this.#content.erase(part)
    state?.figure?.holder.removeFromParent().clear()
    for (const nodes of [this.#states, this.#stale, this.#moving]) nodes.delete(node)
  }

  #forgetAll(): void {
    for (const node of this.#states.keys()) this.#forget(node)
    this.#stale.clear()
  }
}
