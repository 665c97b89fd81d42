import { Group, type LineBasicMaterial } from 'three'
import { type Batch, InstancedBatch, MergedBatch, type Part } from './batch.js'

/** A mesh that this many parts use is instanced. */
const FEWEST_INSTANCES = 8

/** Draws parts in few calls. */
export class Batches extends Group {
  readonly #edges?: LineBasicMaterial
  readonly #instancedEdges?: LineBasicMaterial
  /** By name: the batch that takes the next part. */
  readonly #open = new Map<string, Batch>()
  readonly #homes = new Map<Part, Batch>()
  readonly #touched = new Set<Batch>()

  constructor(edges?: LineBasicMaterial) {
    super()
    this.#edges = edges
    this.#instancedEdges = edges && Object.assign(edges.clone(), { defines: { USE_INSTANCING: '' } })
  }

  /** `users` is how many parts of the scene have its mesh. */
  insert(part: Part, users: number): void {
    const { node, mesh, materials, matrix } = part
    const vertexCount = mesh.positions.length / 3
    const isInstanced = users >= FEWEST_INSTANCES || vertexCount > MergedBatch.MOST_VERTICES / 4
    const name = isInstanced ? `${mesh.id} ${matrix.determinant() < 0} ${materials.map(({ uuid }) => uuid)}` : node.kind
    let batch = this.#open.get(name)
    if (!batch?.hasRoom()) {
      batch = isInstanced ? new InstancedBatch(this.#instancedEdges) : new MergedBatch(this.#edges)
      this.#open.set(name, Object.assign(batch, { name }))
      this.add(batch)
    }
    batch.parts.add(part)
    if (batch instanceof MergedBatch) batch.vertexCount += vertexCount
    this.#homes.set(part, batch)
    this.#touched.add(batch)
  }

  erase(part: Part): void {
    const batch = this.#homes.get(part)
    if (!batch) return
    batch.parts.delete(part)
    if (batch instanceof MergedBatch) batch.vertexCount -= part.mesh.positions.length / 3
    this.#homes.delete(part)
    this.#touched.add(batch)
  }

  /** Makes what is drawn match the parts, and says whether that changed it. */
  commit(): boolean {
    const changed = this.#touched.size > 0
    for (const batch of this.#touched) {
      if (batch.parts.size > 0) {
        batch.commit()
        continue
      }
      batch.removeFromParent().release()
      if (this.#open.get(batch.name) === batch) this.#open.delete(batch.name)
    }
    this.#touched.clear()
    return changed
  }

  /** Call it once every part is erased. */
  release(): void {
    this.commit()
    this.#instancedEdges?.dispose()
  }
}
