#ifndef LINTEL_FORMATS_IFC_SHAPES_SURFACES_H_
#define LINTEL_FORMATS_IFC_SHAPES_SURFACES_H_

#include <functional>
#include <optional>

#include "formats/ifc/shapes/geometry_reader.h"

namespace lintel::ifc {

// A curved surface, as a function of two parameters.
struct CurvedSurface {
  // Returns the parameters of the surface's point that is nearest to `point`.
  Vec2 Nearest(const Vec3& point) const;
  // Returns the same, but in the turn of a closed surface that `start` is in.
  // A parameter that does not matter there, as at a pole, stays as it was.
  Vec2 Follow(const Vec3& point, Vec2 start) const;

  std::function<Vec3(Vec2)> at;
  // The parameters that cover the surface. Along an axis that has no ends, they
  // cover any part of it.
  Box domain;
  // The period of each parameter, or 0 if the surface does not close that way.
  Vec2 period;
  // True if the surface ends with its domain, except where it closes.
  bool bounded = false;
};

// Returns nothing for a plane, and after a fault.
std::optional<CurvedSurface> ReadCurvedSurface(GeometryReader& reader,
                                               Ref surface);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_SURFACES_H_
