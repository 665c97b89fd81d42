#ifndef LINTEL_KERNEL_GEOMETRY_CUT_PRISM_H_
#define LINTEL_KERNEL_GEOMETRY_CUT_PRISM_H_

#include <string_view>

#include "absl/types/span.h"
#include "kernel/geometry/mesh_builder.h"
#include "kernel/geometry/polygon.h"

namespace lintel {

// A corner of a footprint that lies along a straight or curved axis.
struct FootprintCorner {
  friend bool operator==(const FootprintCorner&,
                         const FootprintCorner&) = default;

  // The corner as if the axis were straight: x is the distance along the axis,
  // and y the distance to its left.
  Vec2 straightened;
  // The corner's true position in plan. Edges are straight both in plan and
  // when straightened.
  Vec2 plan;
  // The material slot of the face that stands on the edge to the next corner.
  // An edge that is square to the axis takes AddCutPrism's `cut_slot` instead.
  std::string_view slot;
};

// Adds the closed solid that is `footprint` seen from above and `profile` seen
// from the side: a wall with its mitres, steps and openings, cut in 2D alone.
//
// The footprint is simple and counter-clockwise. The profile's x is the
// distance along the axis, and its y the height; it should reach past the
// footprint's ends. `cut_slot` paints the faces that the profile makes, and the
// footprint's square ends.
//
// Returns false, and adds nothing, if the profile's edges are too tangled for
// Resolve (region.h).
bool AddCutPrism(absl::Span<const FootprintCorner> footprint, Shape profile,
                 std::string_view cut_slot, MeshBuilder& mesh);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_CUT_PRISM_H_
