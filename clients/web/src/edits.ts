import {
  type NodeOptions,
  nodeOfKind,
  type RoofOptions,
  roofNodes,
  type StairOptions,
  stairNodes,
  withRotation,
  type Yaw,
} from './authoring.js'
import type { BeamJson } from './gen/lintel/v1/beams_pb.js'
import type { Edit, EditJson } from './gen/lintel/v1/edit_pb.js'
import type { PointJson, VectorJson } from './gen/lintel/v1/geometry_pb.js'
import type { ChimneyJson, DormerJson, SkylightJson } from './gen/lintel/v1/roof_fixtures_pb.js'
import type { NodeJson, ParameterJson } from './gen/lintel/v1/scene_pb.js'

/** A list of edits for `Session.apply`. Each method appends to the list, and returns it. */
export class Edits implements Iterable<EditJson | Edit> {
  readonly #edits: (EditJson | Edit)[] = []

  /** Adds edits of the protocol, unchanged. */
  add(...edits: (EditJson | Edit)[]): this {
    this.#edits.push(...edits)
    return this
  }

  /** Creates a node of any kind, as in `create('b', 'ground', { box: {}, yaw: 0.5 })`. */
  create(id: string, parent: string | undefined, fields: Omit<NodeJson, 'id' | 'parent'> & Yaw): this {
    return this.#create(withRotation({ ...fields, id, ...(parent && { parent }) }))
  }

  /**
   * Changes fields, as in `update('w', { wall: { height: 3 } })`. `at` moves the node and keeps its height: a door or
   * window to that distance along its wall, or another node to a point.
   */
  update(id: string, { at, ...fields }: Omit<NodeJson, 'id' | 'parent'> & Yaw & { at?: number | PointJson }): this {
    const node = withRotation({ ...fields, id })
    if (at === undefined) return this.add({ update: { node } })
    if (node.transform?.position) throw new TypeError(`${id}: give either at or transform.position`)
    const position = typeof at === 'number' ? { x: at } : { x: 0, z: 0, ...at }
    // With these in the mask, the position keeps its other coordinates.
    const mask = Object.keys(position).map((axis) => `transform.position.${axis}`)
    return this.add({ update: { node: { ...node, transform: { ...node.transform, position } }, mask: mask.join() } })
  }

  /** Adds or replaces a parameter: a number, or an expression over others. */
  parameter(name: string, value: number | string, options: Omit<ParameterJson, 'value' | 'expression'> = {}): this {
    const parameter = { ...options, ...(typeof value === 'string' ? { expression: value } : { value }) }
    return this.add({ configure: { resources: { parameters: { [name]: parameter } } } })
  }

  /** Sets parameters, as in `setParameters({ width: 9 })`. Bound fields follow. */
  setParameters(values: Record<string, number>): this {
    return this.add({ setParameters: { values } })
  }

  /** Removes a parameter, which no expression may still use. */
  removeParameter(name: string): this {
    return this.add({ configure: { removeParameters: [name] } })
  }

  /** Ties a field to parameters, as in `bind('w', 'wall.end.x', 'width + 1')`. */
  bind(id: string, path: string, expression: string): this {
    return this.update(id, { bindings: { [path]: expression } })
  }

  /** Frees a bound field, which keeps its value. */
  unbind(id: string, path: string): this {
    return this.bind(id, path, '')
  }

  /** Creates a beam. By default its ends are on its underside. */
  beam(
    id: string,
    parent: string,
    start: VectorJson,
    end: VectorJson,
    options: Omit<BeamJson, 'start' | 'end'> & NodeOptions = {},
  ): this {
    return this.#create(nodeOfKind('beam', { id, parent }, { ...options, start, end }))
  }

  /**
   * Creates a roof that follows the level's outside walls, or covers an `outline`. It is hipped, except at its `gables`.
   * For the id "roof", the segment is roof_segment. It gets all fields but `name`, `slots`, `hidden` and `disabled`.
   */
  roof(id: string, level: string, options: RoofOptions = {}): this {
    return this.#create(...roofNodes(id, level, options))
  }

  /** Creates a dormer, with the middle of its front on the slope over `at`. */
  dormer(id: string, segment: string, at: PointJson, options: DormerJson & NodeOptions = {}): this {
    return this.#create(nodeOfKind('dormer', { id, parent: segment, transform: { position: at } }, options))
  }

  /** Creates a skylight, with its centre on the slope over `at`. */
  skylight(id: string, segment: string, at: PointJson, options: SkylightJson & NodeOptions = {}): this {
    return this.#create(nodeOfKind('skylight', { id, parent: segment, transform: { position: at } }, options))
  }

  /** Creates a chimney, with its axis through `at`. */
  chimney(id: string, segment: string, at: PointJson, options: ChimneyJson & NodeOptions = {}): this {
    return this.#create(nodeOfKind('chimney', { id, parent: segment, transform: { position: at } }, options))
  }

  /**
   * Creates a stair to the next floor, in which it cuts its well. The middle of its foot is at `at`, and it sets off
   * along +Z, turned by `yaw`. For the id "stair", the segments are stair_flight_1, stair_landing_1 and so on.
   */
  stair(id: string, level: string, at: PointJson, options: StairOptions = {}): this {
    return this.#create(...stairNodes(id, level, at, options))
  }

  [Symbol.iterator](): Iterator<EditJson | Edit> {
    return this.#edits.values()
  }

  #create(...nodes: NodeJson[]): this {
    return this.add(...nodes.map((create) => ({ create })))
  }
}
