import { ConnectError, RefusedError } from '../../src/index.js'

/** Writes a number as the user's locale does, with exactly that many decimals. */
export const figure = (value: number, digits = 1): string =>
  value.toLocaleString(undefined, { minimumFractionDigits: digits, maximumFractionDigits: digits })

/** Returns "1 warning" or "2 warnings". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`

/** Turns "wall_height" into "wall height". */
export const spaced = (name: string): string => name.toLowerCase().replaceAll('_', ' ')

/** Returns an error's text for a person, who has no use for a status code or an edit's place in its batch. */
export function messageOf(error: unknown): string {
  if (error instanceof RefusedError) {
    const { node, field, reason } = error.detail
    return [node && field ? `${node}:` : node, field, reason].filter(Boolean).join(' ')
  }
  if (error instanceof ConnectError) return error.rawMessage
  return error instanceof Error ? error.message : String(error)
}
