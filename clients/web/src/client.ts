import { CHUNK_BYTES, type ClientOptions, Connection, randomId } from './connection.js'
import type { Units } from './gen/lintel/v1/format_pb.js'
import type { Session as SessionInfo } from './gen/lintel/v1/service_pb.js'
import { Session, type SessionOptions, toWire } from './session.js'

export interface CreateOptions extends SessionOptions {
  /** The content of a Pascal Editor or Lintel scene file. Absent: an empty scene. */
  file?: Uint8Array | string
  units?: Units
  /** Takes the share of a large file that has been sent. */
  onProgress?: (share: number) => void
}

/**
 * A client of one server. It hides uploads and fragments, so files, batches and updates may be of any size. It also
 * reconnects, resumes and resends by itself, and no batch is applied twice. A failed call throws a ConnectError.
 */
export class Client {
  readonly #connection: Connection

  /** `address` is that of the server's --http port. */
  constructor(address = 'http://127.0.0.1:7451', options: ClientOptions = {}) {
    this.#connection = new Connection(address, options)
  }

  /** Makes no call, so the session need not exist. */
  session(id: string): Session {
    return new Session(this.#connection, id)
  }

  async createSession(options: CreateOptions = {}): Promise<Session> {
    const connection = this.#connection
    const file = typeof options.file === 'string' ? new TextEncoder().encode(options.file) : options.file
    const sessionId = options.id || randomId()
    const request = { sessionId, requestId: randomId(), units: options.units, options: toWire(options) }
    const { warnings } = await connection.repeat(sessionId, async (call) => {
      if (file === undefined || file.length <= CHUNK_BYTES) {
        return connection.rpc.createSession({ ...request, source: file && { case: 'file', value: file } }, call)
      }
      const value = await connection.upload(file, call, options.onProgress)
      return connection.rpc.createSession({ ...request, source: { case: 'uploadId', value } }, call)
    })
    return new Session(connection, sessionId, warnings)
  }

  /** Those that have all of `labels`, in order of id. */
  async *listSessions(labels: Record<string, string> = {}): AsyncGenerator<SessionInfo> {
    const connection = this.#connection
    let pageToken = ''
    do {
      const page = await connection.repeat('', (call) => connection.rpc.listSessions({ labels, pageToken }, call))
      yield* page.sessions
      pageToken = page.nextPageToken
    } while (pageToken)
  }
}
