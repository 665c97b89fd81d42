import { useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { useId, useRef } from 'preact/hooks'
import type { Parameter } from '../../src/gen/lintel/v1/scene_pb.js'
import { Slide } from '../editing/slide.js'
import { NumberBox } from '../inspector/number_box.js'
import { formatOfParameter, type NumberFormat, writeNumber } from '../inspector/numbers.js'
import type { Model } from '../model/model.js'
import { messageOf } from '../page/text.js'

interface Props {
  model: Model
  name: string
  parameter: Parameter
}

/** Returns the ends and the step of a slider. What the parameter does not give is made up to suit the value `around`. */
function trackOf({ min, max }: NumberFormat, ownStep: number, around: number): Record<'min' | 'max' | 'step', number> {
  const reach = 2 * Math.max(...[around, min ?? 0, max ?? 0].map(Math.abs)) || 10
  const [low, high] = [min ?? (around > 0 ? 0 : -reach), max ?? reach]
  const step = ownStep || Number(`1e${Math.floor(Math.log10(high - low || 1)) - 2}`)
  // A slider counts its steps from its low end.
  return { min: min ?? Number((Math.floor(low / step) * step).toPrecision(12)), max: high, step }
}

/** Returns the parameter's track. A made-up end moves only when the value passes it, and so never during a drag. */
function useTrack(parameter: Parameter): ReturnType<typeof trackOf> {
  const { value, step } = parameter
  const format = formatOfParameter(parameter)
  const around = useRef(value)
  const { min, max } = trackOf(format, step, around.current)
  if (value < min || value > max) around.current = value
  return trackOf(format, step, around.current)
}

/**
 * A slider and a number box for one parameter. They show the scene's value, except while the user moves the slider. All
 * that happens while the pointer or a key is held down is one step of undo.
 */
export function Slider({ model, name, parameter }: Props): VNode {
  /** Where the user has put the slider, for as long as the scene may not be there. */
  const draft = useSignal<number>()
  const refusal = useSignal<{ text: string }>()
  const slide = useRef<Slide>(undefined)
  const heldBy = useRef<'pointer' | 'key'>(undefined)
  const [sliderId, refusalId] = [useId(), useId()]
  const track = useTrack(parameter)
  const format = { ...formatOfParameter(parameter), step: track.step }
  const value = draft.value ?? parameter.value

  function onAnswer(sent: number, error?: unknown): void {
    refusal.value = error === undefined ? undefined : { text: messageOf(error) }
    if (error !== undefined && draft.value === sent) draft.value = undefined
  }

  function move(to: number): void {
    draft.value = to
    slide.current ??= new Slide(model.history, name, onAnswer)
    slide.current.moveTo(to)
    // A screen reader moves the slider with neither a pointer nor a key.
    if (!heldBy.current) release()
  }

  async function release(): Promise<void> {
    const [ended, last] = [slide.current, draft.value]
    slide.current = heldBy.current = undefined
    if (!ended) return
    await ended.end()
    if (!slide.current && draft.value === last) draft.value = undefined
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (heldBy.current === 'pointer') {
      // An undo in the middle of a drag would take back the step before the drag.
      event.stopPropagation()
      return
    }
    if (event.ctrlKey || event.metaKey) release()
    heldBy.current = 'key'
  }

  async function type(typed = value): Promise<void> {
    refusal.value = undefined
    try {
      await model.history.edit([{ setParameters: { values: { [name]: typed } } }])
    } catch (error) {
      // The field at fault may be a bound one, of any node, so the box must show the whole message.
      throw new Error(messageOf(error))
    }
  }

  return (
    <div class="parameter">
      <label for={sliderId}>{name}</label>
      <NumberBox isRequired label={`${name} as a number`} format={format} value={value} change={type} />
      <input
        id={sliderId}
        type="range"
        {...track}
        value={value}
        aria-valuetext={`${writeNumber(value, format)} ${format.symbol}`.trim()}
        aria-describedby={refusal.value && refusalId}
        onInput={({ currentTarget }) => move(currentTarget.valueAsNumber)}
        onPointerDown={() => (heldBy.current = 'pointer')}
        onPointerUp={release}
        onPointerCancel={release}
        onKeyDown={onKeyDown}
        onKeyUp={() => heldBy.current === 'key' && release()}
        onBlur={release}
      />
      {refusal.value && (
        <span id={refusalId} class="message" role="alert">
          {refusal.value.text}
        </span>
      )}
    </div>
  )
}
