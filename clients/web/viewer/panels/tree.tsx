import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Mirror, MirrorNode } from '../../src/index.js'
import type { Model } from '../model/model.js'
import { labelOf, lineageOf } from '../model/nodes.js'
import { spaced } from '../page/text.js'

/** How many children of one node are listed at a time. */
const PAGE = 150

/** By the id of each unfolded node, how many of its children are listed. The top of the scene has the empty id. */
type Unfolded = ReadonlyMap<string, number>

/** One line of the tree: a node, or the offer to list more of a node's children. */
type Line = { key: string; depth: number } & (
  | { node: MirrorNode; hasChildren: boolean }
  | { node?: undefined; parent: string; rest: number }
)

/** The selected node and its ancestors are listed even if they are beyond a page. */
function linesOf(mirror: Mirror, unfolded: Unfolded, selected?: MirrorNode): Line[] {
  const chosen = new Set(lineageOf(selected))
  const list = (parent: string, children: MirrorNode[], depth: number): Line[] => {
    const count = unfolded.get(parent) ?? 0
    if (count === 0) return []
    const listed = children.filter((node, i) => i < count || chosen.has(node))
    const rest = children.length - listed.length
    const lines = listed.flatMap((node) => {
      const own = mirror.childrenOf(node)
      return [{ key: `node ${node.id}`, depth, node, hasChildren: own.length > 0 }, ...list(node.id, own, depth + 1)]
    })
    return rest > 0 ? [...lines, { key: `more ${parent}`, depth, parent, rest }] : lines
  }
  return list('', mirror.childrenOf(), 0)
}

/** Unfolds the way to the first level at the start, and to each node that is selected. */
function useUnfolded(model: Model): [Unfolded, (id: string, count: number) => void] {
  const [unfolded, setUnfolded] = useState<Unfolded>(new Map([['', PAGE]]))
  const reveal = (node?: MirrorNode): void =>
    setUnfolded((old) => new Map([...old, ...[...lineageOf(node)].map(({ id }) => [id, old.get(id) || PAGE] as const)]))
  const [level, selected] = [model.level.value, model.selected]
  useLayoutEffect(() => reveal(level), [level !== undefined])
  useLayoutEffect(() => reveal(selected?.parent), [selected?.id, selected?.parent?.id])
  return [unfolded, (id, count) => setUnfolded((old) => new Map(old).set(id, count))]
}

/** If the line that has the focus goes, the one that takes its place gets the focus. */
function useKeptFocus(tree: HTMLElement | null): void {
  const focused = tree ? [...tree.children].findIndex((line) => line.contains(document.activeElement)) : -1
  useLayoutEffect(() => {
    if (focused < 0 || document.activeElement !== document.body) return
    focusOn(tree?.children[focused] ?? tree?.lastElementChild)
  })
}

const focusOn = (line?: Element | null): void => line?.querySelector<HTMLElement>('button:last-child')?.focus()

function goTo(line?: Element | null): void {
  focusOn(line)
  line?.querySelector<HTMLElement>('.node')?.click()
}

/** The hierarchy. Only what is unfolded is in the page. The arrow keys move the selection, and fold nodes. */
export function Tree({ model }: { model: Model }): VNode {
  const [unfolded, show] = useUnfolded(model)
  const { selected, mirror } = model
  const tree = useRef<HTMLUListElement>(null)
  useKeptFocus(tree.current)
  useEffect(
    () => tree.current?.querySelector('[aria-pressed=true]')?.scrollIntoView({ block: 'nearest' }),
    [selected?.id],
  )

  function onKeyDown(event: KeyboardEvent, node?: MirrorNode): void {
    const line = (event.target as Element).closest('li')
    const moves: Record<string, () => void> = {
      ArrowUp: () => goTo(line?.previousElementSibling),
      ArrowDown: () => goTo(line?.nextElementSibling),
      ArrowLeft: () => node && show(node.id, 0),
      ArrowRight: () => node && show(node.id, unfolded.get(node.id) || PAGE),
    }
    // Delete acts on the selection, so on any other line it does nothing.
    if (['Delete', 'Backspace'].includes(event.key) && node !== selected) event.stopPropagation()
    if (event.key in moves) event.preventDefault()
    moves[event.key]?.()
  }

  function contentOf(line: Line): VNode {
    if (!line.node) {
      return (
        <button type="button" class="faint" onClick={() => show(line.parent, (unfolded.get(line.parent) ?? 0) + PAGE)}>
          {line.rest} more
        </button>
      )
    }
    const { node, hasChildren } = line
    const isOpen = Boolean(unfolded.get(node.id))
    return (
      <>
        {hasChildren && (
          <button
            type="button"
            class="fold"
            tabIndex={-1}
            aria-expanded={isOpen}
            aria-label={`Contents of ${labelOf(node)}`}
            onClick={() => show(node.id, isOpen ? 0 : PAGE)}
          >
            {isOpen ? '▾' : '▸'}
          </button>
        )}
        <button
          type="button"
          class="node"
          title={node.id}
          aria-pressed={node === selected}
          onClick={() => model.select(node.id)}
        >
          <span class={node.hidden ? 'faint' : ''}>{labelOf(node)}</span>
          <small>{spaced(node.kind)}</small>
        </button>
      </>
    )
  }

  return (
    <nav class="tree" aria-label="Scene">
      <ul ref={tree}>
        {linesOf(mirror, unfolded, selected).map((line) => (
          <li key={line.key} style={{ '--depth': line.depth }} onKeyDown={(event) => onKeyDown(event, line.node)}>
            {contentOf(line)}
          </li>
        ))}
      </ul>
    </nav>
  )
}
