import { type DescField, type JsonObject, type JsonValue, toJson } from '@bufbuild/protobuf'
import { TransformSchema } from '../src/gen/lintel/v1/geometry_pb.js'
import { type Node, NodeSchema } from '../src/gen/lintel/v1/scene_pb.js'
import type { EditJson, MirrorNode } from '../src/index.js'
import { attempt, button, figure, fill, h } from './dom.js'
import { fieldRow } from './fields.js'
import { isDerived, labelOf, type Model } from './model.js'

/** A system places these, so they take no transform. */
const PLACED = ['level', 'wall', 'slab', 'ceiling', 'stair_segment']

function noteOnDerived({ authored, parent }: MirrorNode): string {
  if (authored?.kind.case === 'room') {
    const { area, perimeter } = authored.kind.value
    return `${figure(area, 2)} m², with a perimeter of ${figure(perimeter, 2)} m. It follows its walls.`
  }
  const source = parent?.kind === 'level' ? 'the walls of its room' : 'the array or emitter that holds it'
  return `A system made this node. Edit ${source}.`
}

/** The fields of the selected node. */
export class Inspector {
  readonly element = h('section', { ariaLabel: 'Node' })
  #shown?: Node

  constructor(private readonly model: Model) {
    model.mirror.subscribe(() => this.#refresh())
    model.onChoice(() => this.#refresh())
    this.element.addEventListener('focusout', () => setTimeout(() => this.#refresh()))
    this.#render()
  }

  /** It leaves alone a field that the user is in. */
  #refresh(): void {
    const authored = this.model.selected?.authored
    const isTyping = this.element.querySelector('input:focus, textarea:focus') && authored?.id === this.#shown?.id
    if (authored !== this.#shown && !isTyping) this.#render()
  }

  #render(): void {
    const node = this.model.selected
    this.#shown = node?.authored
    if (!node?.authored) {
      fill(this.element, [h('span', { className: 'faint' }, 'Select a node to see its fields.')])
      return
    }
    const title = h('div', {}, h('h2', {}, labelOf(node)), h('span', { className: 'faint' }, `${node.kind} ${node.id}`))
    const rest = isDerived(node)
      ? [noteOnDerived(node)]
      : [this.#actionsFor(node, node.authored), ...this.#rowsFor(node, node.authored)]
    fill(this.element, [title, ...rest])
  }

  #actionsFor({ id }: MirrorNode, { kind }: Node): HTMLElement {
    const isOpening = kind.case === 'door' || kind.case === 'window'
    const open = isOpening && kind.value.open > 0 ? 0 : 1
    const swing = (): unknown => this.model.edit({ update: { node: { id, [kind.case ?? '']: { open } } } })
    const erase = (): unknown => this.model.edit({ delete: { id } })
    return h('div', { className: 'row' }, isOpening && button(open ? 'Open' : 'Close', swing), button('Delete', erase))
  }

  #rowsFor(node: MirrorNode, authored: Node): HTMLElement[] {
    const json = toJson(NodeSchema, authored) as JsonObject
    const { name, hidden, disabled, motion } = NodeSchema.field
    const own = (field: DescField): HTMLElement => this.#rowFor(node, json, field)
    const within = (component: string, fields: readonly DescField[]): HTMLElement[] =>
      fields.map((field) => this.#rowFor(node, json[component] as JsonObject | undefined, field, component))
    const kind = NodeSchema.fields.find(({ localName }) => localName === authored.kind.case)
    const isFree = !PLACED.includes(node.kind)
    return [
      own(name),
      ...(isFree ? within('transform', TransformSchema.fields) : []),
      ...within(kind?.jsonName ?? '', kind?.message?.fields ?? []),
      ...(isFree ? [own(motion)] : []),
      own(hidden),
      own(disabled),
    ]
  }

  #rowFor({ id }: MirrorNode, owner: JsonObject | undefined, field: DescField, component?: string): HTMLElement {
    const name = field.jsonName
    // Clearing it first makes a list or a component take the new value whole, even an empty one.
    const editFor = (value?: JsonValue): EditJson => {
      const patch = value === undefined ? {} : { [name]: value }
      const node = { id, ...(component ? { [component]: patch } : patch) }
      return { update: { node, mask: component ? `${component}.${name}` : name } }
    }
    return fieldRow(field, owner?.[name], (read) =>
      attempt(async () => {
        try {
          await this.model.edit(editFor(read()))
        } catch (error) {
          this.#render()
          throw error
        }
      }),
    )
  }
}
