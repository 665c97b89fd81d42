import { DoubleSide, FrontSide, MeshStandardMaterial } from 'three'
import type { Material } from '../gen/lintel/v1/scene_pb.js'

/** What is fainter than this is cut away, so that it does not hide what is behind it. */
const FAINTEST = 1 / 255

/** What a SceneGroup paints with, unless it is given something else. The group adds the textures. */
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
    // An image that blends is mostly solid as a rule, and its triangles are not sorted.
    depthWrite: !transparent || opacity === 1,
    side: doubleSided ? DoubleSide : FrontSide,
  })
}
