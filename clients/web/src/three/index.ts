export { standardMaterial } from './materials.js'
export { SceneGroup, type SceneGroupOptions } from './scene_group.js'
export type { ImageReader } from './textures.js'
