import type { VNode } from 'preact'
import { type NumberFormat, readNumber, stepped, writeNumber } from './numbers.js'
import { TextBox } from './text_box.js'

interface NumberBoxProps {
  label: string
  axis?: string
  format: NumberFormat
  /** Absent if the field is. */
  value?: number
  /** What the field is while it is absent. The arrow keys start from there. */
  usual?: number
  /** True if a system works the value out while the field is absent. */
  isAutomatic?: boolean
  /** True if the box may not be left empty. */
  isRequired?: boolean
  /** It gets nothing if the field is to be cleared. */
  change: (value?: number) => Promise<void>
}

export function NumberBox({
  label,
  axis,
  format,
  value,
  usual,
  isAutomatic,
  isRequired,
  change,
}: NumberBoxProps): VNode {
  const write = (number?: number): string => (number === undefined ? '' : writeNumber(number, format))
  const read = (text: string): number | undefined => (text.trim() || isRequired ? readNumber(text, format) : undefined)
  const step = (text: string, steps: number): string => {
    const start = read(text) ?? usual
    if (start === undefined) throw new Error('Type a number to start from.')
    return write(stepped(start, steps, format))
  }
  return (
    <TextBox
      label={label}
      text={write(value)}
      placeholder={isAutomatic ? 'automatic' : write(usual)}
      axis={axis}
      symbol={format.symbol}
      commit={(text) => change(read(text))}
      step={step}
    />
  )
}
