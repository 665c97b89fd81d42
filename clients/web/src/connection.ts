import { type CallOptions, type Client, Code, ConnectError, createClient } from '@connectrpc/connect'
import { createGrpcWebTransport } from '@connectrpc/connect-web'
import type { Units } from './gen/lintel/v1/format_pb.js'
import { SceneService } from './gen/lintel/v1/service_pb.js'

export interface ClientOptions {
  token?: string
  /** How long to keep trying a server that has gone away, in milliseconds. A minute by default. */
  patience?: number
  /** Also retry a server that has never answered. Without this, a wrong address is an error at once. */
  waitForServer?: boolean
  /** Called with `true` whenever a call has to wait for the server, and with `false` whenever the server answers. */
  onOutage?: (isOut: boolean) => void
}

export interface Cancellable {
  /** Ends the call with Code.Canceled, also while it waits for the server. */
  signal?: AbortSignal
}

export interface FileOptions extends Cancellable {
  /** The unit of the file's lengths. */
  units?: Units
  /** The layers of a DXF file that hold its walls; by default those named for walls. */
  layers?: string[]
  /** Called with the fraction of a large file that has been sent, from 0 to 1. */
  onProgress?: (share: number) => void
}

type Source = { case: 'file'; value: Uint8Array } | { case: 'uploadId'; value: string }

/** No request carries more than this of a file or a batch. */
export const CHUNK_BYTES = 1 << 20

export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => byte.toString(16).padStart(2, '0')).join('')
}

export function joined(pieces: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0))
  let offset = 0
  for (const piece of pieces) {
    whole.set(piece, offset)
    offset += piece.length
  }
  return whole
}

/** True if a retry may help: the server asked for one, or the connection broke before it sent a status. */
function isTransient(error: ConnectError): boolean {
  const broken = [Code.Unknown, Code.Internal, Code.InvalidArgument].includes(error.code)
  const isOwnFault = error.rawMessage.startsWith('serialize')
  return error.code === Code.Unavailable || (broken && !isOwnFault && !error.metadata.has('grpc-status'))
}

function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', end)
      resolve()
    }
    const timer = setTimeout(end, milliseconds)
    signal?.addEventListener('abort', end)
  })
}

/** The pauses between the attempts at one call. */
export class BackOff {
  #delay = 0
  #since = 0

  constructor(private readonly connection: Connection) {}

  /** Notes that the server has answered. */
  reset(): void {
    this.#delay = 0
    this.connection.reached = true
    this.connection.options.onOutage?.(false)
  }

  /** Waits before the next attempt if `failure` may be temporary and patience has not run out. Otherwise it throws. */
  async after(failure: unknown, signal?: AbortSignal): Promise<void> {
    const { address, options, reached } = this.connection
    if (signal?.aborted) throw new ConnectError('the call was cancelled', Code.Canceled)
    if (!(failure instanceof ConnectError)) throw failure
    options.onOutage?.(isTransient(failure))
    if (!isTransient(failure)) throw failure
    if (this.#delay === 0) this.#since = Date.now()
    if (!(reached || options.waitForServer) || Date.now() - this.#since >= (options.patience ?? 60_000)) {
      const advice = 'Is `lintel serve` running, is this its --http address, and does it allow this origin?'
      const message = `cannot reach ${address} (${failure.rawMessage}). ${advice}`
      throw new ConnectError(message, Code.Unavailable, undefined, undefined, failure)
    }
    this.#delay = Math.min(Math.max(2 * this.#delay, 100), 2000)
    await pause(this.#delay * (0.5 + Math.random() / 2), signal)
  }
}

/** The address, options and gRPC-Web client that all calls to one server share. */
export class Connection {
  readonly rpc: Client<typeof SceneService>
  reached = false

  constructor(
    readonly address: string,
    readonly options: ClientOptions,
  ) {
    this.rpc = createClient(SceneService, createGrpcWebTransport({ baseUrl: address }))
  }

  optionsFor(session: string, signal?: AbortSignal): CallOptions {
    const headers: Record<string, string> = {}
    if (this.options.token) headers.authorization = `Bearer ${this.options.token}`
    // An id that a header cannot hold is left out. The server then refuses it in the request, with a reason.
    if (/^[\w.-]+$/.test(session)) headers['x-lintel-session'] = session
    return { headers, signal }
  }

  /** Runs `attempt`, and runs it again after each temporary failure. It must therefore be safe to repeat. */
  async repeat<T>(
    session: string,
    attempt: (options: CallOptions, repeating: boolean) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const backOff = new BackOff(this)
    for (let repeating = false; ; repeating = true) {
      try {
        const result = await attempt(this.optionsFor(session, signal), repeating)
        backOff.reset()
        return result
      } catch (error) {
        await backOff.after(error, signal)
      }
    }
  }

  /** Returns a request's `source`: the file itself, or an upload if it is large. Call it anew in each attempt. */
  async sourceFor(
    file: Uint8Array | string,
    options: CallOptions,
    onProgress?: (share: number) => void,
  ): Promise<Source> {
    const bytes = typeof file === 'string' ? new TextEncoder().encode(file) : file
    if (bytes.length <= CHUNK_BYTES) return { case: 'file', value: bytes }
    return { case: 'uploadId', value: await this.upload(bytes, options, onProgress) }
  }

  /** Uploads in chunks, and returns the upload's id. A server's restart loses uploads, so call it in each attempt. */
  async upload(bytes: Uint8Array, options: CallOptions, onProgress?: (share: number) => void): Promise<string> {
    let uploadId = ''
    for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
      const data = bytes.subarray(offset, offset + CHUNK_BYTES)
      uploadId = (await this.rpc.upload({ uploadId, offset: BigInt(offset), data }, options)).uploadId
      onProgress?.((offset + data.length) / bytes.length)
    }
    return uploadId
  }
}
