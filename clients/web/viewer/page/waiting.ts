import { effect, signal } from '@preact/signals'

export const isTabVisible = signal(!document.hidden)
document.addEventListener('visibilitychange', () => (isTabVisible.value = !document.hidden))

/** Waits until `condition` holds, or fails if cancelled. It is tested again whenever a signal that it has read changes. */
export function until(condition: () => boolean, cancelling?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    cancelling?.addEventListener('abort', reject)
    effect(function () {
      if (!condition()) return
      this.dispose()
      resolve()
    })
  })
}
