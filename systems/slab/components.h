#ifndef LINTEL_SYSTEMS_SLAB_COMPONENTS_H_
#define LINTEL_SYSTEMS_SLAB_COMPONENTS_H_

#include <string_view>

#include "kernel/geometry/polygon.h"

namespace lintel {

// Elevations this close, in metres, are the same, and a point this close to a
// slab's edge is on the slab.
inline constexpr double kSlabTolerance = 1e-4;

// Lengths that differ by less than this, in metres, differ only by rounding,
// even far from the origin. Thresholds are widened by it: plans hit round
// thresholds exactly, and the outcome must not flip when a plan is turned.
inline constexpr double kRounding = 1e-8;

// A slab as authored, with its outline counter-clockwise.
struct SlabPlan {
  static constexpr std::string_view kName = "_SlabPlan";

  Box Bounds() const { return BoundsOf(shape.outline).Grown(kSlabTolerance); }
  double underside() const { return elevation - thickness; }
  // True if the underside is over 10 mm above the level. Such a slab keeps its
  // authored outline, and does not move the edges of other slabs.
  bool floating() const { return !recessed && underside() > 0.01; }

  friend bool operator==(const SlabPlan&, const SlabPlan&) = default;

  Shape shape;
  double elevation;
  double thickness;
  bool recessed;
  double rim_elevation;
  bool keeps_outline = false;
};

// The shape of a slab's top face, and its elevation in the level.
struct SlabTop {
  Box Bounds() const { return BoundsOf(shape.outline).Grown(kSlabTolerance); }

  friend bool operator==(const SlabTop&, const SlabTop&) = default;

  Shape shape;
  double elevation;
};

// A slab's top with its edges moved to meet under walls (see outline.h), and
// with only its authored holes.
struct SlabOutline : SlabTop {
  static constexpr std::string_view kName = "_SlabOutline";

  const SlabTop& Shown() const { return *this; }
};

// A SlabOutline with the stairwells cut too. This is what is built, and what
// things stand on.
struct SlabFloor : SlabTop {
  static constexpr std::string_view kName = "_SlabFloor";

  const SlabTop& Shown() const { return *this; }
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SLAB_COMPONENTS_H_
