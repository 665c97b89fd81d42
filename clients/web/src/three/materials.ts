import { DoubleSide, FrontSide, MeshStandardMaterial } from 'three'
import type { Material } from '../gen/lintel/v1/scene_pb.js'

/** What a SceneGroup paints with, unless it is given something else. */
export function standardMaterial({
  name,
  color,
  roughness,
  metalness,
  opacity,
  doubleSided,
}: Material): MeshStandardMaterial {
  const transparent = opacity < 1
  const side = doubleSided ? DoubleSide : FrontSide
  return new MeshStandardMaterial({
    name,
    color,
    roughness,
    metalness,
    opacity,
    transparent,
    depthWrite: !transparent,
    side,
  })
}
