import { Matrix4, Quaternion, Vector3 } from 'three'
import type { Transform } from '../gen/lintel/v1/geometry_pb.js'
import type { MirrorNode } from '../mirror.js'

export class Pose {
  readonly position = new Vector3()
  readonly rotation = new Quaternion()
  readonly scale = new Vector3(1, 1, 1)

  static of({ position, rotation, scale }: MirrorNode): Pose {
    const pose = new Pose()
    pose.position.fromArray(position)
    pose.rotation.fromArray(rotation as number[]).normalize()
    pose.scale.fromArray(scale)
    return pose
  }

  /** Moves this pose towards `target`: not at all for a `share` of 0, and all the way for 1. */
  approach(target: Pose, share: number): void {
    this.position.lerp(target.position, share)
    this.rotation.slerp(target.rotation, share)
    this.scale.lerp(target.scale, share)
  }

  toMatrix(out: Matrix4): Matrix4 {
    return out.compose(this.position, this.rotation, this.scale)
  }
}

export function matrixOf(transform?: Transform): Matrix4 {
  const pose = new Pose()
  const { position, rotation, scale } = transform ?? {}
  if (position) pose.position.copy(position)
  if (rotation) pose.rotation.copy(rotation)
  if (scale) pose.scale.copy(scale)
  return pose.toMatrix(new Matrix4())
}
