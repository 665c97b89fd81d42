import {
  create,
  type DescField,
  type DescMessage,
  type JsonObject,
  type JsonValue,
  ScalarType,
} from '@bufbuild/protobuf'
import { h } from './dom.js'

/** Takes the field's new value as Protobuf JSON, or nothing to clear it. It gets a function, since reading may fail. */
export type Commit = (read: () => JsonValue | undefined) => void

/** Longer values would stall the page. */
const LONGEST_JSON = 20_000

const isNumber = ({ fieldKind, scalar }: DescField): boolean =>
  fieldKind === 'scalar' && ![ScalarType.BOOL, ScalarType.STRING, ScalarType.BYTES].includes(scalar)

const defaultOf = (field: DescField): unknown => (create(field.parent) as Record<string, unknown>)[field.localName]

export function row(label: string, control: HTMLElement): HTMLElement {
  return h('label', { className: 'field' }, h('span', {}, label), control)
}

/** An empty one leaves the field absent, and shows its default if it has one. */
function numberInput(field: DescField, value: JsonValue | undefined): HTMLInputElement {
  const placeholder = field.proto.defaultValue
  return h('input', { type: 'number', step: 'any', value: String(value ?? ''), placeholder, title: field.name })
}

/** For a message such as a point, which is replaced whole. */
function numbersInput(type: DescMessage, value: JsonObject | undefined, commit: Commit): HTMLElement {
  const inputs = type.fields.map((field) => [field.jsonName, numberInput(field, value?.[field.jsonName])] as const)
  const read = (): JsonValue =>
    Object.fromEntries(inputs.flatMap(([name, input]) => (input.value ? [[name, input.valueAsNumber]] : [])))
  return h('span', { className: 'numbers', onchange: () => commit(read) }, ...inputs.map(([, input]) => input))
}

function choiceInput(
  field: DescField & { fieldKind: 'enum' },
  value: JsonValue | undefined,
  commit: Commit,
): HTMLElement {
  const options = field.enum.values.map(({ name, localName, number }) => {
    const selected = value === undefined ? number === (defaultOf(field) ?? 0) : name === value
    return h('option', { value: name, selected }, localName.toLowerCase().replaceAll('_', ' '))
  })
  const select = h('select', { onchange: () => commit(() => select.value) }, ...options)
  return select
}

function jsonInput(value: JsonValue | undefined, commit: Commit): HTMLElement {
  const text = JSON.stringify(value) ?? ''
  if (text.length > LONGEST_JSON) return h('span', { className: 'faint' }, 'too large to edit here')
  const area = h('textarea', { value: text, rows: text ? 3 : 1, placeholder: 'JSON', spellcheck: false })
  area.onchange = () => commit(() => (area.value.trim() ? JSON.parse(area.value) : undefined))
  return area
}

function controlFor(field: DescField, value: JsonValue | undefined, commit: Commit): HTMLElement {
  if (field.fieldKind === 'enum') return choiceInput(field, value, commit)
  if (field.fieldKind === 'message' && field.message.fields.every(isNumber)) {
    return numbersInput(field.message, value as JsonObject | undefined, commit)
  }
  if (field.fieldKind !== 'scalar') return jsonInput(value, commit)
  if (field.scalar === ScalarType.BOOL) {
    const box = h('input', { type: 'checkbox', checked: Boolean(value ?? defaultOf(field)) })
    return Object.assign(box, { onchange: () => commit(() => box.checked) })
  }
  const input = isNumber(field) ? numberInput(field, value) : h('input', { value: String(value ?? '') })
  input.onchange = () =>
    commit(() => (input.value === '' ? undefined : isNumber(field) ? input.valueAsNumber : input.value))
  return input
}

/** A form control for any field, from its description in the .proto file. */
export function fieldRow(field: DescField, value: JsonValue | undefined, commit: Commit): HTMLElement {
  return row(field.name.replaceAll('_', ' '), controlFor(field, value, commit))
}
