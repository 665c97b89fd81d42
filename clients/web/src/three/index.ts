export type { Ktx2Parser } from './ktx2.js'
export { standardMaterial } from './materials.js'
export { SceneGroup, type SceneGroupOptions } from './scene_group.js'
export type { ImageReader } from './textures.js'
