import { attempt } from './dom.js'
import type { Edits, Model } from './model.js'

/**
 * A drag, as a run of batches that undo as one. Each starts again from the scene as it was, so a corner that passes over
 * another does not pick it up. Steps that come while one is in flight are skipped, but for the last.
 */
export class Gesture {
  #restore: Edits = []
  #next?: Edits

  constructor(private readonly model: Model) {
    model.isDragging = true
  }

  /** `edits` must only update nodes. */
  step(edits: Edits): void {
    const isWaiting = this.#next !== undefined
    this.#next = edits
    if (!isWaiting) attempt(() => this.model.inTurn(() => this.#send()))
  }

  end(): void {
    this.model.isDragging = false
    this.model.inTurn(async () => this.model.remember(this.#restore))
  }

  async #send(): Promise<void> {
    const batch = [...this.#restore, ...(this.#next ?? [])]
    this.#next = undefined
    const { inverse } = await this.model.send(batch)
    // An inverse runs backward, and has one edit for each update.
    this.#restore = inverse.slice(0, inverse.length - this.#restore.length)
  }
}
