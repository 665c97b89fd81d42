// What a viewer would draw of an uncompressed GLB, worked out with none of Lintel's code.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'

const ARRAYS = { 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array }
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 }

const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x]
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]

function place({ translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }, point) {
  const scaled = point.map((value, axis) => value * scale[axis])
  const once = cross(rotation, scaled)
  const twice = cross(rotation, once)
  return scaled.map((value, axis) => translation[axis] + value + 2 * (rotation[3] * once[axis] + twice[axis]))
}

export class Glb {
  constructor(path) {
    const bytes = readFileSync(path)
    const end = 20 + bytes.readUInt32LE(12)
    this.json = JSON.parse(bytes.toString('utf8', 20, end))
    this.binary = bytes.subarray(end + 8)
    const nodes = this.json.nodes ?? []
    this.parents = new Map(nodes.flatMap((node) => (node.children ?? []).map((index) => [nodes[index], node])))
    this.nodes = new Map(nodes.filter(({ extras }) => extras).map((node) => [node.extras.id, node]))
  }

  view(index) {
    const { byteOffset = 0, byteLength } = this.json.bufferViews[index]
    return this.binary.subarray(byteOffset, byteOffset + byteLength)
  }

  /** An accessor's numbers. */
  values(index) {
    const { bufferView, byteOffset = 0, componentType, count, type } = this.json.accessors[index]
    const view = this.view(bufferView)
    return new ARRAYS[componentType](view.buffer, view.byteOffset + byteOffset, count * WIDTHS[type])
  }

  row(accessor, index) {
    const width = WIDTHS[this.json.accessors[accessor].type]
    return [...this.values(accessor).subarray(width * index, width * (index + 1))]
  }

  /** The bytes of a material's colour texture. */
  imageOf({ pbrMetallicRoughness: { baseColorTexture } }) {
    const { images, textures } = this.json
    return baseColorTexture && this.view(images[textures[baseColorTexture.index].source].bufferView)
  }

  /** The glTF nodes that hold the meshes of a Lintel node. */
  partsOf(id) {
    assert.ok(this.nodes.has(id), `there is no node ${id}`)
    return (this.nodes.get(id).children ?? []).map((index) => this.json.nodes[index]).filter((node) => 'mesh' in node)
  }

  toWorld(node, point) {
    return node ? this.toWorld(this.parents.get(node), place(node, point)) : point
  }

  /** Each with its `points` in the world, its `uvs` and its `material`. */
  trianglesOf(id) {
    return this.partsOf(id).flatMap((part) =>
      this.json.meshes[part.mesh].primitives.flatMap(({ attributes, indices, material }) =>
        Array.from({ length: this.json.accessors[indices].count / 3 }, (_, i) => {
          const corners = [...this.values(indices).subarray(3 * i, 3 * i + 3)]
          return {
            points: corners.map((corner) => this.toWorld(part, this.row(attributes.POSITION, corner))),
            uvs: 'TEXCOORD_0' in attributes ? corners.map((corner) => this.row(attributes.TEXCOORD_0, corner)) : [],
            material: this.json.materials[material],
          }
        }),
      ),
    )
  }

  pointsOf(id) {
    return this.trianglesOf(id).flatMap(({ points }) => points)
  }

  /** Leaves the nodes as an animation's last keys do. */
  play({ channels, samplers }) {
    for (const { sampler, target } of channels) {
      const { output } = samplers[sampler]
      this.json.nodes[target.node][target.path] = this.row(output, this.json.accessors[output].count - 1)
    }
  }
}

/** The least and the greatest corner. */
export const boundsOf = (points) =>
  [Math.min, Math.max].map((pick) => [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis]))))

export function areaOf({ points: [a, b, c] }) {
  const [u, v] = [b, c].map((point) => point.map((value, axis) => value - a[axis]))
  return Math.hypot(...cross(u, v)) / 2
}

/** Negative if they face inward. */
export const volumeOf = (triangles) =>
  triangles.reduce((sum, { points: [a, b, c] }) => sum + dot(a, cross(b, c)) / 6, 0)
