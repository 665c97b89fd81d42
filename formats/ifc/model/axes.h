#ifndef LINTEL_FORMATS_IFC_MODEL_AXES_H_
#define LINTEL_FORMATS_IFC_MODEL_AXES_H_

#include "kernel/geometry/transform.h"

// IFC has Z up, and Lintel Y: IFC's (x, y, z) is Lintel's (x, z, -y).

namespace lintel::ifc {

inline Vec3 ToYUp(const Vec3& v) { return {v.x, v.z, -v.y}; }
inline Vec3 ToZUp(const Vec3& v) { return {v.x, -v.z, v.y}; }

// Returns the matrix that does to points with Y up what `m` does to the same
// points with Z up.
inline Matrix ToYUp(const Matrix& m) {
  return {{ToYUp(m.axes[0]), ToYUp(m.axes[2]), ToYUp(m.axes[1]) * -1},
          ToYUp(m.origin)};
}

// Returns the frame that has the origin of `m`, and only its rotation about Y.
inline Matrix Upright(const Matrix& m) {
  const Vec2 ahead = Normalized(InPlan(m.axes[0]));
  return {{AtHeight(ahead, 0), Vec3{0, 1, 0}, AtHeight(Left(ahead), 0)},
          m.origin};
}

// Returns `m` as seen from `frame`, which must have an inverse.
inline Matrix Within(const Matrix& frame, const Matrix& m) {
  const Matrix turn = Matrix{frame.axes}.Inverse().value_or(Matrix());
  return turn * Matrix{m.axes, m.origin - frame.origin};
}

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_MODEL_AXES_H_
