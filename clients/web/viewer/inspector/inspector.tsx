import type { VNode } from 'preact'
import { NodeSchema } from '../../src/gen/lintel/v1/scene_pb.js'
import type { EditJson, MirrorNode } from '../../src/index.js'
import { deleteSelected } from '../editing/elements.js'
import { setLength, setSill, sillOf } from '../editing/fields.js'
import { moveToLevel } from '../editing/storeys.js'
import type { Model } from '../model/model.js'
import { isDerived, isSegment, labelOf, openingOf, ownerOf, wallOf } from '../model/nodes.js'
import { distance, endsOf } from '../model/plan.js'
import { Button, Choice } from '../page/controls.js'
import { figure, spaced } from '../page/text.js'
import { Field, type FieldProps, FieldsOf, Row } from './fields.js'
import { NumberBox } from './number_box.js'
import { LENGTH } from './numbers.js'
import { Properties } from './properties.js'

interface Props {
  model: Model
  node: MirrorNode
}

/** A system places these kinds, so they take no transform. */
const PLACED = ['level', 'wall', 'slab', 'ceiling', 'stair_segment']

function noteOnDerived({ authored, parent }: MirrorNode): string {
  if (authored?.kind.case === 'room') {
    const { area, perimeter } = authored.kind.value
    return `${figure(area, 2)} m², with a perimeter of ${figure(perimeter, 2)} m. It follows its walls.`
  }
  const source = parent?.kind === 'level' ? 'the walls of its room' : 'the array or emitter that holds it'
  return `A system made this node. Edit ${source}.`
}

function Actions({ model, node }: Props): VNode {
  const opening = openingOf(node)
  const swing = (): Promise<void> =>
    model.history.edit([{ update: { node: { id: node.id, [node.kind]: { open: opening?.open ? 0 : 1 } } } }])
  // A roof or a stair has some of its fields on its segments, so each leads to the other.
  const relatives = isSegment(node) ? [ownerOf(node)] : model.mirror.childrenOf(node).filter(isSegment)
  return (
    <div class="row">
      {opening && <Button action={swing}>{opening.open ? 'Close' : 'Open'}</Button>}
      {node.kind === 'camera' && <Button action={() => model.lookThrough(node.id)}>Look through</Button>}
      <Button once action={() => deleteSelected(model)}>
        Delete
      </Button>
      {relatives.map(({ id, name, kind }, i) => (
        <Button key={id} title={id} action={() => model.select(id)}>
          {isSegment(node) ? `Whole ${kind}` : name || `Segment ${i + 1}`}
        </Button>
      ))}
    </div>
  )
}

function LevelRow({ model, node }: Props): VNode | null {
  const owner = ownerOf(node)
  const levels = model.levels.value
  if (!owner.parent || !levels.includes(owner.parent) || levels.length < 2) return null
  return (
    <Row label="level">
      <Choice
        label="on level"
        value={owner.parent.id}
        options={levels.map((level) => [level.id, labelOf(level)])}
        choose={(level) => moveToLevel(model, owner, level)}
      />
    </Row>
  )
}

/** Lengths that no field holds, but that a person expects to type: a wall's length and an opening's sill. */
function MeasureRow({ model, node }: Props): VNode | null {
  const wall = wallOf(node)
  const row = (
    label: string,
    value: number,
    set: (node: MirrorNode, value: number) => EditJson[],
    above?: number,
  ): VNode => (
    <Row label={label}>
      <NumberBox
        isRequired
        label={label}
        format={{ ...LENGTH, above }}
        value={value}
        change={(value = 0) => model.editNode(node, (live) => set(live, value))}
      />
    </Row>
  )
  if (wall) return row(wall.bulge ? 'chord' : 'length', distance(...endsOf(wall)), setLength, 0)
  return openingOf(node) ? row('above floor', sillOf(node), setSill) : null
}

function Fields({ model, node }: Props): VNode {
  const { name, transform, motion, hidden, disabled } = NodeSchema.field
  const kind = NodeSchema.fields.find(({ localName }) => localName === node.authored?.kind.case)
  const isFree = !PLACED.includes(node.kind)
  const propsOf = (field: FieldProps['field']): FieldProps => ({ model, node, path: [field], field })
  return (
    // A click between the boxes leaves the focus in the form, where Backspace deletes no node.
    <div class="fields" tabIndex={-1}>
      <Field {...propsOf(name)} />
      <LevelRow model={model} node={node} />
      <MeasureRow model={model} node={node} />
      {kind && <FieldsOf {...propsOf(kind)} />}
      {isFree && <FieldsOf {...propsOf(transform)} />}
      {isFree && <Field {...propsOf(motion)} />}
      <Field {...propsOf(hidden)} />
      <Field {...propsOf(disabled)} />
    </div>
  )
}

/** The fields of the selected node. Their elements last for as long as it stays selected. */
export function Inspector({ model }: { model: Model }): VNode {
  const node = model.selected
  if (!node?.authored) {
    return (
      <section aria-label="Node" class="faint">
        Select a node to see its fields.
      </section>
    )
  }
  return (
    <section aria-label="Node" key={node.id}>
      <div>
        <h2>{labelOf(node)}</h2>
        <span class="faint">{`${spaced(node.kind)} ${node.name && node.id}`}</span>
      </div>
      {isDerived(node)
        ? noteOnDerived(node)
        : [<Actions key="actions" model={model} node={node} />, <Fields key="fields" model={model} node={node} />]}
      <Properties node={node} />
    </section>
  )
}
