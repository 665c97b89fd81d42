import { effect, signal } from '@preact/signals'

export const isTabVisible = signal(!document.hidden)
document.addEventListener('visibilitychange', () => (isTabVisible.value = !document.hidden))

/** Waits until `condition` holds. It is tested again whenever a signal that it has read changes. */
export function until(condition: () => boolean): Promise<void> {
  return new Promise((resolve) =>
    effect(function () {
      if (!condition()) return
      this.dispose()
      resolve()
    }),
  )
}
