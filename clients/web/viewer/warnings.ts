import type { Diagnostic } from '../src/gen/lintel/v1/update_pb.js'
import type { MirrorNode } from '../src/index.js'
import type { Clashes } from './clashes.js'
import { button, fill, h } from './dom.js'
import type { Model } from './model.js'

const MOST_LISTED = 100

/** The scene's warnings, and the clashes that were asked for. Each highlights its nodes when it is clicked. */
export class Warnings {
  readonly element = h('section', { ariaLabel: 'Warnings' })
  readonly #warned = new Set<MirrorNode>()
  /** Of reading the file, if this tab opened it. */
  #fromFile: Diagnostic[]

  constructor(
    private readonly model: Model,
    private readonly clashes: Clashes,
  ) {
    const key = `warnings:${model.session.id}`
    this.#fromFile = JSON.parse(sessionStorage.getItem(key) ?? '[]')
    sessionStorage.removeItem(key)
    model.mirror.subscribe(({ reset, removed, changed }) => {
      if (reset) this.#warned.clear()
      let isNews = reset
      for (const node of [...removed, ...changed]) isNews = this.#warned.delete(node) || isNews
      for (const node of changed) {
        if (node.diagnostics.length === 0) continue
        this.#warned.add(node)
        isNews = true
      }
      if (isNews) this.#render()
    })
    clashes.subscribe(() => this.#render())
  }

  #render(): void {
    const current = [...this.#warned].flatMap(({ diagnostics }) => diagnostics)
    const messages = new Set(current.map(({ message }) => message))
    this.#fromFile = this.#fromFile.filter(({ message }) => !messages.has(message))
    // Those of a session that has them switched on are among its warnings.
    const asked = this.model.mirror.resources?.clashes ? [] : (this.clashes.value ?? [])
    const all = [...asked, ...current, ...this.#fromFile]
    const { mirror, choices } = this.model
    if (choices.flagged.length > 0 && !all.some(({ nodes }) => String(nodes) === String(choices.flagged))) {
      this.model.choose({ flagged: [] })
    }
    const items = all
      .slice(0, MOST_LISTED)
      .map(({ message, nodes }) =>
        button(message, () => this.model.select(mirror.nodes.get(nodes[0] ?? ''), nodes), { className: 'warning' }),
      )
    const title = all.length === 0 ? 'No warnings' : all.length === 1 ? '1 warning' : `${all.length} warnings`
    fill(this.element, [h('h2', { className: all.length === 0 ? 'faint' : '' }, title), ...items])
  }
}
