// The Pascal Editor's own schemas. Its package is made for bundlers: its imports name no suffix.
import { registerHooks } from 'node:module'

const hooks = registerHooks({
  resolve(specifier, context, next) {
    if (!specifier.startsWith('.') || !context.parentURL.includes('/@pascal-app/')) return next(specifier, context)
    try {
      return next(`${specifier}.js`, context)
    } catch {
      return next(`${specifier}/index.js`, context)
    }
  },
})
const schemas = await import(`${process.env.LINTEL_NODE_MODULES}/@pascal-app/core/dist/schema/index.js`)
hooks.deregister()

const SCHEMAS = {
  wall: schemas.WallNode,
  slab: schemas.SlabNode,
  door: schemas.DoorNode,
  window: schemas.WindowNode,
  item: schemas.ItemNode,
}

export const hasSchema = ({ type }) => type in SCHEMAS

/** What the editor would refuse in a node. */
export const faultsOf = (node) =>
  (SCHEMAS[node.type].safeParse(node).error?.issues ?? []).map(
    ({ path, message }) => `${node.id}.${path.join('.')}: ${message}`,
  )
