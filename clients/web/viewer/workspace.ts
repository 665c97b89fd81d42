import type { Session } from '../src/index.js'
import { followClashes } from './clashes.js'
import { listenForKeys, toolbarFor, viewControlsFor } from './controls.js'
import { button, fill, h, hideProgress, setPressed, showProgress } from './dom.js'
import { Inspector } from './inspector.js'
import { Model } from './model.js'
import { Quantities } from './quantities.js'
import { RoomLabels } from './room_labels.js'
import { Stage } from './stage.js'
import { Tools } from './tools.js'
import { Tree } from './tree.js'
import { Warnings } from './warnings.js'

const sizeOf = (bytes: number): string =>
  bytes < 10_000 ? `${bytes} B` : `${Math.round(bytes / 1000).toLocaleString()} kB`

class StatusBar {
  readonly #connection = h('span', { className: 'connection', role: 'status' })
  readonly #figures = h('span', { className: 'row figures' })
  readonly element = h('footer', { className: 'status row' }, this.#connection, this.#figures)
  lastBytes = 0

  set connection(state: 'Connecting' | 'Connected' | 'Reconnecting') {
    if (this.#connection.dataset.state !== state) this.#connection.textContent = this.#connection.dataset.state = state
  }

  show({ mirror, roundTrip }: Model, drawCalls: number): void {
    const { revision, clock, nodes } = mirror
    const figures = [
      `revision ${revision}`,
      `round trip ${roundTrip.toFixed(1)} ms`,
      `last update ${sizeOf(this.lastBytes)}`,
      `${nodes.size.toLocaleString()} nodes`,
      `${drawCalls} draw calls`,
      ...(clock.step > 0n ? [`${clock.time.toFixed(2)} s`] : []),
    ]
    fill(
      this.#figures,
      figures.map((figure) => h('span', {}, figure)),
    )
  }
}

/** On a narrow screen, these open one panel at a time. */
function tabsFor(page: HTMLElement): HTMLElement {
  const tabs = ['Scene', 'Details'].map((name) =>
    button(name, () => {
      page.dataset.panel = page.dataset.panel === name ? '' : name
      for (const tab of tabs) setPressed(tab, tab.textContent === page.dataset.panel)
    }),
  )
  return h('div', { className: 'tabs row' }, ...tabs)
}

/** A signal for as long as the tab is shown, once it is. A browser has only six connections to one server. */
async function whileVisible(): Promise<AbortSignal> {
  while (document.hidden)
    await new Promise((resume) => document.addEventListener('visibilitychange', resume, { once: true }))
  const shown = new AbortController()
  document.addEventListener('visibilitychange', () => shown.abort(), { once: true })
  return shown.signal
}

/** It ends only with an error that another attempt would not mend. */
export async function showWorkspace(session: Session): Promise<never> {
  document.title = `${session.id} · Lintel`
  const model = new Model(session)
  const start = performance.now()
  await session.info()
  model.roundTrip = performance.now() - start

  const clashes = followClashes(model)
  const stage = new Stage(model, clashes)
  const status = new StatusBar()
  const panels = [new Inspector(model), new Quantities(model), new Warnings(model, clashes)]
  const side = h('aside', { className: 'side' }, ...panels.map(({ element }) => element))
  const page = h('main', { className: 'workspace' }, toolbarFor(model), new Tree(model).element, stage.element, side)
  page.append(tabsFor(page), status.element)
  stage.element.append(new RoomLabels(stage, model).element, viewControlsFor(model, stage, clashes))
  new Tools(stage, model)
  listenForKeys(model, stage)
  model.choose({})
  fill(document.body, [page])

  status.connection = 'Connecting'
  showProgress('Loading')
  let isLoading = true
  const onProgress = (share: number): void => {
    isLoading = true
    showProgress('Loading', share)
  }
  stage.afterFrame.push(() => {
    status.show(model, stage.drawCalls)
    if (isLoading && model.mirror.cursor) hideProgress()
    isLoading = false
  })
  for (;;) {
    const onDisconnect = (): unknown => (status.connection = 'Reconnecting')
    const options = { includeAuthored: true, signal: await whileVisible(), onProgress, onDisconnect }
    for await (const { bytes } of session.watch(model.mirror, options)) {
      status.connection = 'Connected'
      status.lastBytes = bytes
      status.show(model, stage.drawCalls)
    }
  }
}
