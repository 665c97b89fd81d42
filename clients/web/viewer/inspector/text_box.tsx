import { useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { useId, useLayoutEffect, useRef } from 'preact/hooks'
import { EditError_Code } from '../../src/gen/lintel/v1/edit_pb.js'
import { RefusedError } from '../../src/index.js'
import { chordOf } from '../editing/keys.js'
import { notify } from '../page/notices.js'
import { messageOf } from '../page/text.js'

interface TextBoxProps {
  label: string
  /** The value that the model has now. */
  text: string
  placeholder?: string
  /** The name of a coordinate, which stands before the text. */
  axis?: string
  /** The unit, which stands after the text. */
  symbol?: string
  isMultiline?: boolean
  /** Changes the model, and returns once `text` shows that. What it throws is shown beside the box. */
  commit: (text: string) => Promise<void>
  /** Returns the text after so many steps of the arrow keys. */
  step?: (text: string, steps: number) => string
}

/** What the user has typed, for as long as the model does not have it. */
interface Draft {
  text: string
  state: 'typed' | 'sent' | 'refused'
  message?: string
}

const STEPS: Record<string, number> = { arrowup: 1, arrowdown: -1, 'shift+arrowup': 10, 'shift+arrowdown': -10 }

/**
 * The node and the field are plain to see beside the box, so a refusal gives only its reason. But a bound field is named,
 * since it may be another that had to move along, such as the end of the next wall.
 */
function reasonOf(error: unknown): string {
  const { field, reason, code } = error instanceof RefusedError ? error.detail : {}
  return field && code !== EditError_Code.NOT_OWNER ? `It ${reason}.` : messageOf(error)
}

/**
 * Shows the model's value, and follows it even while it has the focus, until the user types. What is typed is committed
 * by Enter or by leaving the box, and dropped by Esc or Ctrl+Z. What was refused also goes if the value changes while the user is elsewhere.
 */
export function TextBox({ label, text, placeholder, axis, symbol, isMultiline, commit, step }: TextBoxProps): VNode {
  // A signal is up to date at once, so events in quick succession see each other's work.
  const draft = useSignal<Draft>()
  const box = useRef<HTMLLabelElement>(null)
  const [boxId, messageId] = [useId(), useId()]
  useLayoutEffect(() => {
    if (draft.value?.state === 'refused' && document.activeElement?.id !== boxId) draft.value = undefined
  }, [text])

  async function send(read: () => string): Promise<void> {
    let sent = draft.value
    try {
      sent = { text: read(), state: 'sent' }
      draft.value = sent
      await commit(sent.text)
      if (draft.value === sent) draft.value = undefined
    } catch (error) {
      if (!box.current) notify(`${label}: ${reasonOf(error)}`)
      if (draft.value === sent) draft.value = { text: sent?.text ?? text, state: 'refused', message: reasonOf(error) }
    }
  }

  function sendDraftIf(...states: Draft['state'][]): void {
    const current = draft.value
    if (current && states.includes(current.state)) send(() => current.text)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const chord = chordOf(event)
    const steps = STEPS[chord]
    const isDropped = (chord === 'escape' || chord === 'control+z') && draft.value && draft.value.state !== 'sent'
    if (event.isComposing) return
    if (isDropped) draft.value = undefined
    else if (chord === 'enter') sendDraftIf('typed', 'refused')
    else if (steps && step) send(() => step(draft.value?.text ?? text, steps))
    else return
    event.preventDefault()
    event.stopPropagation()
  }

  const { message, state } = draft.value ?? {}
  const attributes = {
    value: draft.value?.text ?? text,
    id: boxId,
    placeholder,
    spellcheck: false,
    'aria-label': label,
    'aria-invalid': message !== undefined,
    'aria-describedby': message && messageId,
    'data-draft': state,
    onInput: ({ target }: Event) => (draft.value = { text: (target as HTMLInputElement).value, state: 'typed' }),
    onBlur: () => sendDraftIf('typed'),
    onKeyDown,
  }
  return (
    <>
      <label ref={box} class="box" for={boxId}>
        {axis && <i>{axis}</i>}
        {isMultiline ? <textarea rows={text ? 3 : 1} {...attributes} /> : <input autocomplete="off" {...attributes} />}
        {symbol && <small>{symbol}</small>}
      </label>
      {message && (
        <span id={messageId} class="message" role="alert">
          {message}
        </span>
      )}
    </>
  )
}
