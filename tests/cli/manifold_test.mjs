// An outside judge: manifold-3d must accept the solids of the reference cases.
import assert from 'node:assert/strict'
import { globSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { HOUSE, LINTEL, output, scratch } from './harness.mjs'

const wasm = await (await import(`${process.env.LINTEL_NODE_MODULES}/manifold-3d/manifold.js`)).default()
wasm.setup()

function readGlb(path) {
  const bytes = readFileSync(path)
  const end = 20 + bytes.readUInt32LE(12)
  const gltf = JSON.parse(bytes.toString('utf8', 20, end))
  function values(index) {
    const { bufferView, byteOffset, componentType, count, type } = gltf.accessors[index]
    const Type = { 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array }[componentType]
    const start = bytes.byteOffset + end + 8 + gltf.bufferViews[bufferView].byteOffset + byteOffset
    return new Type(bytes.buffer, start, type === 'VEC3' ? 3 * count : count)
  }
  return { gltf, values }
}

/** Welds only vertices whose floats are equal. Throws unless the result is a manifold. */
function volumeOf({ primitives }, values) {
  const positions = values(primitives[0].attributes.POSITION)
  const welded = new Map()
  const triangles = primitives.flatMap(({ indices }) =>
    Array.from(values(indices), (index) => {
      const key = positions.subarray(3 * index, 3 * index + 3).join()
      if (!welded.has(key)) welded.set(key, welded.size)
      return welded.get(key)
    }),
  )
  const vertProperties = Float32Array.from([...welded.keys()].flatMap((key) => key.split(',')))
  const solid = new wasm.Manifold(new wasm.Mesh({ numProp: 3, vertProperties, triVerts: Uint32Array.from(triangles) }))
  const volume = solid.volume()
  solid.delete()
  return volume
}

test('the judge refuses an open mesh', () => {
  const arrays = [Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1), [0, 2, 1, 0, 1, 3, 1, 2, 3, 0, 1, 2]]
  assert.throws(() => volumeOf({ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }, (i) => arrays[i]))
})

test('every wall, slab and roof is a manifold', (t) => {
  let count = 0
  for (const scene of [HOUSE, ...globSync('tests/conformance/reference/*.scene.json')]) {
    output(LINTEL, ['build', scene, '-o', scratch('out.glb')])
    const { gltf, values } = readGlb(scratch('out.glb'))
    const { nodes } = JSON.parse(readFileSync(scene))
    const isBasin = (id) => nodes[id]?.recessed ?? nodes.find?.((node) => node.id === id).slab?.recessed
    for (const { extras, children } of gltf.nodes) {
      if (!['wall', 'slab', 'roof'].includes(extras?.kind) || isBasin(extras.id)) continue
      const mesh = gltf.meshes[gltf.nodes[children[0]].mesh]
      assert.doesNotThrow(() => assert.ok(volumeOf(mesh, values) > 0), `${extras.id} of ${scene}`)
      count++
    }
  }
  assert.ok(count > 100)
  t.diagnostic(`${count} solids`)
})
