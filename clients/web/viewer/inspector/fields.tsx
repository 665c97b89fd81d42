// Form controls for any field, from its description in the .proto file.
import { type DescField, getOption, isFieldSet, type JsonValue, ScalarType } from '@bufbuild/protobuf'
import type { ComponentChildren, VNode } from 'preact'
import { Euler, Quaternion } from 'three'
import { SlabSchema, WallSchema } from '../../src/gen/lintel/v1/elements_pb.js'
import { QuaternionSchema } from '../../src/gen/lintel/v1/geometry_pb.js'
import { rule } from '../../src/gen/lintel/v1/rules_pb.js'
import type { MirrorNode } from '../../src/index.js'
import { defaultOf, type Path, setField, valueAt } from '../editing/fields.js'
import { isBound } from '../model/bindings.js'
import type { Model } from '../model/model.js'
import { roofSegmentOf, storeyHeightOf } from '../model/nodes.js'
import { Choice } from '../page/controls.js'
import { attempt } from '../page/notices.js'
import { spaced } from '../page/text.js'
import { Bindings } from './bindings.js'
import { NumberBox } from './number_box.js'
import { ANGLE, formatOf } from './numbers.js'
import { TextBox } from './text_box.js'

export interface FieldProps {
  model: Model
  node: MirrorNode
  /** It ends with `field`. */
  path: Path
  field: DescField
}

/** In characters. A longer value would stall the page. */
const LONGEST_JSON = 20_000
/** While these are absent, they follow the storey. */
const STOREY_HEIGHTS = ['Wall.height', 'Ceiling.height', 'Stair.rise', 'StairSegment.height']
/** While these are absent, a system works them out in some other way. */
const OTHER_AUTOMATIC =
  /^(WallTrim\.|RoofSegment\.(sweep|break_)|Circle\.angle|Dormer\.(depth|pitch)|Chimney\.foot|Gutter\.(height|.*_mitre)|Downspout\.length|Elevator\.shaft_|LeanTo\.post_count|Compartment\.(height|shelf_count|burner_count))/

const isNumber = ({ fieldKind, scalar }: DescField): boolean =>
  fieldKind === 'scalar' && ![ScalarType.BOOL, ScalarType.STRING, ScalarType.BYTES].includes(scalar)

/** True for a message of coordinates, which are named by one letter each. They share a row. */
const isPoint = ({ fieldKind, message }: DescField): boolean =>
  fieldKind === 'message' && message.fields.length > 0 && message.fields.every(({ name }) => name.length === 1)

/** True for a message that is valid while empty, and so can be switched on and then filled in. */
const isGroup = (field: DescField): boolean =>
  field.fieldKind === 'message' &&
  !isPoint(field) &&
  field.message.fields.map((each) => getOption(each, rule)).every(({ required, minItems }) => !required && !minItems)

/** Returns the fields of the node's kind that others take the place of, so that a change to them would do nothing. */
function overriddenFieldsOf({ authored }: MirrorNode): string[] {
  const kind = authored?.kind
  if (kind?.case === 'wall' || kind?.case === 'slab') {
    // A thickness that is set stays in view, since it must be cleared or be the sum of the layers.
    const isSet = isFieldSet(kind.value, (kind.case === 'wall' ? WallSchema : SlabSchema).field.thickness)
    return kind.value.layers.length > 0 && !isSet ? ['thickness'] : []
  }
  if (kind?.case !== 'roofSegment') return []
  const { outline, followsWalls, layers } = kind.value
  return [
    ...(outline || followsWalls ? ['form', 'width', 'depth', 'trim'] : ['edges']),
    ...(followsWalls ? ['outline', 'holes'] : []),
    ...(layers.length > 0 ? ['deck_thickness', 'shingle_thickness'] : []),
  ]
}

/** A dormer, skylight or chimney takes its height and its tilt from the slope that it stands on. */
const standsOnSlope = ({ kind }: MirrorNode): boolean => ['dormer', 'skylight', 'chimney'].includes(kind)

/** Returns the path as a binding names it, such as "wall.end.x". */
const dotted = (path: Path): string => path.map(({ name }) => name).join('.')

/** Returns a name such as "end x", which is unique in the form. */
const labelOf = (path: Path): string =>
  spaced(
    path
      .slice(path.length > 1 && path[0]?.name !== 'motion' ? 1 : 0)
      .map(({ name }) => name)
      .join(' '),
  )

/** `make` gets the value that the field has when the edit is sent. */
function change({ model, node, path }: FieldProps, make: (old?: JsonValue) => JsonValue | undefined): Promise<void> {
  return model.editNode(node, (live) => setField(model.mirror, live, path, make(valueAt(live, path))))
}

const within = (props: FieldProps, field: DescField): FieldProps => ({ ...props, path: [...props.path, field], field })

export function Row({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="field">
      <span>{label}</span>
      <div>{children}</div>
    </div>
  )
}

function NumberField(props: FieldProps): VNode {
  const { node, path, field } = props
  const name = `${field.parent.name}.${field.name}`
  const followsStorey = STOREY_HEIGHTS.includes(name)
  const followsWalls = name === 'RoofSegment.wall_thickness' && roofSegmentOf(node)?.followsWalls
  const isAutomatic = followsStorey || followsWalls || OTHER_AUTOMATIC.test(name)
  const isWallEnd = path[0]?.name === 'wall' && field.parent.name === 'Point'
  const value = valueAt(node, path) ?? (isWallEnd ? 0 : undefined)
  return (
    <NumberBox
      label={labelOf(path)}
      axis={field.name.length === 1 ? field.name : undefined}
      format={formatOf(path, field)}
      value={value === undefined ? undefined : Number(value)}
      usual={followsStorey ? storeyHeightOf(node) : isAutomatic ? undefined : Number(defaultOf(field))}
      isAutomatic={isAutomatic}
      isRequired={isWallEnd}
      change={(value) => change(props, () => value)}
    />
  )
}

/** The turn about Y comes first, so that it is the heading however the node is tilted. */
function anglesOf(rotation?: JsonValue): Euler {
  const { x = 0, y = 0, z = 0, w = 1 } = (rotation ?? {}) as Record<string, number>
  return new Euler().setFromQuaternion(new Quaternion(x, y, z, w).normalize(), 'YXZ')
}

function RotationField(props: FieldProps): VNode {
  const angles = anglesOf(valueAt(props.node, props.path))
  const turn = (axis: string, angle = 0): Promise<void> =>
    change(props, (old) => {
      const { x, y, z, w } = new Quaternion().setFromEuler(Object.assign(anglesOf(old), { [axis]: angle }))
      return { x, y, z, w }
    })
  const rows = (
    [
      ['y', 'turn'],
      ['x', 'tilt about x'],
      ['z', 'tilt about z'],
    ] as const
  )
    .slice(0, standsOnSlope(props.node) ? 1 : 3)
    .map(([axis, label]) => (
      <Row key={axis} label={label}>
        <NumberBox label={label} format={ANGLE} value={angles[axis]} change={(angle) => turn(axis, angle)} />
      </Row>
    ))
  return (
    <>
      {rows}
      <Bindings {...props} path={dotted(props.path)} />
    </>
  )
}

/** The box changes only when the model does. */
function CheckBox({
  props,
  checked,
  values,
}: {
  props: FieldProps
  checked: boolean
  values: [off?: JsonValue, on?: JsonValue]
}): VNode {
  const toggle = (event: Event): void => {
    event.preventDefault()
    attempt(() => change(props, () => values[checked ? 0 : 1]))
  }
  return <input type="checkbox" aria-label={labelOf(props.path)} checked={checked} onClick={toggle} />
}

/** JSON is in the protocol's own units. Returns those that a field holds, at any depth. */
function jsonUnitsOf(field: DescField): string {
  const unitsOf = (each: DescField): string[] => {
    const { unit, unitless } = getOption(each, rule)
    if (unit || unitless) return unit ? [unit] : []
    return each.scalar === ScalarType.DOUBLE ? ['m'] : (each.message?.fields.flatMap(unitsOf) ?? [])
  }
  return [...new Set(unitsOf(field))].join(', ')
}

function JsonField(props: FieldProps): VNode {
  const text = JSON.stringify(valueAt(props.node, props.path)) ?? ''
  if (text.length > LONGEST_JSON) return <span class="faint">too large to edit here</span>
  const commit = (text: string): Promise<void> => change(props, () => (text.trim() ? JSON.parse(text) : undefined))
  return (
    <TextBox
      isMultiline
      label={labelOf(props.path)}
      text={text}
      placeholder="JSON"
      symbol={jsonUnitsOf(props.field)}
      commit={commit}
    />
  )
}

function Control(props: FieldProps): VNode {
  const { node, path, field } = props
  const [label, value] = [labelOf(path), valueAt(node, path)]
  if (field.fieldKind === 'enum') {
    const options = field.enum.values.map(
      ({ name, localName, number }) => [name, number ? spaced(localName) : 'default'] as const,
    )
    const usual = field.enum.values.find(({ number }) => number === (defaultOf(field) ?? 0))?.name
    const choose = (name: string): Promise<void> => change(props, () => (name === options[0]?.[0] ? undefined : name))
    return <Choice label={label} value={String(value ?? usual)} options={options} choose={choose} />
  }
  if (isNumber(field)) return <NumberField {...props} />
  if (field.message && isPoint(field)) {
    const isInPlan = field.name === 'position' && standsOnSlope(node)
    return (
      <>
        {field.message.fields
          .filter(({ name }) => !isInPlan || name !== 'y')
          .map((axis) => (
            <NumberField key={axis.name} {...within(props, axis)} />
          ))}
      </>
    )
  }
  if (field.fieldKind !== 'scalar') return <JsonField {...props} />
  if (field.scalar === ScalarType.BOOL) {
    return (
      <CheckBox
        props={props}
        checked={Boolean(value ?? defaultOf(field))}
        values={[field.oneof ? undefined : false, true]}
      />
    )
  }
  const commit = (text: string): Promise<void> => change(props, () => text || undefined)
  return (
    <TextBox label={label} text={String(value ?? '')} placeholder={String(defaultOf(field) ?? '')} commit={commit} />
  )
}

/** A message has a box that sets or clears it. Its fields show while it is set. */
function Group(props: FieldProps): VNode {
  const isSet = valueAt(props.node, props.path) !== undefined
  return (
    <>
      <Row label={spaced(props.field.name)}>
        <CheckBox props={props} checked={isSet} values={[undefined, {}]} />
      </Row>
      {isSet && (
        <div class="group">
          <FieldsOf {...props} />
        </div>
      )}
    </>
  )
}

export function Field(props: FieldProps): VNode | null {
  const { field, node, path } = props
  if (path.length === 2 && overriddenFieldsOf(node).includes(field.name) && !isBound(node, dotted(path))) return null
  if (field.fieldKind === 'message' && field.message === QuaternionSchema) return <RotationField {...props} />
  if (isGroup(field)) return <Group {...props} />
  return (
    <>
      <Row label={spaced(field.name)}>
        <Control {...props} />
      </Row>
      <Bindings {...props} path={dotted(path)} />
    </>
  )
}

/** The fields of the message that `field` holds. */
export function FieldsOf(props: FieldProps): VNode {
  return (
    <>
      {props.field.message?.fields.map((field) => (
        <Field key={field.name} {...within(props, field)} />
      ))}
    </>
  )
}
