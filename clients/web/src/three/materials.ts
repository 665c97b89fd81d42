import { DoubleSide, FrontSide, MeshStandardMaterial } from 'three'
import type { Material } from '../gen/lintel/v1/scene_pb.js'

/** Pixels with less alpha than this are discarded, so that they do not hide what is behind them. */
const FAINTEST = 1 / 255

/** Converts a Lintel material to three.js, as a SceneGroup does by default. The group adds the textures. */
export function standardMaterial(paint: Material): MeshStandardMaterial {
  const { name, color, emissive, roughness, metalness, opacity, alpha, doubleSided } = paint
  const cutoff = alpha.case === 'alphaCutoff' ? alpha.value : undefined
  const transparent = cutoff === undefined && (opacity < 1 || alpha.value === true)
  return new MeshStandardMaterial({
    name,
    color,
    emissive,
    roughness,
    metalness,
    opacity,
    transparent,
    alphaTest: cutoff ?? (alpha.value ? FAINTEST : 0),
    // A texture with alpha is usually mostly opaque, and its triangles are not sorted, so it still writes depth.
    depthWrite: !transparent || opacity === 1,
    side: doubleSided ? DoubleSide : FrontSide,
  })
}
