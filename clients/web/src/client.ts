import { type ClientOptions, Connection, type FileOptions, randomId } from './connection.js'
import type { Session as SessionInfo } from './gen/lintel/v1/service_pb.js'
import { Session, type SessionOptions, toWire } from './session.js'

export interface CreateOptions extends SessionOptions, FileOptions {
  /** The content of a Lintel, Pascal Editor or IFC file. Without it, the session starts empty. */
  file?: Uint8Array | string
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

  /** Returns the object for a session. It does not call the server, so the session need not exist. */
  session(id: string): Session {
    return new Session(this.#connection, id)
  }

  async createSession(options: CreateOptions = {}): Promise<Session> {
    const connection = this.#connection
    const { file, onProgress, units, layers } = options
    const sessionId = options.id || randomId()
    const request = { sessionId, requestId: randomId(), units, layers, options: toWire(options) }
    const { warnings } = await connection.repeat(
      sessionId,
      async (call) => {
        const source = file === undefined ? undefined : await connection.sourceFor(file, call, onProgress)
        return connection.rpc.createSession({ ...request, source }, call)
      },
      options.signal,
    )
    return new Session(connection, sessionId, warnings)
  }

  /** Lists the sessions that have all of `labels`, in order of id. */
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
