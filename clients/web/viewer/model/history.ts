import { signal } from '@preact/signals'
import {
  Code,
  ConnectError,
  type Edit,
  type EditJson,
  type Mirror,
  RefusedError,
  type Session,
} from '../../src/index.js'
import { messageOf } from '../page/text.js'
import { until } from '../page/waiting.js'

export type Edits = readonly (Edit | EditJson)[]

/** How often an edit is worked out again because others edited first. After that, the last writer wins. */
const MOST_RETRIES = 3
/** In milliseconds. No edit waits longer for the mirror, so that a slow build cannot hold up the undo that would end it. */
const LONGEST_WAIT = 5000

/** Sends this tab's edits in the order in which they were made, and keeps what undoes them. */
export class History {
  readonly undos = signal<readonly Edits[]>([])
  readonly redos = signal<readonly Edits[]>([])
  /** How many edits the server has not yet acknowledged. */
  readonly unsaved = signal(0)
  /** How many edits are unsaved, or have not yet reached the mirror. */
  readonly unsettled = signal(0)
  /** Of the last edit, in milliseconds. */
  readonly roundTrip = signal(0)

  #queue: Promise<unknown> = Promise.resolve()
  /** The revision that the last edit made. */
  readonly #revision = signal(0n)
  /** The revision that the mirror is at. */
  readonly #mirrored = signal(0n)

  constructor(
    private readonly session: Session,
    mirror: Mirror,
  ) {
    mirror.subscribe(({ reset }) => {
      // A snapshot holds every acknowledged edit, even if a restored server counts revisions anew.
      if (reset) this.#revision.value = 0n
      this.#mirrored.value = mirror.revision
    })
  }

  /**
   * Applies a batch as one step of undo, and returns once the mirror shows it. A function is called when the mirror
   * holds all earlier edits, and again if another client edits meanwhile, so it never writes back a stale value.
   */
  edit(edits: Edits | (() => Edits)): Promise<void> {
    return this.inTurn(async () =>
      this.remember(await (typeof edits === 'function' ? this.#sendFresh(edits) : this.send(edits))),
    )
  }

  undo = (): Promise<void> => this.#retrace('undo', 'undos', 'redos')
  redo = (): Promise<void> => this.#retrace('redo', 'redos', 'undos')

  /** Runs `work` after all earlier work, and returns once the mirror shows what it sent. */
  async inTurn(work: () => Promise<unknown>): Promise<void> {
    this.unsaved.value++
    this.unsettled.value++
    const done = this.#queue.then(work).finally(() => this.unsaved.value--)
    this.#queue = done.catch(() => {})
    try {
      await done
      await this.#untilCurrent()
    } finally {
      this.unsettled.value--
    }
  }

  /** Applies a batch and returns its inverse. Call it within `inTurn`. */
  async send(edits: Edits, expectedRevision?: bigint): Promise<Edit[]> {
    if (edits.length === 0) return []
    const start = performance.now()
    const { result, inverse } = await this.session.apply(edits, { returnInverse: true, expectedRevision })
    this.roundTrip.value = performance.now() - start
    if (result.case === 'revision') this.#revision.value = result.value
    return inverse
  }

  remember(inverse: Edits): void {
    if (inverse.length === 0) return
    this.undos.value = [...this.undos.value, inverse]
    this.redos.value = []
  }

  /** Runs a call that replaces the scene and returns the new revision. What came before can then not be undone. */
  replaceScene(call: () => Promise<bigint>): Promise<void> {
    return this.inTurn(async () => {
      this.#revision.value = await call()
      this.undos.value = this.redos.value = []
    })
  }

  async #sendFresh(make: () => Edits): Promise<Edit[]> {
    const inTime = (wait: Promise<void>): Promise<boolean> =>
      Promise.race([wait.then(() => true), new Promise<boolean>((resolve) => setTimeout(resolve, LONGEST_WAIT, false))])
    let isCurrent = await inTime(this.#untilCurrent())
    for (let retries = 0; isCurrent && retries < MOST_RETRIES; retries++) {
      const revision = this.#mirrored.value
      try {
        return await this.send(make(), revision)
      } catch (error) {
        if (ConnectError.from(error).code !== Code.Aborted) throw error
        isCurrent = await inTime(until(() => this.#mirrored.value !== revision))
      }
    }
    return this.send(make())
  }

  #untilCurrent(): Promise<void> {
    return until(() => this.#mirrored.value >= this.#revision.value)
  }

  /** A step that others have made impossible is dropped, so that it does not block those before it. */
  #retrace(verb: string, from: 'undos' | 'redos', to: 'undos' | 'redos'): Promise<void> {
    return this.inTurn(async () => {
      const edits = this[from].value.at(-1)
      if (!edits) return
      const drop = (): unknown => (this[from].value = this[from].value.slice(0, -1))
      try {
        const inverse = await this.send(edits)
        this[to].value = [...this[to].value, inverse]
        drop()
      } catch (error) {
        if (!(error instanceof RefusedError)) throw error
        drop()
        throw new Error(`Cannot ${verb} that step, so it is skipped: ${messageOf(error)}`)
      }
    })
  }
}
