import { BufferAttribute, BufferGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial } from 'three'
import type { MirrorNode } from '../src/index.js'
import type { SceneGroup } from '../src/three/index.js'
import { matrixOf } from '../src/three/pose.js'

const MOST_NODES = 100

/** Tints some nodes, also where others stand before them. */
export class Highlight extends Group {
  readonly #material: MeshBasicMaterial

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
    for (const old of this.children) (old as Mesh).geometry.dispose()
    this.clear()
    for (const node of nodes.slice(0, MOST_NODES)) {
      for (const { mesh, transform } of node.parts) {
        const geometry = new BufferGeometry()
          .setAttribute('position', new BufferAttribute(mesh.positions, 3))
          .setIndex(new BufferAttribute(mesh.indices, 1))
        const matrix = scene.matrixOf(node).multiply(matrixOf(transform))
        this.add(Object.assign(new Mesh(geometry, this.#material), { matrix, matrixAutoUpdate: false, renderOrder: 1 }))
      }
    }
  }
}
