import { Box3, BufferAttribute, BufferGeometry, EdgesGeometry, type Material, Matrix3, type Matrix4 } from 'three'
import type { Mesh } from '../mesh.js'

/** A mesh with the matrix that places it, and a material for each of its sections. */
export interface Piece {
  readonly mesh: Mesh
  readonly materials: readonly Material[]
  readonly matrix: Matrix4
}

/** The triangles of several pieces that have the same material, merged into one geometry. */
export interface Layer {
  readonly geometry: BufferGeometry
  /** For each triangle, the index of its piece. */
  readonly owners: readonly number[]
}

/** No edge is drawn between faces whose normals differ by less than this many degrees. */
const CREASE = 32

function cached<T>(compute: (mesh: Mesh) => T): (mesh: Mesh) => T {
  const values = new WeakMap<Mesh, T>()
  return (mesh) => {
    const value = values.get(mesh) ?? compute(mesh)
    values.set(mesh, value)
    return value
  }
}

export const boxOf = cached(({ positions }) => new Box3().setFromArray(positions))

/** Returns a new geometry with only the mesh's positions and triangles. */
export const geometryOf = ({ positions, indices }: Mesh): BufferGeometry =>
  new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices, 1))

const edgesOf = cached(
  (mesh) => new EdgesGeometry(geometryOf(mesh), CREASE).getAttribute('position').array as Float32Array,
)

/** Concatenates one vertex attribute of all pieces. `place` transforms each piece's share by its matrix. */
function joined(
  pieces: readonly Piece[],
  itemSize: number,
  read: (mesh: Mesh) => Float32Array,
  place?: (part: BufferAttribute, matrix: Matrix4) => void,
): BufferAttribute {
  const whole = new Float32Array(pieces.reduce((size, { mesh }) => size + read(mesh).length, 0))
  let offset = 0
  for (const { mesh, matrix } of pieces) {
    const part = whole.subarray(offset, offset + read(mesh).length)
    part.set(read(mesh))
    place?.(new BufferAttribute(part, itemSize), matrix)
    offset += part.length
  }
  return new BufferAttribute(whole, itemSize)
}

const move = (points: BufferAttribute, matrix: Matrix4): unknown => points.applyMatrix4(matrix)
const turn = (normals: BufferAttribute, matrix: Matrix4): unknown =>
  normals.applyNormalMatrix(new Matrix3().getNormalMatrix(matrix))

export const bakeEdges = (pieces: readonly Piece[]): BufferAttribute => joined(pieces, 3, edgesOf, move)

/** Merges the pieces into one layer for each material. The layers share their vertex buffers. */
export function bakeFaces(pieces: readonly Piece[]): Map<Material, Layer> {
  const lists = new Map<Material, { corners: number[]; owners: number[] }>()
  let first = 0
  for (const [owner, { mesh, materials, matrix }] of pieces.entries()) {
    // A reflection reverses the winding of triangles, so their corners are reversed to restore it.
    const order = matrix.determinant() < 0 ? [2, 1, 0] : [0, 1, 2]
    for (const [section, { firstIndex, indexCount }] of mesh.sections.entries()) {
      const material = materials[section] as Material
      const list = lists.get(material) ?? { corners: [], owners: [] }
      lists.set(material, list)
      for (let i = firstIndex; i < firstIndex + indexCount; i += 3) {
        for (const corner of order) list.corners.push(first + (mesh.indices[i + corner] ?? 0))
        list.owners.push(owner)
      }
    }
    first += mesh.positions.length / 3
  }
  const attributes = {
    position: joined(pieces, 3, ({ positions }) => positions, move),
    normal: joined(pieces, 3, ({ normals }) => normals, turn),
    uv: joined(pieces, 2, ({ uvs }) => uvs),
  }
  const layers = new Map<Material, Layer>()
  for (const [material, { corners, owners }] of lists) {
    const geometry = Object.assign(new BufferGeometry().setIndex(corners), { attributes: { ...attributes } })
    layers.set(material, { geometry, owners })
  }
  return layers
}
