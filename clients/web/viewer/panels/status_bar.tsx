import type { ReadonlySignal } from '@preact/signals'
import type { VNode } from 'preact'
import type { Model } from '../model/model.js'
import { counted, figure } from '../page/text.js'
import type { Stage } from '../picture/stage.js'

/** How the watch on the session is doing. */
export interface Link {
  state: 'Connecting' | 'Connected' | 'Reconnecting'
  /** The share of a large snapshot that has arrived, while one is arriving. */
  share?: number
  /** The size of the last update. */
  bytes?: number
}

const sizeOf = (bytes: number): string => (bytes < 10_000 ? `${bytes} B` : `${figure(bytes / 1000, 0)} kB`)

export function StatusBar({ model, stage, link }: { model: Model; stage?: Stage; link: ReadonlySignal<Link> }): VNode {
  const { state, bytes = 0 } = link.value
  const { revision, clock, nodes } = model.mirror
  const unsaved = model.history.unsaved.value
  return (
    <footer class="status row">
      <span class="connection" role="status" data-state={state}>
        {state}
      </span>
      <span>revision {String(revision)}</span>
      <span class="detail">round trip {figure(model.history.roundTrip.value)} ms</span>
      <span class="detail">last update {sizeOf(bytes)}</span>
      <span>{counted(nodes.size, 'node')}</span>
      <span>{stage?.frame.value?.drawCalls ?? 0} draw calls</span>
      {clock.step > 0n && <span>{figure(clock.time, 2)} s</span>}
      {unsaved > 0 && <b class="unsaved">{counted(unsaved, 'edit')} not saved yet</b>}
    </footer>
  )
}
