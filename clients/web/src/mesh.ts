import { MeshoptDecoder } from 'meshoptimizer/decoder'
import type { Mesh_Packed, Mesh_Section, Mesh as WireMesh } from './gen/lintel/v1/update_pb.js'

/** Indexed triangles, counter-clockwise when seen from outside. A mesh never changes. */
export interface Mesh {
  /** A hash of the content. */
  readonly id: bigint
  readonly positions: Float32Array
  readonly normals: Float32Array
  /** Texture coordinates: in metres, or as an item's model file gives them. As in glTF, v runs down an image. */
  readonly uvs: Float32Array
  readonly indices: Uint32Array
  readonly sections: readonly Mesh_Section[]
}

export const decoderIsReady: Promise<void> = MeshoptDecoder.ready

/** Copies the bytes to a buffer of their own, since a typed array must be aligned. */
const aligned = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer

/** Decodes eight numbers for each vertex: three of position, three of normal and two of texture coordinates. */
function unpackVertices({ values, vertices, vertexCount }: Mesh_Packed): Float32Array {
  const table = new Float32Array(aligned(values))
  const Row = table.length === 0 ? Float32Array : table.length <= 256 ? Uint8Array : Uint16Array
  const rows = new Row(8 * vertexCount)
  MeshoptDecoder.decodeVertexBuffer(new Uint8Array(rows.buffer), vertexCount, 8 * Row.BYTES_PER_ELEMENT, vertices)
  if (rows instanceof Float32Array) return rows
  const numbers = new Float32Array(rows.length)
  for (let i = 0; i < rows.length; i++) numbers[i] = table[rows[i] ?? 0] ?? 0
  return numbers
}

function columnsOf(vertices: Float32Array, first: number, count: number): Float32Array {
  const numbers = new Float32Array((vertices.length / 8) * count)
  for (let i = 0; i < numbers.length; i++) numbers[i] = vertices[8 * Math.floor(i / count) + first + (i % count)] ?? 0
  return numbers
}

export function decodeMesh({ id, sections, packed, positions, normals, uvs, indices }: WireMesh): Mesh {
  if (packed === undefined) {
    return {
      id,
      sections,
      positions: new Float32Array(aligned(positions)),
      normals: new Float32Array(aligned(normals)),
      uvs: new Float32Array(aligned(uvs)),
      indices: new Uint32Array(aligned(indices)),
    }
  }
  const vertices = unpackVertices(packed)
  const corners = new Uint32Array(packed.indexCount)
  MeshoptDecoder.decodeIndexSequence(new Uint8Array(corners.buffer), packed.indexCount, 4, packed.indices)
  return {
    id,
    sections,
    positions: columnsOf(vertices, 0, 3),
    normals: columnsOf(vertices, 3, 3),
    uvs: columnsOf(vertices, 6, 2),
    indices: corners,
  }
}
