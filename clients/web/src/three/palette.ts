import type { Material } from 'three'
import type { Material as Paint } from '../gen/lintel/v1/scene_pb.js'
import type { Textures } from './textures.js'

/** Caches one three.js material for each pair of a Lintel material (a "paint") and a node kind. */
export class Palette {
  readonly #materials = new Map<Paint, Map<string, Material>>()

  constructor(
    private readonly make: (paint: Paint, kind: string) => Material,
    private readonly textures?: Textures,
  ) {}

  get(paint: Paint, kind: string): Material {
    const byKind = this.#materials.get(paint) ?? new Map<string, Material>()
    let material = byKind.get(kind)
    if (!material) {
      material = this.make(paint, kind)
      this.textures?.dress(material, paint)
      this.#materials.set(paint, byKind.set(kind, material))
    }
    return material
  }

  /** Frees the three.js materials of all paints but these. Images stay cached, in case a paint is used again. */
  keep(paints: Iterable<Paint>): void {
    const kept = new Set(paints)
    for (const [paint, byKind] of this.#materials) {
      if (kept.has(paint)) continue
      for (const material of byKind.values()) material.dispose()
      this.#materials.delete(paint)
    }
  }

  dispose(): void {
    this.keep([])
    this.textures?.dispose()
  }
}
