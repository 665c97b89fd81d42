import type { Clashes } from './clashes.js'
import { attempt, brand, button, fill, h, setPressed } from './dom.js'
import { downloadMenuFor } from './downloads.js'
import { isDerived, type Layout, labelOf, type Model, type Tool } from './model.js'
import type { Stage } from './stage.js'

const TOOLS: Tool[] = ['Select', 'Wall', 'Door', 'Window']
const LAYOUTS: Layout[] = ['Stacked', 'Exploded', 'Alone']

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
    h('div', { className: 'row end' }, rewind, play, downloadMenuFor(session)),
  )
}

function toggleFor(model: Model, key: 'plan' | 'roofs' | 'zones' | 'clashes'): HTMLElement {
  const label = key.charAt(0).toUpperCase() + key.slice(1)
  const toggle = button(label, () => model.choose({ [key]: !model.choices[key] }), { ariaLabel: label })
  model.onChoice(() => setPressed(toggle, model.choices[key]))
  return toggle
}

/** It opens the plan, if the rooms could not otherwise be seen. */
function roomsToggleFor(model: Model): HTMLElement {
  const toggle = button('Rooms', () =>
    model.choose(model.isLevelInView ? { rooms: !model.choices.rooms } : { rooms: true, plan: true }),
  )
  model.onChoice(() => setPressed(toggle, model.showsRooms))
  return toggle
}

function clashesToggleFor(model: Model, clashes: Clashes): HTMLElement {
  const toggle = toggleFor(model, 'clashes')
  clashes.subscribe(() => (toggle.dataset.count = String(clashes.value?.length ?? '')))
  return toggle
}

export function viewControlsFor(model: Model, stage: Stage, clashes: Clashes): HTMLElement {
  const toggles = (['plan', 'roofs', 'zones'] as const).map((key) => toggleFor(model, key))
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
    roomsToggleFor(model),
    clashesToggleFor(model, clashes),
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
