// The page of one session.
import { type Signal, signal, useComputed, useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { useCallback } from 'preact/hooks'
import type { Session } from '../src/index.js'
import { listenForKeys } from './editing/keys.js'
import { Handles, Hint, Preview } from './editing/overlay.js'
import { Tools } from './editing/tools.js'
import { Inspector } from './inspector/inspector.js'
import { type Clashes, followClashes } from './model/clashes.js'
import { Model } from './model/model.js'
import { followWarnings, type Warnings } from './model/warnings.js'
import { Button } from './page/controls.js'
import { ProgressBar } from './page/notices.js'
import { isTabVisible, until } from './page/waiting.js'
import { Findings } from './panels/findings.js'
import { Parameters } from './panels/parameters.js'
import { Quantities } from './panels/quantities.js'
import { type Link, StatusBar } from './panels/status_bar.js'
import { Toolbar } from './panels/toolbar.js'
import { Tree } from './panels/tree.js'
import { WarningList } from './panels/warnings.js'
import { RoomLabels } from './picture/room_labels.js'
import { Stage } from './picture/stage.js'
import { ViewBar } from './picture/view_bar.js'
import { nameOf } from './sessions/names.js'
import { type Source, takeSource } from './sessions/opening.js'

interface Parts {
  model: Model
  name: Signal<string>
  source: Signal<Source>
  link: Signal<Link>
  clashes: Clashes
  warnings: Warnings
  /** Both are absent in a browser without WebGL. */
  stage?: Stage
  tools?: Tools
}

/** On a narrow screen, one of these panels is open at a time. */
const PANELS = ['Parameters', 'Scene', 'Details', 'Warnings']

function Picture({ model, stage, tools }: Parts): VNode {
  const mount = useCallback((holder: HTMLElement | null) => stage && holder?.append(stage.canvas), [stage])
  if (!stage || !tools) {
    return (
      <p class="picture failed" role="alert">
        This browser cannot draw the model, because WebGL 2 is missing or switched off. The tree, the fields and
        downloads still work.
      </p>
    )
  }
  const props = { model, stage, tools }
  return (
    <>
      <div class={model.tool.value === 'Select' ? 'picture' : 'picture drawing'}>
        <div ref={mount} />
        <RoomLabels {...props} />
        <Preview {...props} />
        <Handles {...props} />
      </div>
      <Hint {...props} />
    </>
  )
}

function Loading({ model, stage, link }: Parts): VNode | null {
  const share = useComputed(() => link.value.share).value
  const isShown = useComputed(() => (stage ? stage.frame.value !== undefined : model.updates.value > 0)).value
  return share !== undefined || !isShown ? <ProgressBar text="Loading" share={share} /> : null
}

function Tabs({ model, warnings, panel }: Parts & { panel: Signal<string> }): VNode {
  const hasParameters = useComputed(() => model.parameters.value.size > 0).value
  return (
    <div class="tabs row">
      {PANELS.filter((each) => each !== 'Parameters' || hasParameters || each === panel.value).map((each) => (
        <Button
          key={each}
          pressed={each === panel.value}
          count={each === 'Warnings' ? warnings.value.length : undefined}
          action={() => (panel.value = each === panel.value ? '' : each)}
        >
          {each}
        </Button>
      ))}
    </div>
  )
}

function Workspace(parts: Parts): VNode {
  const panel = useSignal('')
  return (
    <main class="workspace" data-panel={panel}>
      <Toolbar {...parts} />
      <Tree {...parts} />
      <div class="stage">
        <ViewBar {...parts} />
        <Picture {...parts} />
      </div>
      <aside class="side">
        <Parameters {...parts} />
        <Inspector {...parts} />
        <Quantities {...parts} />
        <Findings {...parts} />
      </aside>
      <WarningList {...parts} />
      <Tabs {...parts} panel={panel} />
      <StatusBar {...parts} />
      <Loading {...parts} />
    </main>
  )
}

/** Has the browser ask before the page is left with an edit that is typed or sent, but not yet acknowledged. */
function guardUnsaved({ history }: Model): void {
  addEventListener('beforeunload', (event) => {
    if (history.unsaved.value > 0 || document.querySelector('[data-draft=typed]')) event.preventDefault()
  })
}

/**
 * Keeps the mirror in step. A browser has only six connections to one server, so a hidden tab gives up its own as soon as
 * no edit waits for the mirror.
 */
async function watch({ session, mirror, history }: Model, link: Signal<Link>): Promise<never> {
  const isWanted = (): boolean => isTabVisible.value || history.unsettled.value > 0
  const onProgress = (share: number): unknown => (link.value = { ...link.value, share })
  const onDisconnect = (): unknown => (link.value = { state: 'Reconnecting' })
  for (;;) {
    await until(isWanted)
    const watching = new AbortController()
    until(() => !isWanted()).then(() => watching.abort())
    const options = { includeAuthored: true, signal: watching.signal, onProgress, onDisconnect }
    for await (const { bytes } of session.watch(mirror, options)) link.value = { state: 'Connected', bytes }
  }
}

/** Shows a session and keeps it current. It ends only with an error that another attempt would not mend. */
export async function showWorkspace(session: Session, show: (page: VNode) => void): Promise<never> {
  show(<ProgressBar text="Loading" />)
  const model = new Model(session)
  const start = performance.now()
  const name = signal(nameOf(await session.info()))
  model.history.roundTrip.value = performance.now() - start
  name.subscribe((name) => (document.title = `${name} · Lintel`))

  const source = signal(await takeSource(session.id))
  const link = signal<Link>({ state: 'Connecting' })
  const clashes = followClashes(model)
  const warnings = followWarnings(model.mirror, clashes, source)
  const stage = Stage.create(model, clashes)
  const tools = stage && new Tools(stage, model)
  listenForKeys(model, tools)
  guardUnsaved(model)
  show(<Workspace {...{ model, name, source, link, clashes, warnings, stage, tools }} />)
  return watch(model, link)
}
