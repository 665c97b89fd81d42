// Times the geometry systems of the published Pascal Editor 0.8.0, unmodified, with no rendering and no React.
//   node pascal.mjs scene.json [--reps N]
// Ours: the tree of empty meshes that Pascal's React renderers would mount, and the frame loop.
import * as THREE from 'three'
import { core, medians, peakRssMb, reps, scene, time, warmUp } from './common.mjs'

const { useScene, sceneRegistry } = core
const viewerEntry = import.meta.resolve('@pascal-app/viewer')
const systems = {} // in Pascal's frame-priority order
for (const kind of ['ceiling', 'slab', 'door', 'window', 'wall', 'roof']) {
  const module = await import(new URL(`systems/${kind}/${kind}-system.js`, viewerEntry))
  systems[kind] = module[`${kind[0].toUpperCase()}${kind.slice(1)}System`]
}

// Pascal marks edited nodes dirty in an animation-frame callback.
let animationFrame = null
globalThis.requestAnimationFrame = (callback) => {
  animationFrame = callback
  return 1
}
globalThis.cancelAnimationFrame = () => {
  animationFrame = null
}

// Loading is not timed. Subscribing after it gives the same grid without scanning every node for every slab.
useScene.getState().setScene(scene.nodes, scene.rootNodeIds)
core.initSpatialGridSync()
const nodes = () => useScene.getState().nodes
const ofType = (type) => Object.values(nodes()).filter((node) => node.type === type)
const meshOf = (node) => sceneRegistry.nodes.get(node.id)

// Only the merged roof is drawn, as when it is not selected, so its segments are not built one by one.
function mountRoof(id) {
  const group = new THREE.Group().add(Object.assign(new THREE.Mesh(), { name: 'merged-roof' }))
  sceneRegistry.nodes.set(id, group)
  return group
}

function mount(id) {
  const node = nodes()[id]
  if (node.type === 'roof') return mountRoof(id)
  const object = node.type in systems ? new THREE.Mesh() : new THREE.Group()
  const helper = { wall: 'collision-mesh', ceiling: 'ceiling-grid' }[node.type]
  if (helper) object.add(Object.assign(new THREE.Mesh(), { name: helper, visible: false }))
  if (node.position) object.position.fromArray(node.position)
  sceneRegistry.nodes.set(id, object)
  sceneRegistry.byType[node.type].add(id)
  for (const child of node.children ?? []) object.add(mount(child.id ?? child))
  return object
}
useScene.getState().rootNodeIds.forEach(mount)

const roofs = ofType('roof')

function frame() {
  const ms = { total: 0 }
  for (const [kind, System] of Object.entries(systems)) {
    System()
    // The roof system builds one roof in each frame.
    const frames = kind === 'roof' ? roofs.length : 1
    ms.total += ms[kind] = time(() => {
      for (let i = 0; i < frames; i++) globalThis.lastFrameCallback()
    })
  }
  useScene.getState().dirtyNodes.clear() // items and levels: their systems are not run here
  return ms
}

function fullRebuild() {
  for (const id in nodes()) useScene.getState().markDirty(id)
  const ms = frame()
  return { walls_slabs_ceilings: ms.wall + ms.slab + ms.ceiling, ...ms }
}

const walls = ofType('wall')
function edit(updates) {
  const before = walls.map((wall) => meshOf(wall).geometry)
  const store_ms = time(() => {
    useScene.getState().updateNodes(updates)
    animationFrame()
  })
  const geometry_ms = frame().total
  const walls_rebuilt = walls.filter((wall, i) => meshOf(wall).geometry !== before[i]).length
  return { total_ms: store_ms + geometry_ms, geometry_ms, store_ms, walls_rebuilt }
}

/** Moves a wall's end by (5 cm, 5 cm), alone or with every wall that ends there, then puts it back. */
function timeEdits(withLinkedWalls) {
  const samples = Array.from({ length: 36 }, (_, i) => {
    const wall = walls[Math.floor(((i * 0.618034) % 1) * walls.length)]
    const [x, z] = wall.end
    const ends = (withLinkedWalls ? walls.filter((other) => other.parentId === wall.parentId) : [wall]).flatMap(
      (other) =>
        ['start', 'end'].filter((key) => other[key][0] === x && other[key][1] === z).map((key) => [other.id, key]),
    )
    const moveTo = (point) => edit(ends.map(([id, key]) => ({ id, data: { [key]: point } })))
    const sample = moveTo([x + 0.05, z + 0.05])
    moveTo([x, z])
    return sample
  })
  return medians(samples.slice(5)) // the first five are warm-up
}

const first_build_ms = Math.round(time(fullRebuild))
if (first_build_ms < 2000) warmUp(fullRebuild)
const full_rebuild_ms = medians(Array.from({ length: reps }, fullRebuild))

const triangleCount = ({ index, attributes, drawRange }) =>
  Math.min((index ?? attributes.position)?.count ?? 0, drawRange.count) / 3
const counts = {}
const triangles = {}
for (const type in systems) {
  counts[type] = ofType(type).length
  triangles[type] = 0
  for (const node of ofType(type)) {
    const root = meshOf(node)
    if (type === 'door' || type === 'window')
      // the root is a hitbox
      root.traverseVisible((part) => {
        if (part.isMesh && part !== root) triangles[type] += triangleCount(part.geometry)
      })
    else triangles[type] += triangleCount((type === 'roof' ? root.children[0] : root).geometry)
  }
}

let wallVolume = 0
const corners = [0, 1, 2].map(() => new THREE.Vector3())
for (const wall of walls) {
  const { geometry } = meshOf(wall)
  for (let i = 0; i < 3 * triangleCount(geometry); i += 3) {
    const [a, b, c] = corners.map((v, k) =>
      v.fromBufferAttribute(geometry.attributes.position, geometry.index?.getX(i + k) ?? i + k),
    )
    wallVolume += a.dot(b.cross(c)) / 6
  }
}

console.log(
  JSON.stringify(
    {
      engine: '@pascal-app/viewer 0.8.0',
      node: process.version,
      reps,
      counts,
      triangles,
      wall_volume: +wallVolume.toFixed(3),
      first_build_ms,
      full_rebuild_ms,
      endpoint_edit: timeEdits(false),
      corner_edit: timeEdits(true),
      peak_rss_mb: peakRssMb(),
    },
    null,
    1,
  ),
)
