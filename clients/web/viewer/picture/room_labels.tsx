import type { VNode } from 'preact'
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import { Box2, Vector2, Vector3 } from 'three'
import type { Room } from '../../src/gen/lintel/v1/rooms_pb.js'
import type { Node } from '../../src/gen/lintel/v1/scene_pb.js'
import { followAnswer, type Question } from '../model/answer.js'
import type { Model } from '../model/model.js'
import { figure } from '../page/text.js'
import type { Stage } from './stage.js'

interface Label {
  id: string
  name: string
  room: Room
}

/** Returns the labels from the largest room down. */
const labelsOf = (nodes: readonly Node[]): Label[] =>
  nodes
    .flatMap(({ id, name, kind }) => (kind.case === 'room' ? { id, name, room: kind.value } : []))
    .sort((a, b) => b.room.area - a.room.area)

/** The mirror has the rooms if the session has them switched on; otherwise the server is asked. */
function questionFor({ level, mirror, session, shows, isLevelInView }: Model): Question<Label[]> | undefined {
  const node = level.value
  if (!node || !shows.rooms.value || !isLevelInView.value) return undefined
  const ask = async (): Promise<Label[]> =>
    labelsOf(
      mirror.resources?.rooms
        ? mirror.childrenOf(node).flatMap(({ authored }) => authored ?? [])
        : (await session.rooms({ levels: [node.id] })).rooms,
    )
  return { topic: node.id, ask }
}

/** Moves each element to its point. One that would overlap an earlier one is hidden. */
function place({ screen }: Stage, elements: readonly HTMLElement[], points: readonly Vector3[]): void {
  // All are measured before any is moved, so that the page is laid out once.
  const sized = elements.map((element) => ({ element, size: new Vector2(element.offsetWidth, element.offsetHeight) }))
  const taken: Box2[] = []
  for (const [i, { element, size }] of sized.entries()) {
    const point = points[i] ?? new Vector3()
    const box = new Box2().setFromCenterAndSize(screen.project(point), size)
    const isShown = screen.isAhead(point) && !taken.some((other) => other.intersectsBox(box))
    if (isShown) taken.push(box)
    element.style.visibility = isShown ? '' : 'hidden'
    element.style.translate = `${Math.round(box.min.x)}px ${Math.round(box.min.y)}px`
  }
}

/** The name and area of each room of the current level, on its floor. */
export function RoomLabels({ stage, model }: { stage: Stage; model: Model }): VNode {
  const labels = useMemo(() => followAnswer(model, () => questionFor(model)), [model]).value ?? []
  const holder = useRef<HTMLDivElement>(null)
  const level = stage.frame.value && model.level.value
  useLayoutEffect(() => {
    if (!level || !holder.current) return
    const frame = stage.group.matrixOf(level)
    const points = labels.map(({ room: { centre, floorElevation } }) =>
      new Vector3(centre?.x, floorElevation, centre?.z).applyMatrix4(frame),
    )
    place(stage, [...holder.current.querySelectorAll('div')], points)
  })
  return (
    <div ref={holder}>
      {labels.map(({ id, name, room }) => (
        <div key={id} class="room">
          {name && <b>{name}</b>}
          {figure(room.area)} m²
        </div>
      ))}
    </div>
  )
}
