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

/** A model has so many creases that lines would blacken it, and what is seen through has no outline to draw. */
const hasEdges = ({ node, materials }: Part): boolean =>
  !node.model?.loaded && materials.some(({ transparent, alphaTest }) => !transparent && alphaTest === 0)

/** Parts that are drawn together: one call for each material, and one for their edges. */
export abstract class Batch extends Group {
  readonly parts = new Set<Part>()
  /** As they were last committed. */
  protected drawn: Part[] = []

  constructor(protected readonly edges?: LineBasicMaterial) {
    super()
  }

  abstract hasRoom(): boolean
  abstract partAt(hit: Intersection): Part | undefined

  /** Call it after parts have come or gone. */
  commit(): void {
    this.drawn = [...this.parts]
  }

  /** Frees all but the materials. */
  release(): void {
    for (const child of this.children) {
      ;(child as Mesh).geometry.dispose()
      if (child instanceof InstancedMesh) child.dispose()
    }
    this.clear()
  }

  /** Light passes through what is transparent. */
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

/** Of meshes that few nodes use, such as mitred walls. It is small enough to bake again whenever one changes. */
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

/** Of one mesh with one set of materials, either always mirrored or never. Its `edges` must be made for instancing. */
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
