import type { Edits, History } from '../model/history.js'
import { attempt } from '../page/notices.js'

/**
 * A drag, as a run of batches that undo as one. Each starts again from the scene as it was, so a corner that passes over
 * another does not pick it up. Steps that come while one is in flight are skipped, but for the last.
 */
export class Gesture {
  /** The edits that take the scene back to where it was before the drag. */
  #restore: Edits = []
  #next?: Edits

  constructor(private readonly history: History) {}

  /** `edits` must only update nodes. */
  step(edits: Edits): void {
    const isWaiting = this.#next !== undefined
    this.#next = edits
    if (!isWaiting) attempt(() => this.history.inTurn(() => this.#send()))
  }

  /** Takes back every step, and leaves nothing to undo. */
  cancel(): void {
    this.step([])
  }

  end(): void {
    this.history.inTurn(async () => this.history.remember(this.#restore))
  }

  async #send(): Promise<void> {
    const batch = [...this.#restore, ...(this.#next ?? [])]
    this.#next = undefined
    const inverse = await this.history.send(batch)
    // The batch is the old restore and then the step, so its inverse begins with what undoes the step. The rest has one
    // edit for each of the old restore's, and would only redo the step before.
    this.#restore = inverse.slice(0, inverse.length - this.#restore.length)
  }
}
