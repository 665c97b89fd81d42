import type { MirrorNode } from '../../src/index.js'
import type { Model } from '../model/model.js'

/** In metres. */
const EXPLODED_GAP = 3.5

export type Layout = (node: MirrorNode) => { hidden?: boolean; lift?: number } | undefined

/** Returns which nodes the user's present choices hide or raise. What lies over a floor is hidden while one draws on it. */
export function layoutOf(model: Model): Layout {
  const [plan, roofs, zones] = [model.shows.plan.value, model.shows.roofs.value, model.shows.zones.value]
  const [level, camera] = [model.level.value, model.camera.value]
  const [isAlone, isDrawing] = [model.isLevelAlone.value, model.isDrawing.value]
  const gap = model.layout.value === 'Exploded' && !plan ? EXPLODED_GAP : 0
  const rankOf = (node: MirrorNode): number => Math.max(model.stackOf(node).indexOf(node), 0)
  const isAbove = (node: MirrorNode): boolean => !!level && node.parent === level.parent && rankOf(node) > rankOf(level)
  return (node) => {
    switch (node.kind) {
      case 'level':
        return { hidden: isAlone ? node !== level : isDrawing && isAbove(node), lift: gap * rankOf(node) }
      case 'roof':
        return { hidden: !roofs || plan || isDrawing, lift: gap }
      case 'ceiling':
        return { hidden: plan }
      case 'zone':
        return { hidden: !zones }
      case 'camera':
        return { hidden: node === camera }
      default:
        return undefined
    }
  }
}
