import type { VNode } from 'preact'
import { Edits, type MirrorNode } from '../../src/index.js'
import { bindingsAt } from '../model/bindings.js'
import type { Model } from '../model/model.js'
import { Button } from '../page/controls.js'

/** A line for each binding of the field at `path`, such as "x = width + 1" under a wall's end. */
export function Bindings({ model, node, path }: { model: Model; node: MirrorNode; path: string }): VNode {
  const lines = bindingsAt(node, path).map((binding) => (
    <div key={binding.path} class="binding">
      <code>{`${binding.path.slice(path.length).replace(/^\./, '')} = ${binding.expression}`.trim()}</code>
      <Button
        once
        title={`Unbind ${binding.path}, and keep its value`}
        action={() => model.history.edit([...new Edits().unbind(node.id, binding.path)])}
      >
        Unbind
      </Button>
    </div>
  ))
  return <>{lines}</>
}
