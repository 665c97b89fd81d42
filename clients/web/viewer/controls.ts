import { attempt, brand, button, fill, h, hideProgress, setPressed, showProgress } from './dom.js'
import { isDerived, type Layout, labelOf, type Model, type Tool } from './model.js'
import type { Stage } from './stage.js'

const TOOLS: Tool[] = ['Select', 'Wall', 'Door', 'Window']
const LAYOUTS: Layout[] = ['Stacked', 'Exploded', 'Alone']

async function download({ session }: Model): Promise<void> {
  showProgress('Exporting')
  const file = await session.export().finally(hideProgress)
  const href = URL.createObjectURL(new Blob([file], { type: 'model/gltf-binary' }))
  h('a', { href, download: `${session.id}.glb` }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

export function toolbarFor(model: Model): HTMLElement {
  const { session, mirror } = model
  const tools = TOOLS.map((tool) => button(tool, () => model.choose({ tool })))
  const undo = button('Undo', model.undo)
  const redo = button('Redo', model.redo)
  const play = button('Play', () => session.updateClock({ playing: !mirror.clock.playing }))
  const rewind = button('Rewind', () => session.updateClock({ rewind: true }))
  const refresh = (): void => {
    for (const each of tools) setPressed(each, each.textContent === model.choices.tool)
    undo.disabled = model.undos.length === 0
    redo.disabled = model.redos.length === 0
    const label = mirror.clock.playing ? 'Pause' : 'Play'
    if (play.textContent !== label) play.textContent = label
    rewind.hidden = mirror.clock.step === 0n
  }
  model.onChoice(refresh)
  mirror.subscribe(refresh)
  refresh()
  return h(
    'header',
    { className: 'bar row' },
    h('div', { className: 'row' }, brand(), h('h1', { className: 'faint' }, session.id)),
    h('div', { className: 'row tools' }, ...tools, undo, redo),
    h(
      'div',
      { className: 'row end' },
      rewind,
      play,
      button('GLB', () => download(model), { title: 'Download the model' }),
    ),
  )
}

export function viewControlsFor(model: Model, stage: Stage): HTMLElement {
  const toggles = (['plan', 'roofs', 'zones'] as const).map((key) => {
    const label = key.charAt(0).toUpperCase() + key.slice(1)
    const toggle = button(label, () => model.choose({ [key]: !model.choices[key] }))
    model.onChoice(() => setPressed(toggle, model.choices[key]))
    return toggle
  })
  const layout = h('select', { ariaLabel: 'Layout' }, ...LAYOUTS.map((each) => h('option', {}, each)))
  layout.onchange = () => model.choose({ layout: layout.value as Layout, roofs: layout.value !== 'Alone' })
  const level = h('select', { ariaLabel: 'Level' })
  level.onchange = () => model.choose({ level: level.value })
  model.onChoice((change) => {
    layout.hidden = model.choices.plan || model.levels.length === 0
    level.hidden = model.levels.length < 2
    if (!('level' in change)) return
    fill(
      level,
      model.levels.map((node) => h('option', { value: node.id, selected: node === model.level }, labelOf(node))),
    )
  })
  return h(
    'div',
    { className: 'views row' },
    button('Fit', () => stage.fit()),
    ...toggles,
    layout,
    level,
  )
}

export function listenForKeys(model: Model, stage: Stage): void {
  const erase = (): unknown => {
    const node = model.selected
    return node && !isDerived(node) && model.edit({ delete: { id: node.id } })
  }
  const actions: Record<string, () => unknown> = {
    escape: () => (model.choices.tool === 'Select' ? model.select() : model.choose({ tool: 'Select' })),
    delete: erase,
    backspace: erase,
    f: () => stage.fit(),
    'control+z': model.undo,
    'control+shift+z': model.redo,
    'control+y': model.redo,
  }
  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, shiftKey, target } = event
    const action = actions[`${ctrlKey || metaKey ? 'control+' : ''}${shiftKey ? 'shift+' : ''}${key.toLowerCase()}`]
    if (!action || model.isDragging || (target instanceof Element && target.matches('input, textarea, select'))) return
    event.preventDefault()
    attempt(action)
  })
}
