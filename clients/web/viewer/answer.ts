import { attempt } from './dom.js'
import type { Model } from './model.js'

/** What is wanted now. */
export interface Question<T> {
  /** An answer on one topic is never shown for another. */
  topic: string
  /** It is asked again after every update, and not only after a revision. */
  followsMotion?: boolean
  ask(): T | Promise<T>
}

/** The answer to a question about the session, kept current. It asks once at a time, and so skips revisions. */
export class Answer<T> {
  /** Absent while none is wanted, and until the first on a topic arrives. */
  value?: T
  readonly #listeners: (() => void)[] = []
  #topic?: string
  #asked?: string
  #isAsking = false

  constructor(
    private readonly model: Model,
    private readonly question: () => Question<T> | undefined,
  ) {
    model.mirror.subscribe(() => this.refresh())
    model.onChoice(() => this.refresh())
  }

  subscribe(listener: () => void): void {
    this.#listeners.push(listener)
  }

  /** Call it when the question may have changed. */
  async refresh(): Promise<void> {
    const { cursor, revision } = this.model.mirror
    const question = cursor && this.question()
    if (question?.topic !== this.#topic) {
      this.#topic = question?.topic
      this.#asked = undefined
      this.#set(undefined)
    }
    const moment = `${cursor?.incarnation} ${question?.followsMotion ? cursor?.sequence : revision}`
    if (!question || this.#isAsking || moment === this.#asked) return
    this.#asked = moment
    this.#isAsking = true
    await attempt(async () => {
      const value = await question.ask()
      if (question.topic === this.#topic) this.#set(value)
    })
    this.#isAsking = false
    this.refresh()
  }

  #set(value?: T): void {
    this.value = value
    for (const listener of this.#listeners) listener()
  }
}
