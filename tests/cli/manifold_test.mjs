// An outside judge: manifold-3d must accept the solids of the reference cases.
import assert from 'node:assert/strict'
import { globSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { Glb } from './glb_reader.mjs'
import { HOUSE, LINTEL, output, scratch } from './harness.mjs'
import { solidsOf } from './manifold.mjs'

/** Throws unless the mesh is a manifold. */
function volumeOf({ primitives }, values) {
  const positions = values(primitives[0].attributes.POSITION)
  const corners = primitives.flatMap(({ indices }) =>
    Array.from(values(indices), (index) => positions.subarray(3 * index, 3 * index + 3)),
  )
  return solidsOf(corners).reduce((sum, volume) => sum + volume, 0)
}

test('the judge refuses an open mesh', () => {
  const arrays = [Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1), [0, 2, 1, 0, 1, 3, 1, 2, 3, 0, 1, 2]]
  assert.throws(() => volumeOf({ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }, (i) => arrays[i]))
})

test('every wall, slab and roof is a manifold', (t) => {
  let count = 0
  for (const scene of [HOUSE, ...globSync('tests/conformance/reference/*.scene.json')]) {
    output(LINTEL, ['build', scene, '-o', scratch('out.glb')])
    const glb = new Glb(scratch('out.glb'))
    const { nodes } = JSON.parse(readFileSync(scene))
    const isBasin = (id) => nodes[id]?.recessed ?? nodes.find?.((node) => node.id === id).slab?.recessed
    for (const { extras } of glb.nodes.values()) {
      if (!['wall', 'slab', 'roof'].includes(extras.kind) || isBasin(extras.id)) continue
      const mesh = glb.json.meshes[glb.partsOf(extras.id)[0].mesh]
      assert.doesNotThrow(() => assert.ok(volumeOf(mesh, (i) => glb.values(i)) > 0), `${extras.id} of ${scene}`)
      count++
    }
  }
  assert.ok(count > 100)
  t.diagnostic(`${count} solids`)
})
