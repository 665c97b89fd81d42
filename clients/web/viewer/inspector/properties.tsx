import type { VNode } from 'preact'
import type { MirrorNode } from '../../src/index.js'

/** A node's IFC class and type, and its properties by name. It shows nothing for a node with none of them. */
export function Properties({ node }: { node: MirrorNode }): VNode | null {
  const { ifc, properties = {} } = node.authored ?? {}
  const own = Object.entries(properties).map(([name, { value }]) => [
    name,
    value.case === 'number'
      ? value.value.toLocaleString(undefined, { maximumSignificantDigits: 7 })
      : value.value?.toString(),
  ])
  const rows = [
    ['IFC class', ifc?.entity],
    ['IFC type', ifc?.typeName],
    ...own.sort(([a = ''], [b = '']) => a.localeCompare(b)),
  ].filter(([, value]) => value)
  if (rows.length === 0) return null
  return (
    <details class="properties">
      <summary>Properties</summary>
      <dl>
        {rows.flatMap(([name, value]) => [
          <dt key={`name ${name}`} class="faint">
            {name}
          </dt>,
          <dd key={`value ${name}`}>{value}</dd>,
        ])}
      </dl>
    </details>
  )
}
