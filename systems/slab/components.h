#ifndef LINTEL_SYSTEMS_SLAB_COMPONENTS_H_
#define LINTEL_SYSTEMS_SLAB_COMPONENTS_H_

#include <string_view>

#include "kernel/geometry/polygon.h"

namespace lintel {

// Elevations this close are the same, and a point this close to a slab's edge
// is on the slab.
inline constexpr double kSlabTolerance = 1e-4;

// Lengths that differ by less differ only by rounding, even far from the
// origin. Plans hit round thresholds exactly, and must not flip when they are
// turned.
inline constexpr double kRounding = 1e-8;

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

// A slab's top.
struct SlabTop {
  Box Bounds() const { return BoundsOf(shape.outline).Grown(kSlabTolerance); }

  friend bool operator==(const SlabTop&, const SlabTop&) = default;

  Shape shape;
  double elevation;
};

// With its outline drawn out under walls, and its authored holes.
struct SlabOutline : SlabTop {
  static constexpr std::string_view kName = "_SlabOutline";

  const SlabTop& Shown() const { return *this; }
};

// With the holes that stairs make too: what is built, and what things stand on.
struct SlabFloor : SlabTop {
  static constexpr std::string_view kName = "_SlabFloor";

  const SlabTop& Shown() const { return *this; }
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SLAB_COMPONENTS_H_
