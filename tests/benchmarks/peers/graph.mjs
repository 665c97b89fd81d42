// The Pascal scene that a generator writes, and the fields of its usual doors and windows.

/** By id. */
export const nodes = {}
let serial = 0

/** Makes a node, as the last child of `parent` if there is one, and returns it. */
export function add(type, parent, fields) {
  const prefix = { 'roof-segment': 'rseg', 'stair-segment': 'sseg' }[type] ?? type
  const id = `${prefix}_${String(serial++).padStart(6, '0')}`
  parent?.children.push(id)
  nodes[id] = { object: 'node', id, type, parentId: parent?.id ?? null, visible: true, metadata: {}, ...fields }
  return nodes[id]
}

// 0.8.0 fills in no defaults on load, so every field its builders read is written out.
const OPENING = {
  rotation: [0, 0, 0],
  openingShape: 'rectangle',
  frameThickness: 0.05,
  frameDepth: 0.07,
  operationState: 0,
}
const panel = (heightRatio) => ({
  type: 'panel',
  heightRatio,
  columnRatios: [1],
  dividerThickness: 0.03,
  panelDepth: 0.01,
  panelInset: 0.04,
})
export const DOOR = {
  ...OPENING,
  openingKind: 'door',
  doorType: 'hinged',
  leafCount: 1,
  height: 2.1,
  threshold: true,
  thresholdHeight: 0.02,
  hingesSide: 'left',
  swingDirection: 'inward',
  swingAngle: 0,
  segments: [panel(0.4), panel(0.6)],
  handle: true,
  handleHeight: 1.05,
  handleSide: 'right',
  contentPadding: [0.04, 0.04],
  doorCloser: false,
  panicBar: false,
  panicBarHeight: 1,
}
export const WINDOW = {
  ...OPENING,
  openingKind: 'window',
  windowType: 'fixed',
  height: 1.3,
  columnRatios: [1],
  rowRatios: [1],
  columnDividerThickness: 0.03,
  rowDividerThickness: 0.03,
  sill: true,
  sillDepth: 0.08,
  sillThickness: 0.03,
}
