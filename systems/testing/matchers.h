#ifndef LINTEL_SYSTEMS_TESTING_MATCHERS_H_
#define LINTEL_SYSTEMS_TESTING_MATCHERS_H_

#include <gmock/gmock.h>

#include <ostream>

#include "kernel/geometry/measure.h"

// Matchers for positions and solids. They allow an error of a tenth of a
// millimetre, or a tenth of a litre.

namespace lintel {

inline void PrintTo(const Vec3& v, std::ostream* out) {
  *out << "(" << v.x << ", " << v.y << ", " << v.z << ")";
}

inline void PrintTo(const Measures& mesh, std::ostream* out) {
  *out << "volume " << mesh.volume << " " << mesh.Faults(true);
}

MATCHER_P3(IsAt, x, y, z, "") { return Length(arg - Vec3(x, y, z)) < 1e-4; }

MATCHER_P(IsSolidOf, volume, "") {
  return arg.Faults(true).empty() && std::abs(arg.volume - volume) < 1e-4;
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_TESTING_MATCHERS_H_
