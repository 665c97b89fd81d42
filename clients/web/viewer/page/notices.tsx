import { signal } from '@preact/signals'
import type { VNode } from 'preact'
import { messageOf } from './text.js'

/** Work that the user waits for. */
export interface Progress {
  text: string
  /** From 0 to 1. Without it, the bar shows only that work is going on. */
  share?: number
  cancel?: () => void
}

/** In milliseconds. */
const NOTICE_LIFE = 7000

/** True while calls are waiting for the server to come back. */
export const isServerAway = signal(false)
export const OUTAGE = 'The server cannot be reached. Trying again…'

const notice = signal<{ text: string }>()
const progress = signal<Progress>()
const report = signal<{ title: string; lines: readonly string[] }>()

/** Shows a short message for a few seconds. */
export function notify(text: string): void {
  const shown = { text }
  notice.value = shown
  setTimeout(() => {
    if (notice.value === shown) notice.value = undefined
  }, NOTICE_LIFE)
}

/** Shows a list until the user closes it. */
export function showReport(title: string, lines: readonly string[]): void {
  report.value = { title, lines }
}

/** Runs `action`, and tells the user if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action()
  } catch (error) {
    notify(messageOf(error))
  }
}

/** Runs `work` under a progress bar with a Cancel button. Work that is cancelled ends without an error. */
export async function withProgress(
  text: string,
  work: (signal: AbortSignal, advance: (text: string, share?: number) => void) => Promise<void>,
): Promise<void> {
  const controller = new AbortController()
  const cancel = (): void => controller.abort()
  const advance = (text: string, share?: number): void => {
    progress.value = { text, share, cancel }
  }
  advance(text)
  try {
    await work(controller.signal, advance)
  } catch (error) {
    if (!controller.signal.aborted) throw error
  } finally {
    if (progress.value?.cancel === cancel) progress.value = undefined
  }
}

export function ProgressBar({ text, share, cancel }: Progress): VNode {
  return (
    <div class="progress">
      <span>{text}</span>
      {share === undefined ? (
        <progress key="endless" aria-label={text} />
      ) : (
        <progress aria-label={text} value={share} />
      )}
      {isServerAway.value && <p role="status">{OUTAGE}</p>}
      {cancel && (
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      )}
    </div>
  )
}

const openModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal()

/** Everything that floats over the page. */
export function Notices(): VNode {
  return (
    <>
      {progress.value && <ProgressBar {...progress.value} />}
      {notice.value && (
        <div class="notice" role="alert">
          {notice.value.text}
        </div>
      )}
      {report.value && (
        <dialog class="report" ref={openModal} onClose={() => (report.value = undefined)}>
          <h2>{report.value.title}</h2>
          <ul>
            {report.value.lines.map((line, i) => (
              <li key={i}>{line}</li>
            ))}
          </ul>
          <form method="dialog">
            <button type="submit">Close</button>
          </form>
        </dialog>
      )}
    </>
  )
}
