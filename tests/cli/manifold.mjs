// manifold-3d, as a judge of meshes that are given as the corners of their triangles.
const wasm = await (await import(`${process.env.LINTEL_NODE_MODULES}/manifold-3d/manifold.js`)).default()
wasm.setup()

/** Welds only corners whose floats are equal. */
export function weld(corners) {
  const welded = new Map()
  const triangles = corners.map((corner) => {
    const key = corner.join()
    if (!welded.has(key)) welded.set(key, welded.size)
    return welded.get(key)
  })
  return { points: [...welded.keys()].flatMap((key) => key.split(',')), triangles }
}

/** Returns the volume of each connected surface. Throws unless the mesh is a manifold. */
export function solidsOf(corners) {
  const { points, triangles } = weld(corners)
  const mesh = new wasm.Mesh({
    numProp: 3,
    vertProperties: Float32Array.from(points),
    triVerts: Uint32Array.from(triangles),
  })
  const whole = new wasm.Manifold(mesh)
  const pieces = whole.decompose()
  const volumes = pieces.map((piece) => piece.volume())
  for (const each of [whole, ...pieces]) each.delete()
  return volumes
}
