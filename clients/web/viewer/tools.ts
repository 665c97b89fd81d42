import { create } from '@bufbuild/protobuf'
import { randomId } from '../src/connection.js'
import { DoorSchema, WindowSchema } from '../src/gen/lintel/v1/openings_pb.js'
import { attempt, h, notify } from './dom.js'
import { type Drag, dragCorner, dragOpening, dragWall, placeAlong } from './drags.js'
import { Gesture } from './gesture.js'
import type { Model, Tool } from './model.js'
import { distance, endsOf, type Point, Snapper, wallOf } from './plan_points.js'
import type { Stage } from './stage.js'

const HINTS: Record<Tool, string> = {
  Select: 'Click to select. Then drag a wall, its corners, a door or a window.',
  Wall: 'Click each corner in turn. Click the last again, or press Esc, to stop.',
  Door: 'Click a wall to put a door in it.',
  Window: 'Click a wall to put a window in it.',
}
/** In pixels. A pointer that moves less has clicked. */
const SLOP = 4
const SILL_HEIGHT = 0.8

/** What the pointer does in the picture. It only sends edits: every mesh comes from the server. */
export class Tools {
  readonly #hint = h('div', { className: 'hint' })
  readonly #line = h('div', { className: 'line', hidden: true })
  readonly #handles = ([0, 1] as const).map((end) => {
    const handle = h('button', {
      className: 'handle',
      hidden: true,
      ariaLabel: end ? 'End of the wall' : 'Start of the wall',
    })
    handle.onpointerdown = (event) => {
      const { selected } = this.model
      this.#begin(event, selected && dragCorner(this.stage, this.model, selected, end))
    }
    return handle
  })
  #down?: PointerEvent
  /** The start of the wall that is being drawn. */
  #corner?: Point

  constructor(
    private readonly stage: Stage,
    private readonly model: Model,
  ) {
    stage.element.append(this.#line, this.#hint, ...this.#handles)
    // Ahead of the camera's controls, which must not see the start of a drag.
    stage.element.addEventListener('pointerdown', (event) => event.target === stage.canvas && this.#press(event), true)
    stage.canvas.addEventListener('pointerup', (event) => attempt(() => this.#release(event)))
    stage.canvas.addEventListener('pointermove', (event) => this.#preview(event))
    stage.afterFrame.push(() => this.#placeHandles())
    model.onChoice((change) => {
      if ('tool' in change || 'plan' in change) this.#setCorner(undefined)
      this.#hint.textContent = HINTS[model.choices.tool]
      stage.element.classList.toggle('drawing', model.choices.tool !== 'Select')
    })
  }

  #press(event: PointerEvent): void {
    this.#down = event.button === 0 && event.isPrimary ? event : undefined
    const { stage, model } = this
    const hit = this.#down && model.choices.tool === 'Select' && model.selected && stage.pick(event)
    if (!hit || hit.node !== model.selected) return
    this.#begin(event, dragWall(stage, model, hit.node, hit.point) ?? dragOpening(stage, model, hit.node, hit.point))
  }

  #begin(start: PointerEvent, drag?: Drag): void {
    if (!drag) return
    start.stopPropagation()
    this.#down = undefined
    const gesture = new Gesture(this.model)
    const listening = new AbortController()
    const { signal } = listening
    let sent = ''
    const follow = (event: PointerEvent): void => {
      const hasLeft = sent || Math.hypot(event.x - start.x, event.y - start.y) > SLOP
      const edits = hasLeft && drag(event)
      if (!edits || JSON.stringify(edits) === sent) return
      sent = JSON.stringify(edits)
      gesture.step(edits)
    }
    const end = (): void => {
      listening.abort()
      gesture.end()
    }
    addEventListener('pointermove', follow, { signal })
    addEventListener('pointerup', end, { signal })
    addEventListener('pointercancel', end, { signal })
  }

  async #release(event: PointerEvent): Promise<void> {
    const down = this.#down
    this.#down = undefined
    if (!down || Math.hypot(event.x - down.x, event.y - down.y) > SLOP) return
    const { tool } = this.model.choices
    if (tool === 'Select') this.model.select(this.stage.pick(event)?.node)
    else if (tool === 'Wall') await this.#addCorner(event)
    else await this.#addOpening(event, tool)
  }

  async #addCorner(event: PointerEvent): Promise<void> {
    const { level } = this.model
    if (!level) {
      await this.model.edit({ create: { id: `level_${randomId().slice(0, 6)}`, level: {} } })
      return notify('Walls stand on a level, so one has been added. Click the first corner.')
    }
    const start = this.#corner
    const end = new Snapper(this.stage, this.model, level).snap(event)
    const isLast = start && end && distance(start, end) < 0.05
    this.#setCorner(isLast ? undefined : end)
    if (start && end && !isLast)
      await this.model.edit({
        insertWall: { id: `wall_${randomId().slice(0, 6)}`, parent: level.id, wall: { start, end, thickness: 0.15 } },
      })
  }

  async #addOpening(event: PointerEvent, tool: 'Door' | 'Window'): Promise<void> {
    const hit = this.stage.pick(event)
    if (!hit || !wallOf(hit.node)) return
    const { width, height } = tool === 'Door' ? create(DoorSchema) : create(WindowSchema)
    const along = hit.point.applyMatrix4(this.stage.group.matrixOf(hit.node).invert()).x
    const position = { x: placeAlong(hit.node, along, width), y: height / 2 + (tool === 'Door' ? 0 : SILL_HEIGHT) }
    const kind = tool.toLowerCase()
    const id = `${kind}_${randomId().slice(0, 6)}`
    await this.model.edit({ create: { id, parent: hit.node.id, transform: { position }, [kind]: {} } })
    this.model.choose({ tool: 'Select', selected: id, flagged: [] })
  }

  #setCorner(corner?: Point): void {
    this.#corner = corner
    this.#line.hidden = true
  }

  #preview(event: PointerEvent): void {
    const { level } = this.model
    if (!this.#corner || !level) return
    const snapper = new Snapper(this.stage, this.model, level)
    const end = snapper.snap(event) ?? this.#corner
    const [a, b] = [snapper.onScreen(this.#corner), snapper.onScreen(end)]
    const [width, rotate] = [`${Math.hypot(b.x - a.x, b.y - a.y)}px`, `${Math.atan2(b.y - a.y, b.x - a.x)}rad`]
    Object.assign(this.#line.style, { left: `${a.x}px`, top: `${a.y}px`, width, rotate })
    this.#line.hidden = false
    this.#hint.textContent = `${distance(this.#corner, end).toFixed(2)} m. ${HINTS.Wall}`
  }

  #placeHandles(): void {
    const { selected, choices } = this.model
    const wall = choices.tool === 'Select' ? wallOf(selected) : undefined
    const snapper = wall && selected?.parent && new Snapper(this.stage, this.model, selected.parent)
    for (const [i, handle] of this.#handles.entries()) {
      const end = wall && endsOf(wall)[i]
      const at = end && snapper?.onScreen(end)
      handle.hidden = !at
      if (at) Object.assign(handle.style, { left: `${at.x}px`, top: `${at.y}px` })
    }
  }
}
