import { type BufferGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial } from 'three'
import type { MirrorNode, Mesh as Shape } from '../../src/index.js'
import { geometryOf } from '../../src/three/bake.js'
import type { SceneGroup } from '../../src/three/index.js'
import { matrixOf } from '../../src/three/pose.js'

/** Tints some nodes, also where others stand before them. */
export class Highlight extends Group {
  readonly #material: MeshBasicMaterial
  #geometries = new Map<Shape, BufferGeometry>()

  constructor(color: string) {
    super()
    this.#material = new MeshBasicMaterial({
      color,
      opacity: 0.22,
      transparent: true,
      depthTest: false,
      side: DoubleSide,
    })
  }

  show(nodes: readonly MirrorNode[], scene: SceneGroup): void {
    const old = this.#geometries
    this.#geometries = new Map()
    this.clear()
    for (const node of nodes) {
      for (const { mesh, transform } of node.parts) {
        const geometry = this.#geometries.get(mesh) ?? old.get(mesh) ?? geometryOf(mesh)
        this.#geometries.set(mesh, geometry)
        const matrix = scene.matrixOf(node).multiply(matrixOf(transform))
        this.add(Object.assign(new Mesh(geometry, this.#material), { matrix, matrixAutoUpdate: false, renderOrder: 1 }))
      }
    }
    for (const [mesh, geometry] of old) if (!this.#geometries.has(mesh)) geometry.dispose()
  }
}
