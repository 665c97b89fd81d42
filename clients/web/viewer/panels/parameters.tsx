import type { VNode } from 'preact'
import type { Parameter } from '../../src/gen/lintel/v1/scene_pb.js'
import { formatOfParameter, writeNumber } from '../inspector/numbers.js'
import type { Model } from '../model/model.js'
import { Slider } from './slider.js'

const { compare } = new Intl.Collator(undefined, { numeric: true })

/** A parameter that an expression computes from others, and that therefore cannot be set. */
function Computed({ name, parameter }: { name: string; parameter: Parameter }): VNode {
  return (
    <div class="parameter">
      <span>{name}</span>
      <output aria-label={name} aria-live="off">
        {writeNumber(parameter.value, formatOfParameter(parameter))} <small class="faint">{parameter.unit}</small>
      </output>
      <code>= {parameter.expression}</code>
    </div>
  )
}

/** The scene's parameters in order of name: first those with a slider, and then the computed ones. */
export function Parameters({ model }: { model: Model }): VNode | null {
  const all = [...model.parameters.value].sort(([a], [b]) => compare(a, b))
  if (all.length === 0) return null
  return (
    <section class="parameters" aria-label="Parameters" tabIndex={-1}>
      <h2>Parameters</h2>
      {all.map(([name, parameter]) => !parameter.expression && <Slider key={name} {...{ model, name, parameter }} />)}
      {all.map(([name, parameter]) => !!parameter.expression && <Computed key={name} {...{ name, parameter }} />)}
    </section>
  )
}
