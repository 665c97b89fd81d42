import { useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { followAnswer } from '../model/answer.js'
import type { Model } from '../model/model.js'
import { Button } from '../page/controls.js'

const MOST_SHOWN = 200

/** What the check finds, kept current while it is unfolded. Each finding highlights its nodes when clicked. */
export function Findings({ model }: { model: Model }): VNode {
  const isOpen = useSignal(false)
  const findings = useMemo(() => {
    const question = { topic: 'check', ask: async () => (await model.session.check()).findings }
    return followAnswer(model, () => (isOpen.value ? question : undefined))
  }, [model]).value
  return (
    <section aria-label="Check">
      <details onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
        <summary>Check</summary>
        <div class="sheet">
          {findings?.slice(0, MOST_SHOWN).map(({ message, remedy, nodes }) => (
            <Button key={message} class="warning" action={() => model.select(nodes[0], nodes)}>
              {message}; {remedy}
            </Button>
          ))}
          {findings && findings.length > MOST_SHOWN && <p class="faint">And {findings.length - MOST_SHOWN} more.</p>}
          {!findings?.length && <p class="faint">{findings ? 'It passes every check.' : 'Checking…'}</p>}
        </div>
      </details>
    </section>
  )
}
