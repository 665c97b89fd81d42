import {
  create,
  type DescMessage,
  fromBinary,
  fromJson,
  isMessage,
  type MessageInitShape,
  type MessageShape,
  merge,
  toBinary,
} from '@bufbuild/protobuf'
import { durationFromMs } from '@bufbuild/protobuf/wkt'
import { type CallOptions, Code, ConnectError } from '@connectrpc/connect'
import { type Cancellable, CHUNK_BYTES, type Connection, type FileOptions, joined, randomId } from './connection.js'
import {
  type CastRayResponse_Hit,
  type CheckPlacementResponse,
  type CheckSceneResponse,
  CheckSceneResponseSchema,
  type ComputeQuantitiesResponse,
  ComputeQuantitiesResponseSchema,
  type FindClashesResponse,
  FindClashesResponseSchema,
  type FindRoomsResponse,
  FindRoomsResponseSchema,
} from './gen/lintel/v1/answers_pb.js'
import { type Edit, type EditError, type EditJson, EditSchema } from './gen/lintel/v1/edit_pb.js'
import { type ExportOptionsSchema, Format, type Grouping, type ScopeSchema } from './gen/lintel/v1/format_pb.js'
import type { VectorSchema } from './gen/lintel/v1/geometry_pb.js'
import type { NodeReport } from './gen/lintel/v1/query_pb.js'
import { type Node, type NodeJson, NodeSchema } from './gen/lintel/v1/scene_pb.js'
import {
  ApplyRequestSchema,
  type ApplyResponse,
  ApplyResponseSchema,
  type ExportResponse,
  type Session as SessionInfo,
  type SessionOptionsSchema,
  type SyncResponse,
} from './gen/lintel/v1/service_pb.js'
import type { Clock, Diagnostic } from './gen/lintel/v1/update_pb.js'
import type { Mirror } from './mirror.js'
import { type Update, type WatchOptions, watch } from './watch.js'

export interface SessionOptions {
  /** The new session's id, which is random by default. */
  id?: string
  /** If true, the session is kept only in memory, and is lost when the server stops. */
  ephemeral?: boolean
  labels?: Record<string, string>
  /** The session is deleted after this many milliseconds. */
  ttl?: number
}

export function toWire({ ephemeral, labels, ttl }: SessionOptions): MessageInitShape<typeof SessionOptionsSchema> {
  return { ephemeral, labels, expiry: ttl === undefined ? undefined : { case: 'ttl', value: durationFromMs(ttl) } }
}

export interface ApplyOptions {
  /** Reply once the batch's geometry is built, with the warnings that it `raised` and `cleared`. */
  wait?: boolean
  /** Reply as if the batch were applied, but change nothing. */
  dryRun?: boolean
  /** Reply with the `inverse` edits, which undo the batch. */
  returnInverse?: boolean
  /** Fail with Code.Aborted unless the session is at this revision. */
  expectedRevision?: bigint
}

/** Selects part of a scene: the `levels` to keep and the kinds to `omit`. An empty scope is the whole scene. */
export type Scope = MessageInitShape<typeof ScopeSchema>
/** The options of format.proto. An option that the chosen format does not have gives Code.InvalidArgument. */
export type ExportOptions = MessageInitShape<typeof ExportOptionsSchema>
type Vector = MessageInitShape<typeof VectorSchema>

export interface Exported {
  data: Uint8Array<ArrayBuffer>
  revision: bigint
  /** One warning for each thing that the file leaves out. */
  warnings: Diagnostic[]
}

export interface ExportedObj extends Exported {
  materials: Uint8Array<ArrayBuffer>
}

/** The server refused a batch, and changed nothing. */
export class RefusedError extends Error {
  override readonly name = 'RefusedError'

  constructor(readonly detail: EditError) {
    const { editIndex, node, field, reason } = detail
    const where = [editIndex !== undefined && `edit ${editIndex}:`, node && `${node}:`, field]
    super([...where, reason].filter(Boolean).join(' '))
  }
}

/** The server recognises a resent batch by this pair. Each identity has at most one batch in flight. */
interface Identity {
  clientId: string
  sequence: bigint
}

/** One scene on a server. */
export class Session {
  readonly #connection: Connection
  readonly #rpc: Connection['rpc']
  readonly #idle: Identity[] = []

  /** Do not call this: get a session from a Client. */
  constructor(
    connection: Connection,
    readonly id: string,
    /** The warnings from reading and building the scene file, if `createSession` returned this object. */
    readonly warnings: readonly Diagnostic[] = [],
  ) {
    this.#connection = connection
    this.#rpc = connection.rpc
  }

  /** Makes a call about this session, with retries. `attempt` must be safe to repeat. */
  #repeat<T>(attempt: (call: CallOptions, repeating: boolean) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.#connection.repeat(this.id, attempt, signal)
  }

  /** Applies all of the edits, or none and throws a RefusedError. Concurrent batches may apply in any order. */
  async apply(edits: Iterable<EditJson | Edit>, options: ApplyOptions = {}): Promise<ApplyResponse> {
    const parsed = [...edits].map((edit) => (isMessage(edit, EditSchema) ? edit : fromJson(EditSchema, edit as never)))
    const identity = this.#idle.pop() ?? { clientId: randomId(), sequence: 0n }
    identity.sequence++
    const reply = await this.#send(parsed, { ...options, ...identity })
    this.#idle.push(identity)
    if (reply.result.case === 'error') throw new RefusedError(reply.result.value)
    return reply
  }

  async #send(edits: Edit[], fields: ApplyOptions & Identity): Promise<ApplyResponse> {
    const request = { ...fields, sessionId: this.id }
    const bytes = toBinary(ApplyRequestSchema, create(ApplyRequestSchema, { edits }))
    const reply = await this.#repeat(async (call) => {
      if (bytes.length <= CHUNK_BYTES) return this.#rpc.apply({ ...request, edits }, call)
      return this.#rpc.apply({ ...request, uploadId: await this.#connection.upload(bytes, call) }, call)
    })
    const pieces: Uint8Array[] = []
    for (let offset = 0n; offset < reply.inverseBytes; ) {
      const { data } = await this.#repeat((call) => this.#rpc.readInverse({ ...request, offset }, call))
      if (data.length === 0) break
      pieces.push(data)
      offset += BigInt(data.length)
    }
    if (pieces.length === 0) return reply
    const { inverse, inverseBytes } = fromBinary(ApplyResponseSchema, joined(pieces))
    return { ...reply, inverse, inverseBytes }
  }

  /**
   * Makes the session match a Lintel, Pascal Editor or IFC file by one batch, or throws a RefusedError. A file that
   * already matches makes no revision, and one with no nodes is an error unless `force` is set.
   */
  async sync(
    file: Uint8Array | string,
    { units, layers, onProgress, force, signal }: FileOptions & { force?: boolean } = {},
  ): Promise<SyncResponse> {
    const reply = await this.#repeat(async (call) => {
      const source = await this.#connection.sourceFor(file, call, onProgress)
      return this.#rpc.sync({ sessionId: this.id, source, units, layers, force }, call)
    }, signal)
    if (reply.result.case === 'error') throw new RefusedError(reply.result.value)
    return reply
  }

  /** Keeps `mirror` up to date, resuming from its last update, and yields after each whole update. */
  watch(mirror: Mirror, options: WatchOptions = {}): AsyncGenerator<Update> {
    return watch(this.#connection, this.id, mirror, options)
  }

  /** Lists the nodes that a query such as "Door, Window" selects, in order of id. */
  async *query(query: string, subtree = ''): AsyncGenerator<NodeReport> {
    const request = { sessionId: this.id, filter: { query, subtree }, pageSize: 1000, pageToken: '' }
    do {
      const page = await this.#repeat((call) => this.#rpc.query(request, call))
      yield* page.nodes
      request.pageToken = page.nextPageToken
    } while (request.pageToken)
  }

  /**
   * Rewinds, steps, plays or pauses the clock that drives the scene's motion. Stepping without rewinding is not safe to
   * repeat, so that call is never retried.
   */
  updateClock(change: { rewind?: boolean; steps?: number; playing?: boolean }): Promise<Clock> {
    const request = { ...change, sessionId: this.id }
    if (change.steps && !change.rewind) return this.#rpc.updateClock(request, this.#connection.optionsFor(this.id))
    return this.#repeat((call) => this.#rpc.updateClock(request, call))
  }

  async export(format = Format.GLB, options: ExportOptions = {}, { signal }: Cancellable = {}): Promise<Exported> {
    const { data, revision, warnings } = await this.#export(format, options, false, signal)
    return { data, revision, warnings }
  }

  /** Exports an OBJ file as `data` and its MTL file as `materials`, both from the same revision. */
  exportObj(options: ExportOptions = {}, { signal }: Cancellable = {}): Promise<ExportedObj> {
    return this.#export(Format.OBJ, options, true, signal)
  }

  #export(format: Format, options: ExportOptions, withMaterials: boolean, signal?: AbortSignal): Promise<ExportedObj> {
    const request = { sessionId: this.id, format, options, withMaterials }
    return this.#repeat(async (call) => {
      const pieces: ExportResponse[] = []
      for await (const piece of this.#rpc.export(request, call)) pieces.push(piece)
      const { revision = 0n, warnings = [], materialsSize = 0n } = pieces[0] ?? {}
      const [whole, split] = [joined(pieces.map(({ data }) => data)), Number(materialsSize)]
      return { data: whole.subarray(split), materials: whole.subarray(0, split), revision, warnings }
    }, signal)
  }

  /** Measures the scene. The reply has a row for each combination of `groupBy`, or by default for each kind. */
  quantities(options: { groupBy?: Grouping[]; scope?: Scope } = {}): Promise<ComputeQuantitiesResponse> {
    const request = { ...options, sessionId: this.id }
    return this.#merged(ComputeQuantitiesResponseSchema, (call) => this.#rpc.computeQuantities(request, call))
  }

  /** Finds the rooms that walls enclose, whether or not the session has room detection switched on. */
  rooms(scope?: Scope): Promise<FindRoomsResponse> {
    return this.#merged(FindRoomsResponseSchema, (call) => this.#rpc.findRooms({ sessionId: this.id, scope }, call))
  }

  /** Finds what makes the building unfit to live in, by the scene's limits. */
  check(): Promise<CheckSceneResponse> {
    return this.#merged(CheckSceneResponseSchema, (call) => this.#rpc.checkScene({ sessionId: this.id }, call))
  }

  /** Returns a short text of the levels, rooms, doors and warnings. */
  async describe(options: { scope?: Scope; room?: string; maxBytes?: number } = {}): Promise<string> {
    return (await this.#repeat((call) => this.#rpc.describeScene({ ...options, sessionId: this.id }, call))).text
  }

  /** Finds the nodes that collide, whether or not the session has clash warnings switched on. */
  clashes(): Promise<FindClashesResponse> {
    return this.#merged(FindClashesResponseSchema, (call) => this.#rpc.findClashes({ sessionId: this.id }, call))
  }

  #merged<Reply extends DescMessage>(
    schema: Reply,
    open: (call: CallOptions) => AsyncIterable<MessageShape<Reply>>,
  ): Promise<MessageShape<Reply>> {
    return this.#repeat(async (call) => {
      const whole = create(schema)
      for await (const piece of open(call)) merge(schema, whole, piece)
      return whole
    })
  }

  /** Checks whether a new node would fit, and changes nothing. For an existing id, it checks the node as changed. */
  async checkPlacement(node: NodeJson | Node): Promise<CheckPlacementResponse> {
    const request = {
      sessionId: this.id,
      node: isMessage(node, NodeSchema) ? node : fromJson(NodeSchema, node as never),
    }
    return this.#repeat((call) => this.#rpc.checkPlacement(request, call))
  }

  /** Returns a ray's nearest hit, if there is one. Both vectors are in the world's frame. */
  async castRay(origin: Vector, direction: Vector, scope?: Scope): Promise<CastRayResponse_Hit | undefined> {
    const request = { sessionId: this.id, origin, direction, scope }
    return (await this.#repeat((call) => this.#rpc.castRay(request, call))).hit
  }

  /** Fetches the image with a texture's `uri`. If the server lacks it, the call fails with Code.NotFound. */
  readImage(uri: string): Promise<Blob> {
    return this.#repeat(async (call) => {
      const pieces: Uint8Array[] = []
      for (let offset = 0n; ; ) {
        const { data, size, mediaType } = await this.#rpc.readImage({ uri, offset }, call)
        pieces.push(data)
        offset += BigInt(data.length)
        if (offset >= size) return new Blob([joined(pieces)], { type: mediaType })
      }
    })
  }

  info(): Promise<SessionInfo> {
    return this.#repeat((call) => this.#rpc.getSession({ sessionId: this.id }, call))
  }

  /** Sets these labels and keeps the others. An empty value removes one. */
  setLabels(labels: Record<string, string>): Promise<SessionInfo> {
    const request = { sessionId: this.id, labels }
    return this.#repeat((call) => this.#rpc.updateSession(request, call))
  }

  async fork(options: SessionOptions = {}): Promise<Session> {
    const forkId = options.id || randomId()
    const request = { sessionId: this.id, forkId, requestId: randomId(), options: toWire(options) }
    await this.#repeat((call) => this.#rpc.forkSession(request, call))
    return new Session(this.#connection, forkId)
  }

  delete(): Promise<void> {
    return this.#repeat(async (call, repeating) => {
      try {
        await this.#rpc.deleteSession({ sessionId: this.id }, call)
      } catch (error) {
        if (!repeating || ConnectError.from(error).code !== Code.NotFound) throw error
      }
    })
  }
}
