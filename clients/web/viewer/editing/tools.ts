import { effect, signal, untracked } from '@preact/signals'
import type { MirrorNode } from '../../src/index.js'
import type { Edits } from '../model/history.js'
import type { Model } from '../model/model.js'
import { isDerived, openingOf, wallOf } from '../model/nodes.js'
import { distance, type Point } from '../model/plan.js'
import { attempt, notify } from '../page/notices.js'
import { floorOf } from '../picture/floor.js'
import type { Stage } from '../picture/stage.js'
import { type Drag, dragOpening, dragWall } from './drags.js'
import { newColumn, newId, newOpening, newStair, newWall } from './elements.js'
import { Gesture } from './gesture.js'
import { Snapper } from './snapper.js'
import { addStorey } from './storeys.js'

/** In pixels. A pointer that moves less has clicked. */
const SLOP = 4
/** In metres. A click that is closer to the last corner is on it. */
const SAME_CORNER = 0.05

/** A corner that has been clicked. */
interface Corner {
  point: Point
  /** The id of the wall that leads to it, once the server has answered. The corner counts while that wall exists. */
  wall?: string
}

const isNear = (a: MouseEvent, b: MouseEvent): boolean => Math.hypot(a.x - b.x, a.y - b.y) <= SLOP

/** What the pointer does in the picture. It only sends edits: every mesh comes from the server. */
export class Tools {
  /** The last move of the pointer over the picture. */
  readonly pointer = signal<PointerEvent>()
  readonly #corners = signal<readonly Corner[]>([])
  #down?: PointerEvent
  #cancelDrag?: () => void

  constructor(
    private readonly stage: Stage,
    private readonly model: Model,
  ) {
    // This listener captures, because the camera's controls must not see the start of a drag.
    addEventListener('pointerdown', (event) => event.target === stage.canvas && this.#press(event), true)
    stage.canvas.addEventListener('click', (event) => attempt(() => this.#click(event)))
    stage.canvas.addEventListener('pointermove', (event) => (this.pointer.value = event))
    for (const choice of [model.tool, model.currentLevelId]) choice.subscribe(() => (this.#corners.value = []))
  }

  get isDragging(): boolean {
    return this.#cancelDrag !== undefined
  }

  /** The start of the wall or the stair that is being drawn. After an undo, that is the last corner left. */
  get corner(): Point | undefined {
    return this.#standingCorners().at(-1)?.point
  }

  /** Returns the point of the current floor that a click would take. */
  pointAt(event: MouseEvent, snapper: Snapper): Point | undefined {
    return this.model.tool.value === 'Stair' ? snapper.onGrid(event) : snapper.snap(event)
  }

  /** Takes the scene back to where it was before the drag. */
  cancelDrag(): void {
    this.#cancelDrag?.()
  }

  /**
   * Follows the pointer until it is released, and sends what the drag makes of each move. `begin` is called once the mirror
   * shows all earlier edits, such as a value that was being typed, so that the drag does not take them back.
   */
  startDrag(start: PointerEvent, begin: () => Drag | undefined): void {
    if (start.button !== 0 || !start.isPrimary) return
    start.stopPropagation()
    this.#down = undefined
    const gesture = new Gesture(this.model.history)
    const listening = new AbortController()
    const pointer = signal<PointerEvent>()
    let drag: Drag | undefined
    let sent = ''
    const stop = effect(() => {
      const event = pointer.value
      if (!event || (!drag && this.model.history.unsettled.value > 0)) return
      untracked(() => {
        drag ??= begin()
        const edits = drag?.(event)
        if (!edits || JSON.stringify(edits) === sent) return
        sent = JSON.stringify(edits)
        gesture.step(edits)
      })
    })
    const follow = (event: PointerEvent): void => {
      if (pointer.value || !isNear(event, start)) pointer.value = event
    }
    const finishWith = (last: () => void) => (): void => {
      listening.abort()
      stop()
      this.#cancelDrag = undefined
      last()
    }
    this.#cancelDrag = finishWith(() => gesture.cancel())
    addEventListener('pointermove', follow, listening)
    addEventListener(
      'pointerup',
      finishWith(() => gesture.end()),
      listening,
    )
    addEventListener('pointercancel', this.#cancelDrag, listening)
  }

  #standingCorners(): Corner[] {
    return this.#corners.value.filter(({ wall }) => !wall || this.model.find(wall))
  }

  #press(event: PointerEvent): void {
    this.#down = event.button === 0 && event.isPrimary ? event : undefined
    const { stage, model } = this
    const hit = this.#down && model.tool.value === 'Select' && model.selected && stage.screen.pick(event)
    if (!hit || hit.node !== model.selected || isDerived(hit.node)) return
    const { node, point } = hit
    if (wallOf(node)) this.startDrag(event, () => dragWall(stage, model, node, point))
    else if (openingOf(node) && wallOf(node.parent)) this.startDrag(event, () => dragOpening(stage, model, node, point))
  }

  async #click(event: MouseEvent): Promise<void> {
    const tool = this.model.tool.value
    // A double click ends a run of walls. With any other tool it is one click.
    if (!this.#down || !isNear(event, this.#down) || (event.detail > 1 && tool !== 'Wall')) return
    if (tool === 'Select') return this.model.select(this.stage.screen.pick(event)?.node.id)
    if (tool === 'Door' || tool === 'Window') return this.#addOpening(event, tool === 'Door' ? 'door' : 'window')
    const level = this.model.level.value
    if (!level) {
      if (event.detail > 1) return
      await addStorey(this.model)
      return notify('That needs a level, so one has been added. Click again.')
    }
    const point = this.pointAt(event, new Snapper(this.stage, this.model, level))
    if (!point) return
    if (tool === 'Wall') return this.#addCorner(level, point, event.detail > 1)
    return tool === 'Stair' ? this.#addStairEnd(level, point) : this.#addColumn(level, point)
  }

  async #addCorner(level: MirrorNode, point: Point, isRepeat: boolean): Promise<void> {
    const corners = this.#standingCorners()
    const [first, last] = [corners[0]?.point, corners.at(-1)?.point]
    const corner: Corner = { point }
    const stops = isRepeat || (last && distance(last, point) < SAME_CORNER)
    const closes = first && distance(first, point) < SAME_CORNER
    this.#corners.value = stops || closes ? [] : [...corners, corner]
    if (!last || stops) return
    const id = newId('wall')
    try {
      await this.model.history.edit(newWall(id, level, [last, point]))
    } finally {
      this.#corners.value = this.#corners.value.map((each) => (each === corner ? { point, wall: id } : each))
    }
  }

  async #addStairEnd(level: MirrorNode, point: Point): Promise<void> {
    const foot = this.corner
    if (!foot) this.#corners.value = [{ point }]
    else if (distance(foot, point) > SAME_CORNER) await this.#add('stair', (id) => newStair(id, level, [foot, point]))
  }

  #addColumn(level: MirrorNode, point: Point): Promise<void> {
    return this.#add('column', (id) => newColumn(id, level, point, floorOf(this.model.mirror, level).elevation))
  }

  async #addOpening(event: MouseEvent, kind: 'door' | 'window'): Promise<void> {
    const hit = this.stage.screen.pick(event)
    if (!hit || !wallOf(hit.node)) return
    const { x } = hit.point.applyMatrix4(this.stage.group.matrixOf(hit.node).invert())
    await this.#add(kind, (id) => newOpening(id, hit.node, kind, x))
  }

  /** Adds a node and selects it. The tool is put down before the server answers, so that a second click adds nothing. */
  async #add(kind: string, editsFor: (id: string) => Edits): Promise<void> {
    const id = newId(kind)
    this.model.tool.value = 'Select'
    const before = this.model.selectedId.value
    await this.model.history.edit(editsFor(id))
    if (this.model.selectedId.value === before) this.model.select(id)
  }
}
