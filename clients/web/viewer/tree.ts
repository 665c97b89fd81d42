import type { MirrorNode } from '../src/index.js'
import { button, fill, h } from './dom.js'
import { labelOf, lineageOf, type Model } from './model.js'

/** How many children of one node are listed at a time. */
const PAGE = 150

/** The hierarchy. Only what is unfolded is in the page. */
export class Tree {
  readonly element = h('nav', { className: 'tree', ariaLabel: 'Scene' })
  /** By id: how many of the node's children are listed. */
  readonly #shown = new Map<string | undefined, number>([[undefined, PAGE]])
  readonly #listed = new Map<MirrorNode, string>()
  readonly #withFold = new Set<MirrorNode>()
  #isFirst = true

  constructor(private readonly model: Model) {
    model.mirror.subscribe(({ reset, removed, changed }) => {
      if (this.#isFirst) for (const node of lineageOf(model.level)) this.#shown.set(node.id, PAGE)
      this.#isFirst = false
      const isNews = (node: MirrorNode): boolean =>
        this.#listed.has(node) ? this.#listed.get(node) !== this.#summaryOf(node) : this.#isWanted(node)
      if (reset || [...removed].some((node) => this.#listed.has(node)) || [...changed].some(isNews)) this.#render()
    })
    model.onChoice((change) => {
      if (!('selected' in change)) return
      for (const { parent } of lineageOf(model.selected))
        this.#shown.set(parent?.id, this.#shown.get(parent?.id) ?? PAGE)
      this.#render()
      this.element.querySelector('[aria-pressed=true]')?.scrollIntoView({ block: 'nearest' })
    })
  }

  #summaryOf({ name, order, hidden, parent }: MirrorNode): string {
    return JSON.stringify([name, order, hidden, parent?.id])
  }

  /** Whether a node that is not listed may need to be, or may give its parent a fold. */
  #isWanted({ parent }: MirrorNode): boolean {
    return !parent || (this.#listed.has(parent) && (this.#shown.has(parent.id) || !this.#withFold.has(parent)))
  }

  #render(): void {
    this.#listed.clear()
    this.#withFold.clear()
    fill(this.element, [this.#listOf(undefined, this.model.mirror.childrenOf())])
  }

  #listOf(parent: MirrorNode | undefined, children: MirrorNode[]): HTMLElement {
    const count = this.#shown.get(parent?.id) ?? 0
    const chosen = new Set(lineageOf(this.model.selected))
    const items = children.filter((node, i) => i < count || chosen.has(node)).map((node) => this.#itemOf(node))
    const rest = children.length - items.length
    const more = (): void => this.#show(parent, count + PAGE)
    return h('ul', {}, ...items, rest > 0 && h('li', {}, button(`${rest} more`, more, { className: 'faint' })))
  }

  #itemOf(node: MirrorNode): HTMLElement {
    const children = this.model.mirror.childrenOf(node)
    const isOpen = this.#shown.has(node.id)
    this.#listed.set(node, this.#summaryOf(node))
    if (children.length > 0) this.#withFold.add(node)
    const fold = button(isOpen ? '▾' : '▸', () => this.#show(node, isOpen ? 0 : PAGE), {
      className: 'fold',
      ariaExpanded: String(isOpen),
      ariaLabel: `Contents of ${labelOf(node)}`,
    })
    const name = h(
      'button',
      {
        className: 'node',
        title: node.id,
        ariaPressed: String(node === this.model.selected),
        onclick: () => this.model.select(node),
      },
      h('span', { className: node.hidden ? 'faint' : '' }, labelOf(node)),
      h('small', {}, node.kind),
    )
    const row = h('div', {}, children.length > 0 ? fold : h('span', { className: 'fold' }), name)
    return h('li', {}, row, isOpen && children.length > 0 && this.#listOf(node, children))
  }

  #show(parent: MirrorNode | undefined, count: number): void {
    if (count > 0) this.#shown.set(parent?.id, count)
    else this.#shown.delete(parent?.id)
    this.#render()
  }
}
