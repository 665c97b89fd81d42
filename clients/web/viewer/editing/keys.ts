import type { Model } from '../model/model.js'
import { attempt } from '../page/notices.js'
import { deleteSelected } from './elements.js'
import type { Tools } from './tools.js'

/** Returns a name such as "control+shift+z". The Command key counts as Control. */
export const chordOf = ({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string =>
  `${ctrlKey || metaKey ? 'control+' : ''}${shiftKey ? 'shift+' : ''}${key.toLowerCase()}`

/** Leaves the tool, or else the camera, or else the selection. */
function stepBack(model: Model): void {
  if (model.tool.value !== 'Select') model.tool.value = 'Select'
  else if (model.camera.value) model.cameraId.value = undefined
  else model.select()
}

/** Listens for shortcuts. In a form control only undo and redo apply, and a field may keep even those to itself. */
export function listenForKeys(model: Model, tools?: Tools): void {
  const { undo, redo } = model.history
  const anywhere: Record<string, () => unknown> = { 'control+z': undo, 'control+shift+z': redo, 'control+y': redo }
  const outsideForms: Record<string, () => unknown> = {
    escape: () => stepBack(model),
    delete: () => deleteSelected(model),
    backspace: () => deleteSelected(model),
    f: () => model.fit(),
  }
  addEventListener('keydown', (event) => {
    const chord = chordOf(event)
    if (tools?.isDragging) return chord === 'escape' ? tools.cancelDrag() : undefined
    if (document.querySelector('dialog[open], :popover-open')) return
    const forms = chord === 'escape' ? '.fields' : 'select, .fields, .parameters'
    const isInForm = event.target instanceof Element && event.target.closest(forms)
    const action = anywhere[chord] ?? (isInForm ? undefined : outsideForms[chord])
    if (!action) return
    event.preventDefault()
    attempt(action)
  })
}
