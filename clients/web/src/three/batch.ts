import {
  BufferGeometry,
  Group,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InstancedMesh,
  type Intersection,
  type LineBasicMaterial,
  LineSegments,
  type Material,
  Matrix4,
  Mesh,
} from 'three'
import type { MirrorNode } from '../mirror.js'
import { bakeEdges, bakeFaces, type Piece } from './bake.js'

/** One part of a node. */
export interface Part extends Piece {
  readonly node: MirrorNode
}

/** Loaded models get no edge lines, which would blacken them. Nor do parts that are wholly transparent or cut out. */
const hasEdges = ({ node, materials }: Part): boolean =>
  !node.model?.loaded && materials.some(({ transparent, alphaTest }) => !transparent && alphaTest === 0)

/** Parts that are drawn together, with one draw call for each material and one for their edges. */
export abstract class Batch extends Group {
  readonly parts = new Set<Part>()
  /** The parts as of the last `commit`, in the order of the buffers. */
  protected drawn: Part[] = []

  constructor(protected readonly edges?: LineBasicMaterial) {
    super()
  }

  abstract hasRoom(): boolean
  abstract partAt(hit: Intersection): Part | undefined

  /** Updates the buffers. Call it after adding or removing parts. */
  commit(): void {
    this.drawn = [...this.parts]
  }

  /** Frees the batch's geometries, but not its materials, which other batches share. */
  release(): void {
    for (const child of this.children) {
      ;(child as Mesh).geometry.dispose()
      if (child instanceof InstancedMesh) child.dispose()
    }
    this.clear()
  }

  /** Adds a mesh to draw. By default it casts a shadow unless its material is transparent. */
  protected addFaces(faces: Mesh<BufferGeometry, Material>): void {
    const { transparent, userData } = faces.material
    this.add(Object.assign(faces, { castShadow: userData.castShadow ?? !transparent, receiveShadow: true }))
  }

  protected addEdges(geometry: BufferGeometry, parts: readonly Part[]): void {
    const outlined = parts.filter(hasEdges)
    if (!this.edges || outlined.length === 0) return
    const lines = new LineSegments(geometry.setAttribute('position', bakeEdges(outlined)), this.edges)
    this.add(Object.assign(lines, { frustumCulled: false, raycast: () => {} }))
  }
}

/** Merges meshes that few nodes use, such as mitred walls. It is kept small, since any change merges it again. */
export class MergedBatch extends Batch {
  static readonly MOST_VERTICES = 60_000
  vertexCount = 0

  hasRoom(): boolean {
    return this.vertexCount < MergedBatch.MOST_VERTICES
  }

  partAt({ object, faceIndex }: Intersection): Part | undefined {
    return this.drawn[object.userData.owners[faceIndex ?? -1]]
  }

  override commit(): void {
    super.commit()
    this.release()
    for (const [material, { geometry, owners }] of bakeFaces(this.drawn)) {
      this.addFaces(Object.assign(new Mesh(geometry, material), { userData: { owners } }))
    }
    this.addEdges(new BufferGeometry(), this.drawn)
  }
}

const MIRROR = new Matrix4().makeScale(-1, 1, 1)

/**
 * Draws instances of one mesh with one set of materials. Either all instances are reflected or none is. The `edges`
 * material must have instancing enabled.
 */
export class InstancedBatch extends Batch {
  #matrices = new InstancedBufferAttribute(new Float32Array(), 16)

  hasRoom(): boolean {
    return true
  }

  partAt({ instanceId }: Intersection): Part | undefined {
    return this.drawn[instanceId ?? -1]
  }

  override commit(): void {
    super.commit()
    const [first] = this.drawn
    if (!first) return
    // three.js cannot mirror one instance, so the mesh itself is mirrored.
    const flip = first.matrix.determinant() < 0 ? MIRROR : new Matrix4()
    if (this.drawn.length > this.#matrices.count) this.#allocate({ ...first, matrix: flip }, 2 * this.drawn.length)
    const matrix = new Matrix4()
    for (const [i, part] of this.drawn.entries())
      matrix.multiplyMatrices(part.matrix, flip).toArray(this.#matrices.array, 16 * i)
    this.#matrices.needsUpdate = true
    for (const child of this.children) {
      if (child instanceof InstancedMesh)
        Object.assign(child, { count: this.drawn.length, boundingBox: null, boundingSphere: null })
      else (child as LineSegments<InstancedBufferGeometry>).geometry.instanceCount = this.drawn.length
    }
  }

  #allocate(part: Part, capacity: number): void {
    this.release()
    const instanceMatrix = new InstancedBufferAttribute(new Float32Array(16 * capacity), 16)
    this.#matrices = instanceMatrix
    for (const [material, { geometry }] of bakeFaces([part])) {
      this.addFaces(Object.assign(new InstancedMesh(geometry, material, 0), { instanceMatrix, frustumCulled: false }))
    }
    this.addEdges(new InstancedBufferGeometry().setAttribute('instanceMatrix', instanceMatrix), [part])
  }
}
