// Writes KTX2 files in Basis Universal's UASTC, with only those blocks of 4 by 4 pixels that are of one colour.
import { zstdCompressSync } from 'node:zlib'

export const SIGNATURE = Buffer.from('\xabKTX 20\xbb\r\n\x1a\n', 'latin1')

const words = (...values) => Buffer.from(Uint32Array.from(values).buffer)

/** A block of mode 8: the mode's code, the colour, and then a rough match for it in ETC1. */
function blockOf([r, g, b, a = 255]) {
  const fields = [[0x17, 5], ...[r, g, b, a].map((value) => [value, 8]), [1, 1], [0, 3], [2, 2]]
  fields.push(...[r, g, b].map((value) => [value >> 3, 5]))
  const block = Buffer.alloc(16)
  block.writeBigUInt64LE(fields.reduceRight((bits, [value, count]) => (bits << BigInt(count)) | BigInt(value), 0n))
  return block
}

function levelOf(colors, side) {
  const blocks = [...Array(Math.ceil(side / 4)).keys()]
  const half = (block) => (2 * block < blocks.length ? 0 : 1)
  return Buffer.concat(
    blocks.flatMap((y) => blocks.map((x) => blockOf(colors[(2 * half(y) + half(x)) % colors.length]))),
  )
}

/** A file of four squares, in the order of reading, with mipmaps. A colour is a list of three or four bytes. */
export function quarteredKtx2(colors, { side = 32, zstd = false } = {}) {
  const plain = Array.from({ length: Math.floor(Math.log2(side)) + 1 }, (_, i) => levelOf(colors, side >> i))
  const levels = zstd ? plain.map((level) => zstdCompressSync(level)) : plain
  const channels = colors.some((color) => color.length === 4) ? 3 : 0
  // It says: UASTC, BT.709, sRGB, and blocks of 4 by 4 pixels in 16 bytes, which are one sample of RGB or RGBA.
  const format = words(44, 0, 0x280002, 0x0201a6, 0x0303, 16, 0, (channels << 24) | (127 << 16), 0, 0, 0xffffffff)
  const formatAt = 80 + 24 * levels.length
  const padding = Buffer.alloc(zstd ? 0 : -(formatAt + format.length) & 15)
  // The smallest level comes first in the file, and last in the index.
  const startOf = (i) => formatAt + format.length + padding.length + Buffer.concat(levels.slice(i + 1)).length
  return Buffer.concat([
    SIGNATURE,
    words(0, 1, side, side, 0, 0, 1, levels.length, zstd ? 2 : 0),
    words(formatAt, format.length, 0, 0, 0, 0, 0, 0),
    ...levels.map((level, i) => words(startOf(i), 0, level.length, 0, plain[i].length, 0)),
    format,
    padding,
    ...levels.toReversed(),
  ])
}
