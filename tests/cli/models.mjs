// A folder of assets, and a furnished and painted house that uses all of it.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { BRICKS, chair, PLANKS, picture, porthole, sofa, table } from './furniture.mjs'
import { writeGlb } from './glb_writer.mjs'

// The table is modelled in centimetres, lying along Z and off its origin, which its asset corrects.
const ASKEW = { translation: [0, -20, 0], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2], scale: [100, 100, 100] }
const CORRECTION = { offset: [0, 0.2, 0], rotation: [0, -Math.PI / 2, 0], scale: [0.01, 0.01, 0.01] }

const ASSETS = {
  chair: { dimensions: [0.45, 0.9, 0.45] },
  sofa: { dimensions: [2, 0.8, 0.9] },
  table: { dimensions: [1.6, 0.75, 0.9], ...CORRECTION },
  picture: { dimensions: [1, 0.8, 0.04], attachTo: 'wall-side', offset: [0, 0, 0.02] },
  porthole: { dimensions: [1, 1, 0.3], attachTo: 'wall', category: 'window' },
}

/** By path within the folder. */
export const FILES = {
  'items/chair/model.glb': writeGlb(chair()),
  'items/sofa/model.glb': writeGlb(sofa(), 'draco'),
  'items/table/model.glb': writeGlb({ ...ASKEW, children: [table()] }, 'meshopt'),
  'items/picture/model.glb': writeGlb(picture()),
  'items/porthole/model.glb': writeGlb(porthole()),
  'textures/bricks.png': BRICKS,
  // The editor's repository has the image of "library:wood-floorplank1" under this name, as a WebP.
  'material/wood/floor_plank_1/floor_plank-diffuse.png': PLANKS,
}

/** Fills a folder for `--assets`, and returns it. */
export function writeAssets(folder, files = FILES) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

/** A Pascal Editor scene, from nodes that hold their children. An id begins with its node's type. */
export function pascalScene(root, rest) {
  const nodes = {}
  function add({ id, children = [], ...fields }, parentId) {
    const common = { object: 'node', id, type: id.split('_')[0], parentId, visible: true, metadata: {} }
    nodes[id] = { ...common, ...fields, children: children.map((child) => child.id) }
    for (const child of children) add(child, id)
  }
  add(root, null)
  return { nodes, rootNodeIds: [root.id], ...rest }
}

function item(id, model, position, yaw = 0, rest = {}) {
  const asset = { id: model, name: model, category: 'furniture', thumbnail: '', src: `/items/${model}/model.glb` }
  return { id: `item_${id}`, position, rotation: [0, yaw, 0], asset: { ...asset, ...ASSETS[model] }, ...rest }
}

const wall = (id, start, end, children, rest) => ({
  id: `wall_${id}`,
  start,
  end,
  thickness: 0.2,
  frontSide: 'interior',
  backSide: 'exterior',
  faceBands: { enabled: true, count: 2, lowerHeight: 0.9 },
  skirting: { enabled: true, sides: 'interior', height: 0.12, proud: 0.02 },
  crown: { enabled: true, sides: 'interior', height: 0.12, proud: 0.055 },
  chairRail: { enabled: true, sides: 'interior', height: 0.055, proud: 0.026, offsetY: 0.9 },
  slots: { interior: 'library:preset-cream', lowerInterior: 'library:preset-sage', exterior: 'scene:mat_brick' },
  children,
  ...rest,
})

const door = (id, x) => ({ id: `door_${id}`, position: [x, 1.05, 0], width: 0.9, height: 2.1 })
const casement = (id, x) => ({
  id: `window_${id}`,
  position: [x, 1.4, 0],
  width: 1.2,
  height: 1.3,
  windowType: 'casement',
})
const rectangle = (left, right) => [
  [left, 0],
  [right, 0],
  [right, 5],
  [left, 5],
]

/** A Pascal Editor scene of 8 by 5 m, with no roof: a living room and a dining room, under an empty level. */
export function furnishedHouse() {
  const walls = [
    wall(
      'north',
      [0, 0],
      [8, 0],
      [item('picture', 'picture', [2, 1.3, 0], 0, { side: 'front' }), casement('north', 6)],
    ),
    wall('east', [8, 0], [8, 5], [item('porthole', 'porthole', [2.5, 1.2, 0])]),
    wall('south', [8, 5], [0, 5], [casement('south', 2), door('front', 6)]),
    wall('west', [0, 5], [0, 0], [casement('west', 2.5)]),
    wall('partition', [4, 0], [4, 5], [door('inner', 3.8)], {
      thickness: 0.1,
      backSide: 'interior',
      faceBands: { enabled: false },
      slots: { interior: 'scene:mat_ochre' },
    }),
  ]
  const furniture = [
    item('sofa', 'sofa', [2, 0, 0.65]),
    item('table', 'table', [6, 0, 2.2]),
    item('chair1', 'chair', [5.6, 0, 1.45]),
    item('chair2', 'chair', [6.4, 0, 1.45]),
    item('chair3', 'chair', [5.6, 0, 2.95], Math.PI),
    item('chair4', 'chair', [6.4, 0, 2.95], Math.PI, { slots: { seat: 'scene:mat_ochre' } }),
  ]
  const surfaces = [
    {
      id: 'slab_floor',
      polygon: rectangle(0, 8),
      elevation: 0.05,
      thickness: 0.05,
      slots: { surface: 'library:wood-floorplank1' },
    },
    { id: 'zone_living', name: 'Living room', polygon: rectangle(0, 4), color: '#3b82f6' },
    { id: 'zone_dining', name: 'Dining room', polygon: rectangle(4, 8), color: '#f59e0b' },
  ]
  const levels = [
    { id: 'level_ground', level: 0, height: 2.7, children: [...walls, ...furniture, ...surfaces] },
    { id: 'level_loft', level: 1, height: 2.5 },
  ]
  const materials = {
    mat_brick: {
      id: 'mat_brick',
      name: 'Brick',
      material: { texture: { url: '/textures/bricks.png', repeat: [2, 3] } },
    },
    mat_ochre: { id: 'mat_ochre', name: 'Ochre', material: { properties: { color: '#d9a441', roughness: 0.9 } } },
  }
  return pascalScene({ id: 'building_house', children: levels }, { materials })
}
