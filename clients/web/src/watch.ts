import { create, merge, mergeFromBinary, toBinary } from '@bufbuild/protobuf'
import { Code, ConnectError } from '@connectrpc/connect'
import { BackOff, type Connection, joined } from './connection.js'
import { type SceneUpdate, SceneUpdateSchema } from './gen/lintel/v1/update_pb.js'
import { decoderIsReady } from './mesh.js'
import type { Changes, Mirror } from './mirror.js'

export interface WatchOptions {
  /** Also mirror the fields that clients have set. Every watch of one mirror must use the same value. */
  includeAuthored?: boolean
  /** Mirror only the nodes that `query` selects within `subtree`, and their ancestors, which are marked `carrier`. */
  query?: string
  subtree?: string
  /** Whether the server compresses meshes, as it does by default. */
  compress?: boolean
  /** Ends the watch, without an error. */
  signal?: AbortSignal
  /** Called with the fraction of a large snapshot that has arrived, from 0 to 1. */
  onProgress?: (share: number) => void
  /** Called when the connection breaks. The next update means that it is back. */
  onDisconnect?: () => void
}

export interface Update {
  changes: Changes
  /** The size of the serialised update. It is computed each time that it is read. */
  readonly bytes: number
}

async function* wholeUpdates(
  fragments: AsyncIterable<SceneUpdate>,
  options: WatchOptions,
): AsyncGenerator<SceneUpdate> {
  let update = create(SceneUpdateSchema)
  let spill: Uint8Array[] = []
  for await (const fragment of fragments) {
    spill.push(fragment.spill)
    fragment.spill = new Uint8Array()
    merge(SceneUpdateSchema, update, fragment)
    if (!fragment.last) {
      if (update.reset) options.onProgress?.(update.nodes.length / Math.max(update.nodeCount, 1))
      continue
    }
    yield mergeFromBinary(SceneUpdateSchema, update, joined(spill))
    update = create(SceneUpdateSchema)
    spill = []
  }
  throw new ConnectError('the server ended the stream', Code.Unavailable)
}

export async function* watch(
  connection: Connection,
  sessionId: string,
  mirror: Mirror,
  options: WatchOptions,
): AsyncGenerator<Update> {
  const { includeAuthored, query, subtree, compress = true } = options
  const ended = new AbortController()
  const signal = options.signal ? AbortSignal.any([options.signal, ended.signal]) : ended.signal
  const backOff = new BackOff(connection)
  await decoderIsReady
  try {
    while (!signal.aborted) {
      const request = { sessionId, resume: mirror.cursor, includeAuthored, compress, filter: { query, subtree } }
      try {
        const fragments = connection.rpc.watch(request, connection.optionsFor(sessionId, signal))
        for await (const update of wholeUpdates(fragments, options)) {
          if (signal.aborted) return
          backOff.reset()
          yield {
            changes: mirror.apply(update),
            get bytes() {
              return toBinary(SceneUpdateSchema, update).length
            },
          }
        }
      } catch (error) {
        if (signal.aborted) return
        options.onDisconnect?.()
        await backOff.after(error, signal)
      }
    }
  } finally {
    ended.abort()
  }
}
