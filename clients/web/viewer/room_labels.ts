import { Box2, Vector2, Vector3 } from 'three'
import type { Node } from '../src/gen/lintel/v1/scene_pb.js'
import { Answer, type Question } from './answer.js'
import { figure, fill, h } from './dom.js'
import type { Model } from './model.js'
import type { Stage } from './stage.js'

interface Label {
  element: HTMLElement
  area: number
  /** In the level's frame. */
  centre: Vector3
}

function labelFor({ name, kind }: Node): Label | [] {
  if (kind.case !== 'room') return []
  const { area, centre } = kind.value
  const element = h('div', { className: 'room' }, name !== '' && h('b', {}, name), `${figure(area)} m²`)
  return { element, area, centre: new Vector3(centre?.x, 0, centre?.z) }
}

/** The name and area of each room of the current level, over the picture. */
export class RoomLabels {
  readonly element = h('div', { className: 'rooms' })
  #labels: Label[] = []

  constructor(
    private readonly stage: Stage,
    private readonly model: Model,
  ) {
    const rooms = new Answer(model, () => this.#question())
    rooms.subscribe(() => {
      this.#labels = (rooms.value ?? []).flatMap(labelFor).sort((a, b) => b.area - a.area)
      fill(
        this.element,
        this.#labels.map(({ element }) => element),
      )
      this.#place()
    })
    stage.afterFrame.push(() => this.#place())
  }

  /** The mirror has the rooms if the session has them switched on; otherwise the server is asked. */
  #question(): Question<Node[]> | undefined {
    const { level, mirror, session, showsRooms } = this.model
    if (!level || !showsRooms) return undefined
    const ask = async (): Promise<Node[]> =>
      mirror.resources?.rooms
        ? mirror.childrenOf(level).flatMap(({ authored }) => authored ?? [])
        : (await session.rooms({ levels: [level.id] })).rooms
    return { topic: level.id, ask }
  }

  /** Of two labels that would overlap, the larger room's is shown. */
  #place(): void {
    const { stage, model } = this
    if (!model.level) return
    const frame = stage.group.matrixOf(model.level)
    // All are measured before any is moved, so that the page is laid out once.
    const sized = this.#labels.map((label) => ({
      ...label,
      size: new Vector2(label.element.offsetWidth, label.element.offsetHeight),
    }))
    const taken: Box2[] = []
    for (const { element, centre, size } of sized) {
      const point = centre.clone().applyMatrix4(frame)
      const box = new Box2().setFromCenterAndSize(stage.project(point), size)
      const isShown = stage.isAhead(point) && !taken.some((other) => other.intersectsBox(box))
      if (isShown) taken.push(box)
      element.style.visibility = isShown ? '' : 'hidden'
      element.style.translate = `${Math.round(box.min.x)}px ${Math.round(box.min.y)}px`
    }
  }
}
