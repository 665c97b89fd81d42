import type { ComponentChildren, VNode } from 'preact'
import { useId } from 'preact/hooks'
import { attempt } from './notices.js'

interface ButtonProps {
  /** The user is told if it fails. */
  action: () => unknown
  /** A double click acts once. Set it on a button that adds or deletes something. */
  once?: boolean
  pressed?: boolean
  disabled?: boolean
  /** Stands after the text, and is no part of the button's name. */
  count?: number
  class?: string
  title?: string
  children: ComponentChildren
}

export function Button({ action, once, pressed, count, children, ...attributes }: ButtonProps): VNode {
  const onClick = (event: MouseEvent): unknown => (once && event.detail > 1) || attempt(action)
  return (
    <button type="button" aria-pressed={pressed} onClick={onClick} {...attributes}>
      {children}
      {count !== undefined && (
        <b class="count" aria-hidden="true">
          {count.toLocaleString()}
        </b>
      )}
    </button>
  )
}

/** A button that opens a list of buttons. */
export function Menu({ label, children }: { label: string; children: ComponentChildren }): VNode {
  const id = useId()
  const closeOnClick = (menu: HTMLElement | null): void => {
    if (menu) menu.onclick = () => menu.hidePopover()
  }
  return (
    <>
      <button type="button" popovertarget={id}>
        {label}
      </button>
      <div id={id} class="menu" popover="auto" ref={closeOnClick}>
        {children}
      </div>
    </>
  )
}

interface ChoiceProps {
  label: string
  value: string
  /** Each is a value and its text. */
  options: readonly (readonly [string, string])[]
  choose: (value: string) => unknown
}

/** A drop-down list. It goes back to `value` if `choose` fails. */
export function Choice({ label, value, options, choose }: ChoiceProps): VNode {
  const onChange = (select: HTMLSelectElement): Promise<void> =>
    attempt(async () => {
      try {
        await choose(select.value)
      } catch (error) {
        select.value = value
        throw error
      }
    })
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget)}>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  )
}

/** A link to the list of sessions. */
export const Brand = (): VNode => (
  <a class="brand" href="./" aria-label="Lintel">
    <img src="icon.svg" alt="" width={22} />
    <span>Lintel</span>
  </a>
)
