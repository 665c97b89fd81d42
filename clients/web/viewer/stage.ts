import {
  Box3,
  LineBasicMaterial,
  type Matrix4,
  NeutralToneMapping,
  Plane,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three'
import type { MirrorNode } from '../src/index.js'
import { SceneGroup } from '../src/three/index.js'
import { Cameras } from './cameras.js'
import type { Clashes } from './clashes.js'
import { h } from './dom.js'
import { Highlight } from './highlight.js'
import { Lighting } from './lighting.js'
import { depthRankOf, materialFor, objectFor } from './looks.js'
import type { Choices, Model } from './model.js'

/** In metres. */
const EXPLODED_GAP = 3.5
const PLAN_CUT = 1.25
const EMPTY = new Box3(new Vector3(-6, 0, -6), new Vector3(6, 2.5, 6))

/** The picture. It draws only when something has changed. */
export class Stage {
  readonly canvas = h('canvas')
  readonly element = h('div', { className: 'stage' }, this.canvas)
  /** Its frame is the session's. */
  readonly group: SceneGroup
  /** Each is called after every frame. */
  readonly afterFrame: (() => void)[] = []

  /** Of the last frame, its shadows too. */
  drawCalls = 0

  readonly #renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true, alpha: true })
  readonly #scene = new Scene()
  readonly #cameras = new Cameras(this.canvas, () => this.redraw())
  readonly #lighting = new Lighting(this.#renderer, this.#scene)
  readonly #selection = new Highlight('#1d64d8')
  readonly #flags = new Highlight('#ff5a00')
  readonly #clashing = new Highlight('#e5002b')
  readonly #edges = new LineBasicMaterial({ color: '#20262e', opacity: 0.3, transparent: true, depthWrite: false })
  #bounds = EMPTY
  #boundsAt = -Infinity
  #isBoundsStale = false
  #isDrawn = false
  #wantsFit = true

  constructor(
    private readonly model: Model,
    private readonly clashes: Clashes,
  ) {
    this.group = new SceneGroup(model.mirror, {
      material: materialFor,
      images: (uri) => model.session.readImage(uri),
      edges: this.#edges,
      figure: (figure) => objectFor(figure, () => this.redraw()),
      adjust: (node) => this.#adjust(node),
    })
    this.#scene.add(this.group.add(this.#selection, this.#flags, this.#clashing))
    Object.assign(this.#renderer.shadowMap, { enabled: true, autoUpdate: false })
    this.#renderer.toneMapping = NeutralToneMapping
    new ResizeObserver(() => this.#resize()).observe(this.element)
    this.canvas.addEventListener('webglcontextrestored', () => {
      this.#lighting.makeSky()
      this.#isBoundsStale = true
    })
    model.onChoice((change) => this.#follow(change))
    clashes.subscribe(() => this.redraw())
    this.#renderer.setAnimationLoop(() => this.#frame())
  }

  redraw(): void {
    this.#isDrawn = false
  }

  /** Zooms to the selection if it is drawn, and otherwise to all. */
  fit(): void {
    const { selected } = this.model
    const bounds = selected && this.group.boundsOf(selected).translate(this.group.position)
    this.#cameras.fit(bounds && !bounds.isEmpty() ? bounds.expandByScalar(0.5) : this.#bounds)
  }

  /** What is under the pointer, and where, in the group's frame. */
  pick(event: MouseEvent): { node: MirrorNode; point: Vector3 } | undefined {
    const hits = this.#rayThrough(event)
      .intersectObject(this.group)
      .filter(({ point }) => this.#renderer.clippingPlanes.every((plane) => plane.distanceToPoint(point) >= 0))
      .flatMap((hit) => {
        const node = this.group.nodeOf(hit)
        // Of faces in one plane, the one that is seen.
        return node
          ? { node, point: hit.point.sub(this.group.position), depth: hit.distance + 1e-4 * depthRankOf(node.kind) }
          : []
      })
    return hits.sort((a, b) => a.depth - b.depth)[0]
  }

  /** Where the pointer meets a plane of some frame, in that frame. */
  meet(event: MouseEvent, frame: Matrix4, plane: Plane): Vector3 | undefined {
    const { ray } = this.#rayThrough(event)
    ray.origin.sub(this.group.position)
    return ray.applyMatrix4(frame.clone().invert()).intersectPlane(plane, new Vector3()) ?? undefined
  }

  /** In pixels from the picture's corner, for a point in the group's frame. */
  project(point: Vector3): Vector2 {
    const { x, y } = point.clone().add(this.group.position).project(this.#cameras.current)
    return new Vector2(((1 + x) / 2) * this.element.clientWidth, ((1 - y) / 2) * this.element.clientHeight)
  }

  /** Whether a point in the group's frame is not behind the camera. */
  isAhead(point: Vector3): boolean {
    return point.clone().add(this.group.position).applyMatrix4(this.#cameras.current.matrixWorldInverse).z < 0
  }

  #rayThrough({ clientX, clientY }: MouseEvent): Raycaster {
    const { left, top, width, height } = this.canvas.getBoundingClientRect()
    const raycaster = new Raycaster()
    raycaster.params.Line.threshold = 0.1
    const at = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height)
    raycaster.setFromCamera(at, this.#cameras.current)
    return raycaster
  }

  #adjust(node: MirrorNode): { hidden?: boolean; lift?: number } | undefined {
    const { layout, plan, roofs, zones } = this.model.choices
    const isAlone = plan || layout === 'Alone'
    switch (node.kind) {
      case 'level': {
        const below = this.model.levels.filter(({ parent }) => parent === node.parent).indexOf(node)
        const lift = layout === 'Exploded' && !plan ? EXPLODED_GAP * Math.max(below, 0) : 0
        return { hidden: isAlone && node !== this.model.level, lift }
      }
      case 'roof':
        return { hidden: !roofs || plan, lift: layout === 'Exploded' ? EXPLODED_GAP : 0 }
      case 'ceiling':
        return { hidden: plan }
      case 'zone':
        return { hidden: !zones }
      default:
        return undefined
    }
  }

  #follow(change: Partial<Choices>): void {
    if (['layout', 'plan', 'level', 'roofs', 'zones'].some((key) => key in change)) {
      this.group.refresh()
      this.#boundsAt = -Infinity
    }
    this.#wantsFit ||= 'layout' in change || 'plan' in change
    this.#cameras.showPlan(this.model.choices.plan)
    this.redraw()
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.element
    if (clientWidth * clientHeight === 0) return
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2))
    this.#renderer.setSize(clientWidth, clientHeight, false)
    this.#cameras.resize(clientWidth / clientHeight)
    this.redraw()
  }

  #frame(): void {
    if (
      !this.model.mirror.cursor ||
      this.canvas.width !== Math.floor(this.element.clientWidth * this.#renderer.getPixelRatio())
    )
      return
    const moved = this.group.update()
    this.group.position.copy(this.group.origin).negate()
    this.#isBoundsStale ||= moved
    // Measuring visits every node, so it does not keep up with a drag.
    const measures = this.#wantsFit || (this.#isBoundsStale && performance.now() - this.#boundsAt > 500)
    if (measures) this.#measure()
    if (moved || measures) this.#renderer.shadowMap.needsUpdate = true
    if (this.#isDrawn && !moved && !measures) return
    this.#highlight()
    this.#cameras.focus(this.#bounds)
    this.#renderer.render(this.#scene, this.#cameras.current)
    this.#isDrawn = true
    this.drawCalls = this.#renderer.info.render.calls
    for (const listener of this.afterFrame) listener()
  }

  #highlight(): void {
    const { mirror, selected, choices } = this.model
    const nodesOf = (ids: Iterable<string>): MirrorNode[] => [...ids].flatMap((id) => mirror.nodes.get(id) ?? [])
    const clashing = nodesOf(new Set(this.clashes.value?.flatMap(({ nodes }) => nodes)))
    this.#clashing.show(
      clashing.filter((node) => this.group.shows(node)),
      this.group,
    )
    this.#flags.show(nodesOf(choices.flagged), this.group)
    this.#selection.show(selected && !choices.flagged.includes(selected.id) ? [selected] : [], this.group)
  }

  #measure(): void {
    const { level, choices } = this.model
    const bounds = this.group.boundsOf().translate(this.group.position)
    this.#bounds = bounds.isEmpty() ? EMPTY : bounds.expandByScalar(0.01)
    this.#boundsAt = performance.now()
    this.#isBoundsStale = false
    this.#lighting.cover(this.#bounds, !choices.plan)
    const floor = level && new Vector3().setFromMatrixPosition(this.group.matrixOf(level)).add(this.group.position)
    this.#renderer.clippingPlanes = floor && choices.plan ? [new Plane(new Vector3(0, -1, 0), floor.y + PLAN_CUT)] : []
    if (this.#wantsFit) this.#cameras.fit(this.#bounds)
    this.#wantsFit = false
  }
}
