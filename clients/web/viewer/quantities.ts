import type { Quantity } from '../src/gen/lintel/v1/answers_pb.js'
import { Grouping } from '../src/index.js'
import { Answer } from './answer.js'
import { button, figure, fill, h, setPressed } from './dom.js'
import { labelOf, type Model } from './model.js'

/** The figures of different kinds do not add up, so a level has a row for each kind. */
const GROUPINGS = {
  Kind: [Grouping.KIND],
  Level: [Grouping.LEVEL, Grouping.KIND],
  Material: [Grouping.MATERIAL],
}
type By = keyof typeof GROUPINGS

const COLUMNS = [
  { field: 'count', heading: 'No.', title: 'Count', digits: 0 },
  { field: 'length', heading: 'm', title: 'Length', digits: 1 },
  { field: 'netArea', heading: 'm²', title: 'Net area', digits: 1 },
  { field: 'volume', heading: 'm³', title: 'Volume', digits: 1 },
] as const

/** A table of quantities, which is kept current while it is unfolded. */
export class Quantities {
  readonly #result = h('div', { className: 'sheet' })
  readonly #details = h('details', {}, h('summary', {}, 'Quantities'))
  readonly element = h('section', { ariaLabel: 'Quantities' }, this.#details)
  #by: By = 'Kind'

  constructor(private readonly model: Model) {
    const ask = (): Promise<Quantity[]> => this.#measure(this.#by)
    const answer = new Answer(model, () => (this.#details.open ? { topic: this.#by, ask } : undefined))
    const tabs = (Object.keys(GROUPINGS) as By[]).map((by) =>
      button(by, () => {
        this.#by = by
        return answer.refresh()
      }),
    )
    answer.subscribe(() => {
      for (const tab of tabs) setPressed(tab, tab.textContent === this.#by)
      const note = h('p', { className: 'faint' }, answer.value ? 'Nothing to measure.' : 'Measuring…')
      fill(this.#result, [answer.value?.length ? this.#tableOf(answer.value) : note])
    })
    this.#details.append(h('div', { className: 'row' }, ...tabs), this.#result)
    this.#details.ontoggle = () => answer.refresh()
  }

  async #measure(by: By): Promise<Quantity[]> {
    const { rows } = await this.model.session.quantities({ groupBy: GROUPINGS[by] })
    // The order of their ids would put the knobs of furniture before the finishes.
    return by === 'Material' ? rows.sort((a, b) => b.netArea - a.netArea) : rows
  }

  #tableOf(rows: readonly Quantity[]): HTMLElement {
    const columns = COLUMNS.filter(({ field }) => rows.some((row) => row[field] > 0))
    const rowOf = (row: Quantity): HTMLElement =>
      h(
        'tr',
        {},
        h('th', { scope: 'row', title: row.material }, this.#nameOf(row)),
        ...columns.map(({ field, digits }) => h('td', {}, row[field] > 0 ? figure(row[field], digits) : '')),
      )
    const bodyOf = (level: string, title?: string): HTMLElement =>
      h(
        'tbody',
        {},
        title && h('tr', {}, h('th', { scope: 'rowgroup', colSpan: columns.length + 1 }, title)),
        ...rows.filter((row) => row.level === level).map(rowOf),
      )
    const headings = columns.map(({ heading, title }) => h('th', { scope: 'col', title }, heading))
    const bodies = this.#by === 'Level' ? this.#levelsOf(rows).map((level) => bodyOf(...level)) : [bodyOf('')]
    return h('table', {}, h('thead', {}, h('tr', {}, h('td'), ...headings)), ...bodies)
  }

  /** The ids and titles of the rows' levels, from the lowest up. */
  #levelsOf(rows: readonly Quantity[]): [string, string][] {
    const ids = new Set(rows.map(({ level }) => level))
    const titles = new Map(this.model.levels.map((level) => [level.id, labelOf(level)]))
    for (const id of ids) if (!titles.has(id)) titles.set(id, id || 'On no level')
    return [...titles].filter(([id]) => ids.has(id))
  }

  #nameOf({ kind, material }: Quantity): string {
    if (!material) return kind.replaceAll('_', ' ')
    const name = this.model.mirror.materials.get(material)?.name
    return material.startsWith('default:') ? material.slice('default:'.length) : name || material
  }
}
