import { effect, type ReadonlySignal, signal, untracked } from '@preact/signals'
import { attempt } from '../page/notices.js'
import type { Model } from './model.js'

export interface Question<T> {
  /** An answer on one topic is never shown for another. */
  topic: string
  /** The question is asked again after every update, and not only after a revision. */
  followsMotion?: boolean
  ask(): T | Promise<T>
}

/**
 * Returns the answer to whichever question `wanted` gives, kept current. It asks once at a time, and so skips revisions.
 * The answer is absent while no question is wanted, and until the first on a topic arrives.
 */
export function followAnswer<T>(model: Model, wanted: () => Question<T> | undefined): ReadonlySignal<T | undefined> {
  const answer = signal<T>()
  const isAsking = signal(false)
  let topic: string | undefined
  let asked: string | undefined

  async function ask(question: Question<T>): Promise<void> {
    isAsking.value = true
    await attempt(async () => {
      const value = await question.ask()
      if (question.topic === topic) answer.value = value
    })
    isAsking.value = false
  }

  effect(() => {
    const question = model.updates.value > 0 ? wanted() : undefined
    if (question?.topic !== topic) {
      topic = question?.topic
      answer.value = asked = undefined
    }
    const { cursor, revision } = model.mirror
    const moment = `${cursor?.incarnation} ${question?.followsMotion ? cursor?.sequence : revision}`
    if (!question || isAsking.value || moment === asked) return
    asked = moment
    untracked(() => ask(question))
  })
  return answer
}
