import type { Edit } from '../../src/index.js'
import type { Edits, History } from '../model/history.js'

/**
 * One drag of a parameter's slider, as a run of batches that undo as one. A value is sent only once the mirror shows the
 * one before, and the values in between are skipped, so neither the server nor this tab gets a backlog.
 */
export class Slide {
  /** The edits that give the parameter the value that it had before the drag. */
  #restore: Edits = []
  #next?: number
  #isSending = false

  /** `onAnswer` gets each value that was sent, with the error if it failed. */
  constructor(
    private readonly history: History,
    private readonly name: string,
    private readonly onAnswer: (value: number, error?: unknown) => void,
  ) {}

  async moveTo(value: number): Promise<void> {
    this.#next = value
    if (this.#isSending) return
    this.#isSending = true
    while (this.#next !== undefined) await this.history.inTurn(() => this.#send())
    this.#isSending = false
  }

  /** Sends the last value ahead of any later edit or undo, and returns once the mirror shows it. */
  end(): Promise<void> {
    return this.history.inTurn(async () => {
      await this.#send()
      this.history.remember(this.#restore)
    })
  }

  async #send(): Promise<void> {
    const value = this.#next
    if (value === undefined) return
    this.#next = undefined
    try {
      const inverse = await this.history.send([{ setParameters: { values: { [this.name]: value } } }])
      // The inverse of a step that changed nothing sets nothing, and so could not undo the later steps.
      const sets = ({ action }: Edit): boolean =>
        action.case === 'setParameters' && Object.hasOwn(action.value.values, this.name)
      if (this.#restore.length === 0 && inverse.some(sets)) this.#restore = inverse
      this.onAnswer(value)
    } catch (error) {
      this.onAnswer(value, error)
    }
  }
}
