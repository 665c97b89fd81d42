// Which fields of a node are bound to the scene's parameters.
import type { MirrorNode } from '../../src/index.js'

export interface Binding {
  /** The path of the bound field, such as "wall.end.x" or "slab.holes[0].points[2].z". */
  path: string
  expression: string
}

/** Returns the bindings of the field at `path`, such as "wall.end", and of all that it holds, in order of their paths. */
export function bindingsAt({ authored }: MirrorNode, path: string): Binding[] {
  const isWithin = (inner: string): boolean => inner.startsWith(path) && /^($|[.[])/.test(inner.slice(path.length))
  return Object.entries(authored?.bindings ?? {})
    .filter(([inner]) => isWithin(inner))
    .map(([path, expression]) => ({ path, expression }))
    .sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }))
}

export const isBound = (node: MirrorNode, path: string): boolean => bindingsAt(node, path).length > 0
