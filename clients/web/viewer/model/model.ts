import { batch, computed, type ReadonlySignal, signal } from '@preact/signals'
import { type Changes, Mirror, type MirrorNode, type Session } from '../../src/index.js'
import { type Edits, History } from './history.js'
import { isDerived, lineageOf, ordinalOf } from './nodes.js'

export const TOOLS = ['Select', 'Wall', 'Door', 'Window', 'Stair', 'Column'] as const
export const LAYOUTS = ['Stacked', 'Exploded', 'Alone'] as const
export type Tool = (typeof TOOLS)[number]
export type Layout = (typeof LAYOUTS)[number]

/**
 * One session in one tab: its mirror, its history, and what the user has chosen. Choices name nodes by id, so they
 * outlive a snapshot. The mirror is not made of signals, so whatever shows it also reads `updates` or `changes`.
 */
export class Model {
  readonly mirror = new Mirror()
  readonly history: History
  /** Counts the mirror's updates, steps of motion included. */
  readonly updates = signal(0)
  /** Counts the updates that changed more than poses. */
  readonly changes = signal(0)
  readonly parameters = signal(this.mirror.parameters)
  /** From the lowest up. */
  readonly levels: ReadonlySignal<readonly MirrorNode[]> = this.#listOf('level')
  readonly cameras: ReadonlySignal<readonly MirrorNode[]> = this.#listOf('camera')

  readonly selectedId = signal<string>()
  /** The ids of the nodes of the warning that was clicked. */
  readonly flagged = signal<readonly string[]>([])
  readonly levelId = signal<string>()
  /** The id of the camera node that the user looks through. */
  readonly cameraId = signal<string>()
  readonly tool = signal<Tool>('Select')
  readonly layout = signal<Layout>('Stacked')
  readonly shows = {
    plan: signal(false),
    roofs: signal(true),
    zones: signal(false),
    rooms: signal(false),
    clashes: signal(false),
  }
  /** Setting it asks the picture to zoom. The picture clears it once it has. */
  readonly toFit = signal<'all' | 'level' | 'selection' | undefined>('all')

  /** The level that is drawn on, and shown in plan. Until one is chosen, it is the lowest that is not a cellar. */
  readonly level = computed(() => {
    const levels = this.levels.value
    return (
      levels.find(({ id }) => id === this.levelId.value) ?? levels.find((each) => ordinalOf(each) >= 0) ?? levels[0]
    )
  })
  /** Unlike `level`, it does not change when a snapshot replaces the mirror's nodes. */
  readonly currentLevelId = computed(() => this.level.value?.id)
  readonly camera = computed(() => this.cameras.value.find(({ id }) => id === this.cameraId.value))
  /** True if no other level is shown. */
  readonly isLevelAlone = computed(() => this.shows.plan.value || this.layout.value === 'Alone')
  /** True if the current level is not under others. */
  readonly isLevelInView = computed(() => this.isLevelAlone.value || this.layout.value === 'Exploded')
  /** True if the tool takes points of the current level's floor. */
  readonly isDrawing = computed(() => ['Wall', 'Stair', 'Column'].includes(this.tool.value))

  constructor(readonly session: Session) {
    this.history = new History(session, this.mirror)
    this.mirror.subscribe(({ reset, changed, removed }) =>
      batch(() => {
        this.updates.value++
        this.parameters.value = this.mirror.parameters
        if (reset || changed.size + removed.size > 0) this.changes.value++
      }),
    )
    for (const answer of ['rooms', 'clashes'] as const) this.#followSwitch(answer)
  }

  /** Returns the node with that id. A component or an effect that calls it runs again whenever the scene changes. */
  find(id = ''): MirrorNode | undefined {
    return this.changes.value > 0 ? this.mirror.nodes.get(id) : undefined
  }

  get selected(): MirrorNode | undefined {
    return this.find(this.selectedId.value)
  }

  /**
   * Applies the edits that `make` gives for a node, as one step of undo. `make` gets the node as it is when the edits are
   * sent, since by then a snapshot may have replaced it.
   */
  editNode({ id }: MirrorNode, make: (node: MirrorNode) => Edits): Promise<void> {
    return this.history.edit(() => {
      const node = this.mirror.nodes.get(id)
      if (!node) throw new Error(`${id} has been deleted.`)
      return make(node)
    })
  }

  /** Returns the levels that stack with this one, itself included, from the lowest up. */
  stackOf(level: MirrorNode): MirrorNode[] {
    return this.levels.value.filter(({ parent }) => parent === level.parent)
  }

  levelBelow(level: MirrorNode): MirrorNode | undefined {
    const stack = this.stackOf(level)
    return stack[stack.indexOf(level) - 1]
  }

  /** Selects a node, or nothing. The node's level becomes the current one. */
  select(id?: string, flagged: readonly string[] = []): void {
    const level = [...lineageOf(this.mirror.nodes.get(id ?? ''))].find((each) => this.levels.value.includes(each))
    batch(() => {
      this.selectedId.value = id
      this.flagged.value = flagged
      if (level) this.levelId.value = level.id
    })
  }

  /** Makes a level the current one, and brings it into view. What is selected elsewhere is let go. */
  goToLevel(id?: string): void {
    batch(() => {
      if (![...lineageOf(this.selected)].some((node) => node.id === id)) this.select()
      this.levelId.value = id
      this.cameraId.value = undefined
      this.toFit.value = 'level'
    })
  }

  /** Zooms to the selection if it is drawn, and otherwise to all. */
  fit(): void {
    this.cameraId.value = undefined
    this.toFit.value = 'selection'
  }

  /** Looks through the camera node with that id, in place of the plan or the free view. */
  lookThrough(id: string): void {
    this.shows.plan.value = false
    this.cameraId.value = id
  }

  /** Returns the nodes of a kind that clients made, from the lowest up, as a list that follows the mirror. */
  #listOf(kind: string): ReadonlySignal<readonly MirrorNode[]> {
    const list = signal<readonly MirrorNode[]>([])
    const concerns = ({ reset, removed, changed, posed }: Changes): boolean =>
      reset || [...removed, ...changed, ...(kind === 'level' ? posed : [])].some((node) => node.kind === kind)
    this.mirror.subscribe((changes) => {
      if (!concerns(changes)) return
      list.value = [...this.mirror.nodes.values()]
        .filter((node) => node.kind === kind && !isDerived(node))
        .sort((a, b) => (a.position[1] ?? 0) - (b.position[1] ?? 0))
    })
    return list
  }

  /** What the session switches on or off, the tab shows or hides. The user may then choose otherwise. */
  #followSwitch(answer: 'rooms' | 'clashes'): void {
    let wasOn = false
    this.mirror.subscribe(() => {
      const isOn = this.mirror.resources?.[answer] !== undefined
      if (isOn !== wasOn) this.shows[answer].value = isOn
      wasOn = isOn
    })
  }
}
