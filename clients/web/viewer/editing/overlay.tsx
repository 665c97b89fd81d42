// What the tools show over and under the picture.
import type { VNode } from 'preact'
import type { Model, Tool } from '../model/model.js'
import { isDerived, wallOf } from '../model/nodes.js'
import { distance, endsOf, type Line } from '../model/plan.js'
import { figure } from '../page/text.js'
import type { Stage } from '../picture/stage.js'
import { dragCorner } from './drags.js'
import { Snapper } from './snapper.js'
import type { Tools } from './tools.js'

interface Props {
  model: Model
  stage: Stage
  tools: Tools
}

const HINTS: Record<Tool, string> = {
  Select: 'Click to select. Then drag a wall, its corners, a door or a window.',
  Wall: 'Click each corner in turn. Click the first or the last again, or press Esc, to stop.',
  Door: 'Click a wall to put a door in it.',
  Window: 'Click a wall to put a window in it.',
  Stair: 'Click the foot of the stair, and then its head.',
  Column: 'Click where the column stands.',
}

/** Returns the line from the last corner to the pointer, while one is being drawn. */
function previewOf({ model, stage, tools }: Props): { line: Line; snapper: Snapper } | undefined {
  const [level, corner] = [model.level.value, tools.corner]
  if (!level || !corner || !stage.frame.value) return undefined
  const snapper = new Snapper(stage, model, level)
  const pointer = tools.pointer.value
  return { line: [corner, (pointer && tools.pointAt(pointer, snapper)) ?? corner], snapper }
}

export function Preview(props: Props): VNode | null {
  const preview = previewOf(props)
  if (!preview) return null
  const [a, b] = [preview.snapper.onScreen(preview.line[0]), preview.snapper.onScreen(preview.line[1])]
  const [width, rotate] = [`${a.distanceTo(b)}px`, `${b.clone().sub(a).angle()}rad`]
  return <div class="line" style={{ left: `${a.x}px`, top: `${a.y}px`, width, rotate }} />
}

export function Hint(props: Props): VNode {
  const line = previewOf(props)?.line
  return (
    <div class="hint">
      {line && <b>{figure(distance(...line), 2)} m. </b>}
      {HINTS[props.model.tool.value]}
    </div>
  )
}

/** The ends of the selected wall, which can be dragged. */
export function Handles({ model, stage, tools }: Props): VNode | null {
  const node = model.tool.value === 'Select' ? model.selected : undefined
  const wall = wallOf(node)
  if (!node?.parent || !wall || isDerived(node) || !stage.frame.value || !stage.group.shows(node)) return null
  const snapper = new Snapper(stage, model, node.parent)
  const handles = ([0, 1] as const).map((end) => {
    const { x, y } = snapper.onScreen(endsOf(wall)[end])
    return (
      <button
        key={end}
        type="button"
        class="handle"
        aria-label={end ? 'End of the wall' : 'Start of the wall'}
        style={{ left: `${x}px`, top: `${y}px` }}
        onPointerDown={(event) => tools.startDrag(event, () => dragCorner(stage, model, node, end))}
      />
    )
  })
  return <div>{handles}</div>
}
