import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals'
import type { Diagnostic } from '../../src/gen/lintel/v1/update_pb.js'
import type { Mirror, MirrorNode } from '../../src/index.js'
import type { Source } from '../sessions/opening.js'
import type { Clashes } from './clashes.js'

export type Warnings = ReadonlySignal<readonly Diagnostic[]>

const { compare } = new Intl.Collator(undefined, { numeric: true })

/** Returns the warnings that the mirror's nodes have, as a list that follows the mirror. */
function followNodes(mirror: Mirror): ReadonlySignal<readonly Diagnostic[]> {
  const warned = new Set<MirrorNode>()
  const warnings = signal<readonly Diagnostic[]>([])
  mirror.subscribe(({ reset, removed, changed }) => {
    const isNews = reset || [...removed, ...changed].some((node) => warned.has(node) || node.diagnostics.length > 0)
    if (!isNews) return
    if (reset) warned.clear()
    for (const node of [...removed, ...changed]) warned.delete(node)
    for (const node of changed) if (node.diagnostics.length > 0) warned.add(node)
    warnings.value = [...warned].flatMap(({ diagnostics }) => diagnostics)
  })
  return warnings
}

/** Follows the scene's warnings, those of reading its file, and the clashes shown. They are in order of their nodes. */
export function followWarnings(mirror: Mirror, clashes: Clashes, source: Signal<Source>): Warnings {
  const ofNodes = followNodes(mirror)
  // A warning of the file that a node has too must go when the node's goes.
  ofNodes.subscribe((warnings) => {
    const messages = new Set(warnings.map(({ message }) => message))
    source.value = { ...source.value, warnings: source.value.warnings.filter(({ message }) => !messages.has(message)) }
  })
  return computed(() => {
    const all = [...(clashes.value ?? []), ...ofNodes.value, ...source.value.warnings.filter(({ note }) => !note)]
    const distinct = new Map(all.map((warning) => [warning.message, warning]))
    return [...distinct.values()].sort((a, b) => compare(String(a.nodes), String(b.nodes)))
  })
}
