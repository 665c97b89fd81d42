import { create } from '@bufbuild/protobuf'
import type { Figure } from './gen/lintel/v1/figures_pb.js'
import type { Transform } from './gen/lintel/v1/geometry_pb.js'
import { type Material, MaterialSchema, type Node, type Parameter, type Resources } from './gen/lintel/v1/scene_pb.js'
import {
  type Clock,
  ClockSchema,
  type Cursor,
  type Diagnostic,
  type NodeUpdate,
  type NodeUpdate_Model,
  type Poses,
  type SceneUpdate,
} from './gen/lintel/v1/update_pb.js'
import { decodeMesh, type Mesh } from './mesh.js'

/** One node of a mirror. It is the same object until the node is removed, or a snapshot comes. Do not change it. */
export interface MirrorNode {
  readonly id: string
  /** The node's kind, such as "wall". */
  kind: string
  /** A node at the top of the scene has no parent. */
  parent?: MirrorNode
  /** Siblings sort by this. */
  order: number
  name: string
  /** If true, neither the node nor its subtree should be drawn. */
  hidden: boolean
  /** True if the node is here only because the watch's filter selects one of its descendants. */
  carrier: boolean
  /** Position, rotation and scale are relative to the parent. The rotation is a quaternion: x, y, z, w. */
  position: readonly number[]
  rotation: readonly number[]
  scale: readonly number[]
  parts: readonly { readonly mesh: Mesh; readonly transform?: Transform }[]
  slots: Readonly<Record<string, string>>
  model?: NodeUpdate_Model
  figure?: Figure
  diagnostics: readonly Diagnostic[]
  /** The fields that clients have set, if the watch has `includeAuthored`. */
  authored?: Node
}

/** What one update did to a mirror. */
export interface Changes {
  /** True if the mirror was emptied first. Its earlier nodes are then not listed in `removed`. */
  reset: boolean
  removed: Set<MirrorNode>
  /** The nodes that are new, or that changed in anything but position, rotation and scale. */
  changed: Set<MirrorNode>
  posed: Set<MirrorNode>
  /** True if any material was added, removed or changed. */
  repainted: boolean
}

const PLAIN = create(MaterialSchema)

function required<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('the update names a node or a mesh that the mirror lacks')
  return value
}

/** A copy of a session's hierarchy, poses, meshes and materials. It changes only by whole updates. */
export class Mirror {
  cursor?: Cursor
  revision = 0n
  clock: Clock = create(ClockSchema)
  /** The session's materials and options as clients set them, if the watch has `includeAuthored`. */
  resources?: Resources
  /** The scene's parameters by name, with the values that the meshes show. A change replaces the whole map. */
  parameters: ReadonlyMap<string, Parameter> = new Map()

  readonly #byId = new Map<string, MirrorNode>()
  readonly #byHandle = new Map<number, MirrorNode>()
  readonly #children = new Map<MirrorNode | undefined, Set<MirrorNode>>()
  readonly #meshes = new Map<bigint, { mesh: Mesh; users: number }>()
  readonly #materials = new Map<string, Material>()
  readonly #listeners = new Set<(changes: Changes) => void>()

  /** All nodes, by id. */
  get nodes(): ReadonlyMap<string, MirrorNode> {
    return this.#byId
  }

  /**
   * The materials by id. Those from the server's catalogue and from items' models arrive when a node first uses them.
   */
  get materials(): ReadonlyMap<string, Material> {
    return this.#materials
  }

  get meshCount(): number {
    return this.#meshes.size
  }

  /** Counts the parts, over all nodes, that use the mesh. */
  usersOf(mesh: Mesh): number {
    return this.#meshes.get(mesh.id)?.users ?? 0
  }

  /** Returns a node's children in order, or the nodes at the top of the scene if no parent is given. */
  childrenOf(parent?: MirrorNode): MirrorNode[] {
    return [...(this.#children.get(parent) ?? [])].sort((a, b) => a.order - b.order)
  }

  /** Returns the material of one of the node's slots, or a default if the node names none. */
  materialOf(node: MirrorNode, slot: string): Material {
    return this.#materials.get(node.slots[slot] ?? '') ?? this.#materials.get(`default:${node.kind}/${slot}`) ?? PLAIN
  }

  /** Calls `listener` after each update, until the function that this returns is called. */
  subscribe(listener: (changes: Changes) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Applies a whole update. If its content contradicts the mirror, this throws, and the next watch starts afresh. */
  apply(update: SceneUpdate): Changes {
    const { reset, cursor, fromSequence } = update
    if (!reset && (cursor?.incarnation !== this.cursor?.incarnation || fromSequence !== this.cursor?.sequence)) {
      throw new Error(`the update follows sequence ${fromSequence}, but the mirror is at ${this.cursor?.sequence}`)
    }
    this.cursor = undefined
    if (reset)
      for (const map of [this.#byId, this.#byHandle, this.#children, this.#meshes, this.#materials]) map.clear()
    const changes = this.#change(update)
    this.cursor = cursor
    this.revision = update.revision
    this.clock = update.clock ?? this.clock
    this.resources = update.resources ?? this.resources
    if (reset || update.parameters) this.parameters = new Map(Object.entries(update.parameters?.byName ?? {}))
    for (const listener of this.#listeners) listener(changes)
    return changes
  }

  #change(update: SceneUpdate): Changes {
    const released: bigint[] = []
    const removed = new Set(update.removed.map((handle) => this.#remove(handle, released)))
    for (const id of update.removedMaterials) this.#materials.delete(id)
    const materials = Object.entries(update.materials)
    for (const [id, material] of materials) this.#materials.set(id, material)
    for (const wire of update.meshes) {
      if (!this.#meshes.has(wire.id)) this.#meshes.set(wire.id, { mesh: decodeMesh(wire), users: 0 })
    }
    // A child may come before its parent.
    for (const node of update.nodes) if (node.id) this.#add(node)
    const changed = new Set(update.nodes.map((node) => this.#put(node, released)))
    for (const id of released) if (--required(this.#meshes.get(id)).users === 0) this.#meshes.delete(id)
    const repainted = materials.length + update.removedMaterials.length > 0
    return { reset: update.reset, removed, changed, posed: this.#pose(update.poses), repainted }
  }

  #remove(handle: number, released: bigint[]): MirrorNode {
    const node = required(this.#byHandle.get(handle))
    this.#byHandle.delete(handle)
    this.#byId.delete(node.id)
    this.#children.get(node.parent)?.delete(node)
    this.#children.delete(node)
    for (const { mesh } of node.parts) released.push(mesh.id)
    return node
  }

  #add({ handle, id, kind }: NodeUpdate): void {
    const pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] }
    const blank = { order: 0, name: '', hidden: false, carrier: false, parts: [], slots: {}, diagnostics: [] }
    const node = { id, kind, ...pose, ...blank }
    this.#byHandle.set(handle, node)
    this.#byId.set(id, node)
  }

  #put(update: NodeUpdate, released: bigint[]): MirrorNode {
    const { handle, kind, link, label, parts, slots, model, figure, diagnostics, authored } = update
    const node = required(this.#byHandle.get(handle))
    if (kind) node.kind = kind
    if (link) {
      this.#children.get(node.parent)?.delete(node)
      node.parent = link.parent === 0 ? undefined : required(this.#byHandle.get(link.parent))
      node.order = link.order
      this.#children.set(node.parent, (this.#children.get(node.parent) ?? new Set()).add(node))
    }
    if (label) Object.assign(node, { name: label.name, hidden: label.hidden, carrier: label.carrier })
    if (parts) {
      for (const { mesh } of node.parts) released.push(mesh.id)
      node.parts = parts.parts.map(({ mesh, transform }) => {
        const held = required(this.#meshes.get(mesh))
        held.users++
        return { mesh: held.mesh, transform }
      })
    }
    if (slots) node.slots = slots.materials
    if (model) node.model = model.asset && model
    if (figure) node.figure = figure.kind.case && figure
    if (diagnostics) node.diagnostics = diagnostics.diagnostics
    if (authored) node.authored = authored
    return node
  }

  #pose(poses?: Poses): Set<MirrorNode> {
    const posed = new Set<MirrorNode>()
    poses?.handles.forEach((handle, i) => {
      const node = required(this.#byHandle.get(handle))
      node.position = poses.positions.slice(3 * i, 3 * i + 3)
      node.rotation = poses.rotations.slice(4 * i, 4 * i + 4)
      posed.add(node)
    })
    poses?.scaledHandles.forEach((handle, i) => {
      const node = required(this.#byHandle.get(handle))
      node.scale = poses.scales.slice(3 * i, 3 * i + 3)
      posed.add(node)
    })
    return posed
  }
}
