// Encodes models as other programs do: plain, or compressed by Draco or meshoptimizer.
import { createRequire } from 'node:module'

const modules = process.env.LINTEL_NODE_MODULES
const draco = await createRequire(`${modules}/`)('draco3d').createEncoderModule()
const { MeshoptEncoder } = await import(`${modules}/meshoptimizer/meshopt_encoder.js`)
await MeshoptEncoder.ready

const DRACO = 'KHR_draco_mesh_compression'
const MESHOPT = 'EXT_meshopt_compression'
const ATTRIBUTES = { POSITION: 'POSITION', NORMAL: 'NORMAL', TEXCOORD_0: 'TEX_COORD' }

const bytesOf = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)
const padded = (bytes, fill = 0) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)])
const append = (list, entry) => list.push(entry) - 1
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]))

export function packGlb(json, binary) {
  const words = (...values) => bytesOf(Uint32Array.from(values))
  const chunk = (type, bytes) => [words(bytes.length), Buffer.from(type), bytes]
  const body = Buffer.concat([
    ...chunk('JSON', padded(Buffer.from(JSON.stringify(json)), ' ')),
    ...chunk('BIN\0', padded(binary)),
  ])
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + body.length), body])
}

function encodeDraco({ indices, ...attributes }) {
  const [builder, mesh] = [new draco.MeshBuilder(), new draco.Mesh()]
  const [encoder, out] = [new draco.Encoder(), new draco.DracoInt8Array()]
  builder.AddFacesToMesh(mesh, indices.length / 3, Uint32Array.from(indices))
  const ids = mapValues(attributes, (rows, name) =>
    builder.AddFloatAttribute(
      mesh,
      draco[ATTRIBUTES[name]],
      rows.length,
      rows[0].length,
      Float32Array.from(rows.flat()),
    ),
  )
  encoder.SetAttributeQuantization(draco.POSITION, 16)
  encoder.SetTrackEncodedProperties(true)
  const length = encoder.EncodeMeshToDracoBuffer(mesh, out)
  const bytes = bytesOf(Int8Array.from({ length }, (_, i) => out.GetValue(i)))
  return { bytes, ids, count: encoder.GetNumberOfEncodedPoints() }
}

class Writer {
  json = { asset: { version: '2.0' }, nodes: [], meshes: [], materials: [], accessors: [], bufferViews: [] }
  binary = Buffer.alloc(0)
  decodedLength = 0

  constructor(compression) {
    this.compression = compression
  }

  addBytes(bytes) {
    const range = { buffer: 0, byteOffset: this.binary.length, byteLength: bytes.length }
    this.binary = padded(Buffer.concat([this.binary, bytes]))
    return range
  }

  addView(bytes) {
    return append(this.json.bufferViews, this.addBytes(bytes))
  }

  addArray(array, count, mode) {
    if (this.compression === 'draco') return undefined
    if (this.compression !== 'meshopt') return this.addView(bytesOf(array))
    const byteStride = array.byteLength / count
    const range = this.addBytes(MeshoptEncoder.encodeGltfBuffer(bytesOf(array), count, byteStride, mode))
    const view = { buffer: 1, byteOffset: this.decodedLength, byteLength: array.byteLength }
    this.decodedLength += array.byteLength
    return append(this.json.bufferViews, { ...view, extensions: { [MESHOPT]: { ...range, count, byteStride, mode } } })
  }

  addAttribute(rows, count = rows.length) {
    const floats = Float32Array.from(rows.flat())
    const extreme = (pick) => rows[0].map((_, axis) => Math.fround(pick(...rows.map((row) => row[axis]))))
    return append(this.json.accessors, {
      bufferView: this.addArray(floats, count, 'ATTRIBUTES'),
      componentType: 5126,
      type: `VEC${rows[0].length}`,
      count,
      min: extreme(Math.min),
      max: extreme(Math.max),
    })
  }

  addIndices(indices) {
    const bufferView = this.addArray(Uint32Array.from(indices), indices.length, 'TRIANGLES')
    return append(this.json.accessors, { bufferView, componentType: 5125, type: 'SCALAR', count: indices.length })
  }

  addTexture(image) {
    const { json } = this
    json.images ??= []
    json.textures ??= []
    const source = Buffer.isBuffer(image) ? { bufferView: this.addView(image), mimeType: 'image/png' } : { uri: image }
    return { index: append(json.textures, { source: append(json.images, source) }) }
  }

  addMaterial({ name, color = [1, 1, 1], image }) {
    const known = this.json.materials.findIndex((material) => material.name === name)
    if (known >= 0) return known
    const pbrMetallicRoughness = {
      baseColorFactor: [...color, 1],
      baseColorTexture: image && this.addTexture(image),
      metallicFactor: 0,
    }
    return append(this.json.materials, { name, pbrMetallicRoughness })
  }

  addMesh(shape, material) {
    const { indices, ...attributes } = shape
    const encoded = this.compression === 'draco' ? encodeDraco(shape) : undefined
    const primitive = {
      attributes: mapValues(attributes, (rows) => this.addAttribute(rows, encoded?.count)),
      indices: this.addIndices(indices),
      material: material && this.addMaterial(material),
      extensions: encoded && { [DRACO]: { bufferView: this.addView(encoded.bytes), attributes: encoded.ids } },
    }
    return append(this.json.meshes, { primitives: [primitive] })
  }

  addNode({ shape, material, children, ...rest }) {
    return append(this.json.nodes, {
      ...rest,
      mesh: shape && this.addMesh(shape, material),
      children: children?.map((child) => this.addNode(child)),
    })
  }
}

/**
 * A GLB of a tree of glTF nodes, which hold their `children`, `shape` and `material` in place of indices.
 * A material's `image` is a PNG or a URI. `compression` may be 'draco' or 'meshopt'.
 */
export function writeGlb(root, compression) {
  const writer = new Writer(compression)
  const scenes = [{ nodes: [writer.addNode(root)] }]
  const buffers = [{ byteLength: writer.binary.length }]
  if (compression === 'meshopt') {
    buffers.push({ byteLength: writer.decodedLength, extensions: { [MESHOPT]: { fallback: true } } })
  }
  const needed = { draco: [DRACO], meshopt: [MESHOPT] }[compression]
  const json = { ...writer.json, scene: 0, scenes, buffers, extensionsUsed: needed, extensionsRequired: needed }
  return packGlb(json, writer.binary)
}
