import type { Texture } from 'three'
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'

/** A KTX2Loader on which `detectSupport` has been called. */
export type Ktx2Parser = Pick<KTX2Loader, 'parse'>

/**
 * True if the header is one that glTF allows: of one flat image in Basis Universal, made of whole blocks. The loader
 * takes other files too, but they may not fit the GPU or the material, and the plain colour would be lost.
 */
function isFlatBasis(file: ArrayBuffer): boolean {
  const [format, , width = 0, height = 0, depth, layers = 0, faces] = new Uint32Array(file, 12, 7)
  const isFlat = depth === 0 && layers <= 1 && faces === 1
  return format === 0 && isFlat && [width, height].every((side) => side > 0 && side % 4 === 0)
}

/** Transcodes a KTX2 file to a format that the GPU reads. */
export async function transcode(image: Blob, parser: Ktx2Parser): Promise<Texture> {
  const file = await image.arrayBuffer()
  if (!isFlatBasis(file)) throw new Error('the KTX2 file is not one that glTF allows')
  return new Promise((resolve, reject) => parser.parse(file, resolve, reject))
}

/** Goes by the content, as a reader need not give its Blob a type. */
export async function isKtx2(image: Blob): Promise<boolean> {
  return (await image.slice(1, 7).text()) === 'KTX 20'
}
