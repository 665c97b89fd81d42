import type { Signal } from '@preact/signals'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import type { Model } from '../model/model.js'
import type { Warnings } from '../model/warnings.js'
import { Button } from '../page/controls.js'
import { counted } from '../page/text.js'
import { doubtsUnits, type Source } from '../sessions/opening.js'
import { Rereading } from '../sessions/rereading.js'

interface Props {
  model: Model
  warnings: Warnings
  source: Signal<Source>
}

/** Every warning, in a pane of its own that the inspector cannot push about. Each highlights its nodes when clicked. */
export function WarningList({ model, warnings, source }: Props): VNode {
  const all = warnings.value
  const notes = source.value.warnings.filter(({ note }) => note)
  useEffect(() => {
    if (!all.some(({ nodes }) => String(nodes) === String(model.flagged.value))) model.flagged.value = []
  }, [all])
  return (
    <section class="warnings" aria-label="Warnings">
      <h2 class={all.length === 0 ? 'faint' : ''}>
        {all.length === 0 ? 'No warnings' : counted(all.length, 'warning')}
      </h2>
      {all.some(doubtsUnits) && <Rereading model={model} source={source} />}
      {all.map(({ message, nodes }) => (
        <Button key={message} class="warning" action={() => model.select(nodes[0], nodes)}>
          {message}
        </Button>
      ))}
      {notes.length > 0 && (
        <details>
          <summary>What the file became</summary>
          {notes.map(({ message }) => (
            <p key={message}>{message}</p>
          ))}
        </details>
      )}
    </section>
  )
}
