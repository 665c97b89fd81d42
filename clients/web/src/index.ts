export { Code, ConnectError } from '@connectrpc/connect'
export type { NodeOptions, RoofOptions, StairOptions } from './authoring.js'
export { Client, type CreateOptions } from './client.js'
export type { Cancellable, ClientOptions, FileOptions } from './connection.js'
export { Edits } from './edits.js'
export type { Edit, EditJson } from './gen/lintel/v1/edit_pb.js'
export { ExportOptions_Profile as Profile, Format, Grouping, Units } from './gen/lintel/v1/format_pb.js'
export type { Mesh } from './mesh.js'
export { type Changes, Mirror, type MirrorNode } from './mirror.js'
export {
  type ApplyOptions,
  type Exported,
  type ExportedObj,
  type ExportOptions,
  RefusedError,
  type Scope,
  Session,
  type SessionOptions,
} from './session.js'
export type { Update, WatchOptions } from './watch.js'
