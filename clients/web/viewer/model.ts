import { type Edit, type EditJson, Mirror, type MirrorNode, RefusedError, type Session } from '../src/index.js'

export type Edits = readonly (Edit | EditJson)[]
export type Tool = 'Select' | 'Wall' | 'Door' | 'Window'
export type Layout = 'Stacked' | 'Exploded' | 'Alone'

/** What the user has chosen. It names nodes by id, so it outlives a snapshot. */
export interface Choices {
  selected?: string
  /** The nodes of a warning. */
  flagged: readonly string[]
  tool: Tool
  layout: Layout
  plan: boolean
  level?: string
  roofs: boolean
  zones: boolean
  rooms: boolean
  clashes: boolean
}

export const labelOf = (node: MirrorNode): string => node.name || node.id

/** The node, and then its ancestors. */
export function* lineageOf(node?: MirrorNode): Generator<MirrorNode> {
  for (let each = node; each; each = each.parent) yield each
}

export const isDerived = (node: MirrorNode): boolean => node.id.startsWith('@')

/** One session in one tab: its mirror, the user's choices, and the edits that this user can undo. */
export class Model {
  readonly mirror = new Mirror()
  readonly undos: Edits[] = []
  readonly redos: Edits[] = []
  /** Of the last call, in milliseconds. */
  roundTrip = 0
  isDragging = false
  /** From the lowest up. */
  levels: MirrorNode[] = []
  #choices: Choices = {
    flagged: [],
    tool: 'Select',
    layout: 'Stacked',
    plan: false,
    roofs: true,
    zones: false,
    rooms: false,
    clashes: false,
  }
  readonly #listeners: ((change: Partial<Choices>) => void)[] = []
  #queue: Promise<unknown> = Promise.resolve()

  constructor(readonly session: Session) {
    this.mirror.subscribe(({ reset, removed, changed, posed }) => {
      if (!reset && ![...removed, ...changed, ...posed].some(({ kind }) => kind === 'level')) return
      this.levels = [...this.mirror.nodes.values()]
        .filter((node) => node.kind === 'level' && !isDerived(node))
        .sort((a, b) => (a.position[1] ?? 0) - (b.position[1] ?? 0))
      this.choose({ level: this.level?.id })
    })
    for (const answer of ['rooms', 'clashes'] as const) this.#followSwitch(answer)
  }

  /** What the session switches on or off, the tab shows or hides. The user may then choose otherwise. */
  #followSwitch(answer: 'rooms' | 'clashes'): void {
    let wasOn = false
    this.mirror.subscribe(() => {
      const isOn = this.mirror.resources?.[answer] !== undefined
      if (isOn !== wasOn) this.choose({ [answer]: isOn })
      wasOn = isOn
    })
  }

  get choices(): Readonly<Choices> {
    return this.#choices
  }

  get selected(): MirrorNode | undefined {
    return this.mirror.nodes.get(this.#choices.selected ?? '')
  }

  /** The one that is drawn on, and shown alone. */
  get level(): MirrorNode | undefined {
    return this.levels.find(({ id }) => id === this.#choices.level) ?? this.levels[0]
  }

  /** Whether the current level is not under others. */
  get isLevelInView(): boolean {
    return this.#choices.plan || this.#choices.layout !== 'Stacked'
  }

  get showsRooms(): boolean {
    return this.#choices.rooms && this.isLevelInView
  }

  choose(change: Partial<Choices>): void {
    this.#choices = { ...this.#choices, ...change }
    for (const listener of this.#listeners) listener(change)
  }

  /** Its level becomes the current one. */
  select(node?: MirrorNode, flagged: readonly string[] = []): void {
    const level = [...lineageOf(node)].find((each) => this.levels.includes(each))
    this.choose({ selected: node?.id, flagged, ...(level && level !== this.level && { level: level.id }) })
  }

  /** `listener` also hears of changes to the history. */
  onChoice(listener: (change: Partial<Choices>) => void): void {
    this.#listeners.push(listener)
  }

  /** Runs `work` after all that came before it, so that edits apply in the order in which they were made. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work)
    this.#queue = result.catch(() => {})
    return result
  }

  /** Call it in turn. The caller keeps the inverse, if it wants it. */
  async send(edits: Edits): Promise<{ inverse: Edit[]; created: string[] }> {
    const start = performance.now()
    const reply = await this.session.apply(edits, { returnInverse: true })
    this.roundTrip = performance.now() - start
    return reply
  }

  remember(inverse: Edits): void {
    if (inverse.length === 0) return
    this.undos.push(inverse)
    this.redos.length = 0
    this.choose({})
  }

  /** Returns the ids that edits of a plan made. */
  edit(...edits: Edits): Promise<string[]> {
    return this.inTurn(async () => {
      const { inverse, created } = await this.send(edits)
      this.remember(inverse)
      return created
    })
  }

  undo = (): Promise<void> => this.#retrace(this.undos, this.redos)
  redo = (): Promise<void> => this.#retrace(this.redos, this.undos)

  /** A step that others have made impossible is dropped, so that it does not block those before it. */
  #retrace(from: Edits[], to: Edits[]): Promise<void> {
    return this.inTurn(async () => {
      const edits = from.pop()
      try {
        if (edits) to.push((await this.send(edits)).inverse)
      } catch (error) {
        if (edits && !(error instanceof RefusedError)) from.push(edits)
        throw error
      } finally {
        this.choose({})
      }
    })
  }
}
