type Child = Node | string | false | undefined

/** Makes an element. Strings become text, and never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(Object.assign(document.createElement(tag), properties), children)
}

export function fill<T extends Element>(element: T, children: readonly Child[]): T {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined))
  return element
}

/** A failure of `action` is shown to the user. */
export function button(
  label: string,
  action: () => unknown,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return h('button', { type: 'button', onclick: () => attempt(action), ...properties }, label)
}

export function setPressed(element: HTMLElement, pressed: boolean): void {
  element.ariaPressed = String(pressed)
}

export const brand = (): HTMLElement =>
  h('a', { className: 'brand', href: './' }, h('img', { src: 'icon.svg', alt: '', width: 22 }), 'Lintel')

export const figure = (value: number, digits = 1): string =>
  value.toLocaleString(undefined, { minimumFractionDigits: digits, maximumFractionDigits: digits })

export const messageOf = (error: unknown): string =>
  error instanceof Error ? ('rawMessage' in error ? String(error.rawMessage) : error.message) : String(error)

const notice = h('div', { className: 'notice', role: 'alert' })
let noticeTimer = 0

export function notify(text: string): void {
  document.body.append(fill(notice, [text]))
  clearTimeout(noticeTimer)
  noticeTimer = setTimeout(() => notice.remove(), 7000)
}

export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action()
  } catch (error) {
    notify(messageOf(error))
  }
}

const progress = h('label', { className: 'progress' })

/** With no share, the bar only shows that work is going on. */
export function showProgress(text: string, share?: number): void {
  document.body.append(fill(progress, [text, h('progress', share === undefined ? {} : { value: share })]))
}

export const hideProgress = (): void => progress.remove()
