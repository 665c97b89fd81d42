// Reads and writes numbers as people type them: with either decimal sign, and with or without a unit.
import { type DescField, getOption, isFieldSet, ScalarType } from '@bufbuild/protobuf'
import { RuleSchema, rule } from '../../src/gen/lintel/v1/rules_pb.js'
import { type Parameter, ParameterSchema } from '../../src/gen/lintel/v1/scene_pb.js'
import { defaultOf } from '../editing/fields.js'

/** How one number is shown, and which values it may have. Values are in the protocol's units. */
export interface NumberFormat {
  /** What stands beside the field. */
  symbol: string
  /** The value of 1 of each unit that may be typed. The empty one is the unit that is shown. */
  units: Readonly<Record<string, number>>
  /** What an arrow key adds. */
  step: number
  isWhole?: boolean
  min?: number
  max?: number
  above?: number
}

const DEGREE = Math.PI / 180
const [INCH, FOOT] = [0.0254, 0.3048]

export const LENGTH: NumberFormat = {
  symbol: 'm',
  units: { '': 1, m: 1, cm: 0.01, mm: 0.001, in: INCH, '"': INCH, ft: FOOT, "'": FOOT },
  step: 0.05,
}
export const ANGLE: NumberFormat = {
  symbol: '°',
  units: { '': DEGREE, '°': DEGREE, deg: DEGREE, rad: 1 },
  step: DEGREE,
}
const RATIO: NumberFormat = { symbol: '', units: { '': 1, '%': 0.01 }, step: 0.05 }
const COUNT: NumberFormat = { symbol: '', units: { '': 1 }, step: 1, isWhole: true }
const SPIN: NumberFormat = { symbol: '°/s', units: { '': DEGREE, '°/s': DEGREE, 'rad/s': 1 }, step: 5 * DEGREE }

/** In metres. A length that is usually less, such as a thickness, steps by a centimetre. */
const SMALL_LENGTH = 0.4

function unitFormatOf(path: readonly DescField[], field: DescField): NumberFormat {
  if (field.scalar !== ScalarType.DOUBLE) return COUNT
  const rules = path.map((each) => getOption(each, rule))
  const unit = rules.findLast((each) => each.unit)?.unit
  if (unit === 'rad') return ANGLE
  if (unit === 'rad/s') return SPIN
  if (unit) return { symbol: unit, units: { '': 1, [unit.normalize('NFKC')]: 1 }, step: 0.1 }
  if (rules.some(({ unitless }) => unitless)) return RATIO
  const usual = Number(defaultOf(field))
  return usual > 0 && usual < SMALL_LENGTH ? { ...LENGTH, step: 0.01 } : LENGTH
}

/** Returns the format of `field`, from the rules on it and on the fields of `path`, which ends with it. */
export function formatOf(path: readonly DescField[], field: DescField): NumberFormat {
  const own = getOption(field, rule)
  const bound = (name: 'min' | 'max' | 'above'): number | undefined =>
    isFieldSet(own, RuleSchema.field[name]) ? own[name] : undefined
  return { ...unitFormatOf(path, field), min: bound('min'), max: bound('max'), above: bound('above') }
}

/** Returns the format of a parameter. Its value is in the unit that it shows, so an angle may be in degrees. */
export function formatOfParameter(parameter: Parameter): NumberFormat {
  const { unit, step } = parameter
  const bound = (name: 'min' | 'max'): number | undefined =>
    isFieldSet(parameter, ParameterSchema.field[name]) ? parameter[name] : undefined
  const units = unit === 'm' ? LENGTH.units : { '': 1, [unit.normalize('NFKC').toLowerCase()]: 1 }
  return { symbol: unit, units, step, min: bound('min'), max: bound('max') }
}

const writer = new Intl.NumberFormat(undefined, {
  maximumFractionDigits: 4,
  useGrouping: false,
  numberingSystem: 'latn',
  signDisplay: 'negative',
})
const decimalSign = writer.format(0.5).charAt(1)

/** Writes a value in the unit that is shown, without the unit. */
export const writeNumber = (value: number, { units }: NumberFormat): string => writer.format(value / (units[''] ?? 1))

function readDigits(digits: string): number {
  const [whole = '', fraction] = digits.split(/[.,]/)
  if (!digits.includes(decimalSign) && /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) {
    throw new Error(`Write ${whole}${fraction} or ${whole}${decimalSign}${fraction}, whichever you mean.`)
  }
  return Number(digits.replace(',', '.'))
}

function checkBounds(value: number, format: NumberFormat): void {
  const { min = -Infinity, max = Infinity, above = -Infinity, symbol } = format
  const refuse = (relation: string, bound: number): never => {
    throw new Error(`It must be ${relation} ${writeNumber(bound, format)}${symbol.replace(/^(?=\w)/, ' ')}.`)
  }
  if (format.isWhole && !Number.isInteger(value)) throw new Error('It must be a whole number.')
  if (value <= above) refuse('above', above)
  if (value < min) refuse('at least', min)
  if (value > max) refuse('at most', max)
}

/** Reads "0.4", "0,4", "30cm" or "5' 6"". Throws an error for the user unless it is a number within bounds. */
export function readNumber(typed: string, format: NumberFormat): number {
  const text = typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/[−–]/, '-')
    .replace(/′′|”/, '"')
    .replace(/[′’]/, "'")
  const [, sign, feet, digits, unit = ''] =
    text.trim().match(/^([+-]?)\s*(?:(\d+)\s*(?:'|ft)[\s-]*(?=\d))?(\d+[.,]?\d*|[.,]\d+)\s*(.*)$/) ?? []
  const size = new Map(Object.entries(format.units)).get(feet && unit === '' ? 'in' : unit)
  if (!digits || !size || (feet && size !== INCH)) {
    const units = Object.keys(format.units).filter((each) => /^[^'"]/.test(each))
    throw new Error(units.length > 1 ? `Type a number, alone or with one of: ${units.join(', ')}.` : 'Type a number.')
  }
  const exact = (sign === '-' ? -1 : 1) * (Number(feet ?? 0) * FOOT + readDigits(digits) * size)
  // Rounding takes off the error of binary arithmetic, so that 35 cm is 0.35.
  const value = Number(exact.toPrecision(15))
  checkBounds(value, format)
  return value
}

/** Returns the value after so many steps, kept within bounds. */
export function stepped(value: number, steps: number, format: NumberFormat): number {
  const { min = -Infinity, max = Infinity, above = -Infinity } = format
  const next = Math.min(Math.max(value + steps * format.step, min), max)
  return next > above + 1e-9 ? next : value
}
