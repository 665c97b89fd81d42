#ifndef LINTEL_FORMATS_IFC_KINDS_FIGURES_H_
#define LINTEL_FORMATS_IFC_KINDS_FIGURES_H_

#include <cmath>
#include <vector>

#include "absl/functional/function_ref.h"
#include "formats/ifc/shapes/faceted.h"

// Measures and compares the surfaces of elements. Y is up.

namespace lintel::ifc {

// Coordinates that are nearer than this, in metres, are the same.
inline constexpr double kSame = 1e-4;

// Rounds to a hundredth of a millimetre, which takes away the noise of
// booleans.
inline double Tidy(double metres) {
  return std::round(metres * 1e5) / 1e5 + 0.0;
}

inline Ring Tidy(Ring ring) {
  for (Vec2& point : ring) point = {Tidy(point.x), Tidy(point.y)};
  return ring;
}

// Returns a triangle's normal, times its area.
inline Vec3 AreaOf(const std::array<Vec3, 3>& corners) {
  return Cross(corners[1] - corners[0], corners[2] - corners[0]) * 0.5;
}

inline bool LooksUp(const std::array<Vec3, 3>& corners) {
  return AreaOf(corners).y > 1e-12;
}

double VolumeOf(const Faceted& solid);

// True if two surfaces have the same bounds and centroid within `slack` metres,
// and the same volume within the share `tolerance`. Sheets must have the same
// area instead. Only what lies `along` X counts, and the bounds along X count
// only if that is everything.
bool AreAlike(const Faceted& a, const Faceted& b, double tolerance,
              double slack, Interval along = {-Box::kFar, Box::kFar});

// Returns the pieces of the plan of the triangles that `wanted` accepts, which
// must face up.
std::vector<Shape> PlanOf(
    const Faceted& surface,
    absl::FunctionRef<bool(const std::array<Vec3, 3>&)> wanted);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_KINDS_FIGURES_H_
