import { Group, type LineBasicMaterial } from 'three'
import { type Batch, InstancedBatch, MergedBatch, type Part } from './batch.js'

/** A mesh is drawn by instancing if at least this many parts use it. */
const FEWEST_INSTANCES = 8

/** Sorts parts into merged and instanced batches, so that a scene takes few draw calls. */
export class Batches extends Group {
  readonly #edges?: LineBasicMaterial
  readonly #instancedEdges?: LineBasicMaterial
  /** For each batch name, the batch that takes the next part. A full batch is replaced here by a new one. */
  readonly #open = new Map<string, Batch>()
  readonly #homes = new Map<Part, Batch>()
  readonly #touched = new Set<Batch>()

  constructor(edges?: LineBasicMaterial) {
    super()
    this.#edges = edges
    this.#instancedEdges = edges && Object.assign(edges.clone(), { defines: { USE_INSTANCING: '' } })
  }

  /** Adds a part. `users` is the number of parts in the scene that have the same mesh. */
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

  /** Updates the batches whose parts have changed, and returns whether there were any. */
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

  /** Frees the batches. Call it after erasing every part. */
  release(): void {
    this.commit()
    this.#instancedEdges?.dispose()
  }
}
