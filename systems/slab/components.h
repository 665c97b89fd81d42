#ifndef LINTEL_SYSTEMS_SLAB_COMPONENTS_H_
#define LINTEL_SYSTEMS_SLAB_COMPONENTS_H_

#include <string_view>

#include "kernel/geometry/polygon.h"

namespace lintel {

// Elevations this close are the same, and a point this close to a slab's edge
// is on the slab.
inline constexpr double kSlabTolerance = 1e-4;

// A slab as authored, with its outline counter-clockwise.
struct SlabPlan {
  static constexpr std::string_view kName = "_SlabPlan";

  Box Bounds() const { return BoundsOf(shape.outline).Grown(kSlabTolerance); }
  double underside() const { return elevation - thickness; }
  // Such a slab keeps its outline, and is no other slab's neighbour.
  bool floating() const { return !recessed && underside() > 0.01; }

  friend bool operator==(const SlabPlan&, const SlabPlan&) = default;

  Shape shape;
  double elevation;
  double thickness;
  bool recessed;
  double rim_elevation;
};

// What things stand on: the slab's top, with its outline drawn out under walls.
struct SlabFloor {
  static constexpr std::string_view kName = "_SlabFloor";

  Box Bounds() const { return BoundsOf(shape.outline).Grown(kSlabTolerance); }

  friend bool operator==(const SlabFloor&, const SlabFloor&) = default;

  Shape shape;
  double elevation;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SLAB_COMPONENTS_H_
