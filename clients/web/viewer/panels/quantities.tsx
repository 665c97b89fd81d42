import { useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { Quantity } from '../../src/gen/lintel/v1/answers_pb.js'
import { Grouping } from '../../src/index.js'
import { followAnswer } from '../model/answer.js'
import type { Model } from '../model/model.js'
import { labelOf } from '../model/nodes.js'
import { Button } from '../page/controls.js'
import { figure, spaced } from '../page/text.js'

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

async function measure({ session }: Model, by: By): Promise<Quantity[]> {
  const { rows } = await session.quantities({ groupBy: GROUPINGS[by] })
  // The order of their ids would put the knobs of furniture before the finishes.
  return by === 'Material' ? rows.sort((a, b) => b.netArea - a.netArea) : rows
}

/** Returns the ids and titles of the rows' levels, from the lowest up. */
function levelsOf({ levels }: Model, rows: readonly Quantity[]): [string, string][] {
  const ids = new Set(rows.map(({ level }) => level))
  const titles = new Map(levels.value.map((level) => [level.id, labelOf(level)]))
  for (const id of ids) if (!titles.has(id)) titles.set(id, id || 'On no level')
  return [...titles].filter(([id]) => ids.has(id))
}

function nameOf({ mirror }: Model, { kind, material }: Quantity): string {
  if (!material) return spaced(kind)
  return material.startsWith('default:')
    ? material.slice('default:'.length)
    : mirror.materials.get(material)?.name || material
}

function Table({ model, rows, by }: { model: Model; rows: readonly Quantity[]; by: By }): VNode {
  const columns = COLUMNS.filter(({ field }) => rows.some((row) => row[field] > 0))
  const rowOf = (row: Quantity): VNode => (
    <tr key={row.kind + row.material}>
      <th scope="row" title={row.material}>
        {nameOf(model, row)}
      </th>
      {columns.map(({ field, digits }) => (
        <td key={field}>{row[field] > 0 && figure(row[field], digits)}</td>
      ))}
    </tr>
  )
  return (
    <table>
      <thead>
        <tr>
          <td />
          {columns.map(({ heading, title }) => (
            <th key={title} scope="col" title={title}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {levelsOf(model, rows).map(([level, title]) => (
        <tbody key={level}>
          {by === 'Level' && (
            <tr>
              <th scope="rowgroup" colSpan={columns.length + 1}>
                {title}
              </th>
            </tr>
          )}
          {rows.filter((row) => row.level === level).map(rowOf)}
        </tbody>
      ))}
    </table>
  )
}

/** A table of quantities, which is kept current while it is unfolded. */
export function Quantities({ model }: { model: Model }): VNode {
  const [isOpen, by] = [useSignal(false), useSignal<By>('Kind')]
  const rows = useMemo(
    () =>
      followAnswer(model, () => (isOpen.value ? { topic: by.value, ask: () => measure(model, by.value) } : undefined)),
    [model],
  ).value
  return (
    <section aria-label="Quantities">
      <details onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
        <summary>Quantities</summary>
        <div class="row">
          {(Object.keys(GROUPINGS) as By[]).map((each) => (
            <Button key={each} pressed={each === by.value} action={() => (by.value = each)}>
              {each}
            </Button>
          ))}
        </div>
        <div class="sheet">
          {rows?.length ? (
            <Table model={model} rows={rows} by={by.value} />
          ) : (
            <p class="faint">{rows ? 'Nothing to measure.' : 'Measuring…'}</p>
          )}
        </div>
      </details>
    </section>
  )
}
