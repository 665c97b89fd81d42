// Joins roof segments with manifold-3d (WASM, one thread): the union of their envelopes, less that of their interiors.
//   segments scene.json > segments.json; node manifold-roofs.mjs segments.json [--reps N]
// Each segment's two solids come ready-made from Lintel, and the output has no normals, UVs or slots.
import Module from 'manifold-3d'
import { medians, reps, scene, time, warmUp } from './common.mjs'

const wasm = await Module()
wasm.setup()
const { Manifold, Mesh } = wasm

const toMesh = ({ points, triangles }) =>
  new Mesh({ numProp: 3, vertProperties: Float32Array.from(points), triVerts: Uint32Array.from(triangles) })
const roofs = scene.roofs.map((roof) => [roof.envelopes.map(toMesh), roof.interiors.map(toMesh)])

function join(roof, totals) {
  const operands = roof.map((meshes) => meshes.map((mesh) => new Manifold(mesh)))
  const unions = operands.map((solids) => Manifold.union(solids))
  const joined = Manifold.difference(unions)
  const mesh = joined.getMesh() // forces the lazy booleans
  if (totals) {
    totals.triangles += mesh.numTri
    totals.volume += joined.volume()
  }
  for (const solid of [...operands.flat(), ...unions, joined]) solid.delete()
}

function joinAll(totals) {
  for (const roof of roofs) join(roof, totals)
}

const totals = { triangles: 0, volume: 0 }
joinAll(totals)
warmUp(joinAll)
console.log(JSON.stringify({ ...totals, ...medians(Array.from({ length: reps }, () => ({ ms: time(joinAll) }))) }))
