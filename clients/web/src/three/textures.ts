import {
  type ColorSpace,
  type Material,
  MeshStandardMaterial,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from 'three'
import type { Material as Paint, Texture as Tiling } from '../gen/lintel/v1/scene_pb.js'
import { isKtx2, type Ktx2Parser, transcode } from './ktx2.js'

/** Fetches a texture's image, as `(uri) => session.readImage(uri)` does. */
export type ImageReader = (uri: string) => Promise<Blob>

/** Adds textures to materials. Each image is read once, and one that is missing or cannot be decoded is skipped. */
export class Textures {
  /** One texture for each URI. It holds the decoded image, which its clones with other repeats share. */
  readonly #originals = new Map<string, Promise<Texture | undefined>>()
  readonly #tilings = new Map<string, Texture>()

  constructor(
    private readonly read: ImageReader,
    private readonly onChange: () => void,
    private readonly ktx2?: Ktx2Parser,
  ) {}

  /** Starts loading the material's textures. The material keeps its plain colour until they arrive. */
  dress(material: Material, { texture, normalTexture, metalRoughnessTexture }: Paint): void {
    if (!(material instanceof MeshStandardMaterial)) return
    const load = async (
      tiling: Tiling | undefined,
      space: ColorSpace,
      put: (map: Texture) => unknown,
    ): Promise<void> => {
      const original = tiling?.uri && (await this.#originalOf(tiling.uri))
      if (!original) return
      put(this.#tile(original, tiling, space))
      material.needsUpdate = true
      this.onChange()
    }
    load(texture, SRGBColorSpace, (map) => {
      material.map = map
      if (texture?.replacesColor) material.color.set('white')
    })
    load(normalTexture, NoColorSpace, (map) => {
      material.normalMap = map
      // In glTF, green points up the image, but v runs down it.
      material.normalScale.y *= -1
    })
    load(metalRoughnessTexture, NoColorSpace, (map) =>
      Object.assign(material, { metalnessMap: map, roughnessMap: map }),
    )
  }

  dispose(): void {
    for (const texture of this.#tilings.values()) texture.dispose()
    this.#tilings.clear()
    this.#originals.clear()
  }

  #originalOf(uri: string): Promise<Texture | undefined> {
    const original = this.#originals.get(uri) ?? this.#decode(uri).catch(() => undefined)
    this.#originals.set(uri, original)
    return original
  }

  async #decode(uri: string): Promise<Texture> {
    const image = await this.read(uri)
    const texture =
      this.ktx2 && (await isKtx2(image))
        ? await transcode(image, this.ktx2)
        : new Texture(await createImageBitmap(image, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }))
    return Object.assign(texture, {
      flipY: false,
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
      anisotropy: 8,
    })
  }

  #tile(original: Texture, { uri, repeatU, repeatV }: Tiling, colorSpace: ColorSpace): Texture {
    const key = `${repeatU} ${repeatV} ${colorSpace} ${uri}`
    const texture = this.#tilings.get(key) ?? Object.assign(original.clone(), { colorSpace })
    texture.repeat.set(repeatU, repeatV)
    this.#tilings.set(key, texture)
    return texture
  }
}
