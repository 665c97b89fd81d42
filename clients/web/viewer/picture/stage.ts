import { effect, signal } from '@preact/signals'
import { Box3, LineBasicMaterial, Matrix4, NeutralToneMapping, Plane, Scene, Vector3, WebGLRenderer } from 'three'
import type { MirrorNode } from '../../src/index.js'
import { SceneGroup } from '../../src/three/index.js'
import type { Clashes } from '../model/clashes.js'
import type { Model } from '../model/model.js'
import { ownerOf } from '../model/nodes.js'
import { centrelineOf, type Line, wallsOn } from '../model/plan.js'
import { Cameras } from './cameras.js'
import { ConfinedLoader } from './confined_loader.js'
import { floorOf } from './floor.js'
import { Highlight } from './highlight.js'
import { type Layout, layoutOf } from './layout.js'
import { Lighting } from './lighting.js'
import { materialFor, objectFor } from './looks.js'
import { Screen } from './screen.js'
import { Underlay } from './underlay.js'

/** What is kept in view of a level that has nothing on it. */
const EMPTY = new Box3(new Vector3(-7, 0, -7), new Vector3(7, 2.5, 7))
/** In milliseconds. Measuring the scene visits every node, so it does not keep up with a drag. */
const MEASURING_INTERVAL = 500

/** Returns what is kept in view of an empty level: the walls `below` it, laid on its `floor`, if there are any. */
function boundsOfBare(floor: Matrix4, below: readonly Line[]): Box3 {
  const points = below.flat().map(({ x, z }) => new Vector3(x, 0, z).applyMatrix4(floor))
  return points.length > 0 ? new Box3().setFromPoints(points) : EMPTY.clone().applyMatrix4(floor)
}

/** The picture. It draws only when something has changed. */
export class Stage {
  /** Its frame is the session's. */
  readonly group: SceneGroup
  readonly screen: Screen
  /** It is set after every frame. The draw calls include those of shadows. */
  readonly frame = signal<{ drawCalls: number }>()

  readonly #renderer: WebGLRenderer
  readonly #cameras: Cameras
  readonly #lighting: Lighting
  readonly #scene = new Scene()
  readonly #underlay = new Underlay()
  readonly #selection = new Highlight('#1d64d8')
  readonly #flags = new Highlight('#ff5a00')
  readonly #clashing = new Highlight('#e5002b')
  #layout?: Layout
  #bounds = EMPTY
  #measuredAt = -Infinity
  #isMeasured = true
  #isHighlighted = false
  #isDrawn = false

  /** Returns nothing if the browser has no WebGL 2. */
  static create(model: Model, clashes: Clashes): Stage | undefined {
    const canvas = document.createElement('canvas')
    const context = canvas.getContext('webgl2', { antialias: true, alpha: true })
    return context ? new Stage(model, clashes, canvas, context) : undefined
  }

  private constructor(
    private readonly model: Model,
    private readonly clashes: Clashes,
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
  ) {
    const redraw = (): unknown => (this.#isDrawn = false)
    this.#renderer = new WebGLRenderer({ canvas, context })
    this.#cameras = new Cameras(canvas, redraw)
    this.#lighting = new Lighting(this.#renderer, this.#scene)
    this.group = new SceneGroup(model.mirror, {
      material: materialFor,
      images: (uri) => model.session.readImage(uri),
      ktx2: new ConfinedLoader().detectSupport(this.#renderer),
      edges: new LineBasicMaterial({ color: '#20262e', opacity: 0.3, transparent: true, depthWrite: false }),
      figure: (figure) => objectFor(figure, redraw),
      adjust: (node) => this.#layout?.(node),
    })
    this.screen = new Screen(model.mirror, this.group, this.#renderer, this.#cameras)
    this.#scene.add(this.group.add(this.#underlay, this.#selection, this.#flags, this.#clashing))
    Object.assign(this.#renderer.shadowMap, { enabled: true, autoUpdate: false })
    this.#renderer.toneMapping = NeutralToneMapping
    canvas.addEventListener('webglcontextrestored', () => {
      this.#lighting.makeSky()
      this.#isMeasured = false
    })
    this.#followChoices()
    this.#renderer.setAnimationLoop(() => this.#draw())
  }

  /** Returns the frame of a level in the group's, raised to the floor that is there. */
  floorFrameOf(level: MirrorNode): Matrix4 {
    const { elevation } = floorOf(this.model.mirror, level)
    return this.group.matrixOf(level).multiply(new Matrix4().makeTranslation(0, elevation, 0))
  }

  #followChoices(): void {
    const { model } = this
    effect(() => {
      this.#layout = layoutOf(model)
      this.group.refresh()
      this.#measuredAt = -Infinity
      this.#isMeasured = false
    })
    model.currentLevelId.subscribe(() => {
      if (model.isLevelAlone.value) model.toFit.value = 'level'
    })
    for (const choice of [model.layout, model.shows.plan]) choice.subscribe(() => (model.toFit.value = 'all'))
    for (const choice of [model.selectedId, model.flagged, this.clashes]) {
      choice.subscribe(() => (this.#isHighlighted = false))
    }
  }

  /** Returns false if the canvas takes up no room, as when it is not yet in the page. */
  #resize(): boolean {
    const { clientWidth, clientHeight, width, height } = this.canvas
    if (clientWidth * clientHeight === 0) return false
    const ratio = Math.min(devicePixelRatio, 2)
    if (width === Math.floor(clientWidth * ratio) && height === Math.floor(clientHeight * ratio)) return true
    this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, ratio)
    this.#cameras.resize(clientWidth / clientHeight)
    this.#isDrawn = false
    return true
  }

  #draw(): void {
    if (!this.model.mirror.cursor || !this.#resize()) return
    const moved = this.group.update()
    this.group.position.copy(this.group.origin).negate()
    this.#isMeasured &&= !moved
    const measures =
      this.model.toFit.value || (!this.#isMeasured && performance.now() - this.#measuredAt > MEASURING_INTERVAL)
    if (measures) this.#measure()
    if (moved || measures) this.#renderer.shadowMap.needsUpdate = true
    if (moved || !this.#isHighlighted) this.#highlight()
    if (this.#isDrawn && !measures) return
    this.#aim()
    this.#renderer.render(this.#scene, this.#cameras.current)
    this.#isDrawn = true
    this.frame.value = { drawCalls: this.#renderer.info.render.calls }
  }

  #aim(): void {
    const node = this.model.camera.value
    const lens = node?.figure?.kind.case === 'camera' ? node.figure.kind.value : undefined
    const toWorld = new Matrix4().makeTranslation(this.group.position)
    const view = node && lens && { lens, matrix: toWorld.multiply(this.group.matrixOf(node)) }
    this.#cameras.choose(this.model.shows.plan.value, view)
    this.#cameras.focus(this.#bounds)
  }

  #highlight(): void {
    const { mirror, selected, flagged } = this.model
    const nodesOf = (ids: Iterable<string>): MirrorNode[] =>
      [...ids].flatMap((id) => mirror.nodes.get(id) ?? []).map(ownerOf)
    const clashing = nodesOf(new Set(this.clashes.value?.flatMap(({ nodes }) => nodes)))
    this.#clashing.show(
      clashing.filter((node) => this.group.shows(node)),
      this.group,
    )
    this.#flags.show(nodesOf(flagged.value), this.group)
    this.#selection.show(selected && !flagged.value.includes(selected.id) ? [ownerOf(selected)] : [], this.group)
    this.#isHighlighted = true
    this.#isDrawn = false
  }

  /** Brings up to date all that depends on the extent of the scene or on the current floor. */
  #measure(): void {
    const { mirror, shows, isDrawing, isLevelAlone, selected } = this.model
    const level = this.model.level.value
    const floor = level ? this.floorFrameOf(level) : new Matrix4()
    const below = wallsOn(mirror, level && this.model.levelBelow(level)).flatMap(centrelineOf)
    const [all, ofLevel] = [this.group.boundsOf(), level ? this.group.boundsOf(level) : new Box3()]
    const isBare = isLevelAlone.value && level ? ofLevel.isEmpty() : all.isEmpty()
    const levelView = ofLevel.isEmpty() ? boundsOfBare(floor, below) : ofLevel
    const inWorld = (bounds: Box3): Box3 => bounds.clone().translate(this.group.position)

    this.#underlay.visible = isBare || isDrawing.value
    this.#underlay.place(floor, levelView.getCenter(new Vector3()), below)
    if (this.#underlay.visible) all.union(levelView)
    this.#bounds = inWorld(all).expandByScalar(0.01)
    this.#lighting.cover(this.#bounds, !shows.plan.value)
    this.#cut(shows.plan.value ? level : undefined)

    const selection = this.model.toFit.value === 'selection' && selected && this.group.boundsOf(ownerOf(selected))
    const wantsLevel = level && (this.model.toFit.value === 'level' || shows.plan.value)
    if (selection && !selection.isEmpty()) this.#cameras.fit(inWorld(selection).expandByScalar(0.5))
    else if (this.model.toFit.value) this.#cameras.fit(wantsLevel ? inWorld(levelView) : this.#bounds)
    this.model.toFit.value = undefined
    this.#measuredAt = performance.now()
    this.#isMeasured = true
  }

  /** Clips away what is above the cut of the level's plan. With no level, nothing is clipped. */
  #cut(level?: MirrorNode): void {
    const point =
      level && new Vector3(0, floorOf(this.model.mirror, level).cut, 0).applyMatrix4(this.group.matrixOf(level))
    this.#renderer.clippingPlanes = point ? [new Plane(new Vector3(0, -1, 0), point.y + this.group.position.y)] : []
  }
}
