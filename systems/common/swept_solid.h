#ifndef LINTEL_SYSTEMS_COMMON_SWEPT_SOLID_H_
#define LINTEL_SYSTEMS_COMMON_SWEPT_SOLID_H_

#include <optional>
#include <vector>

#include "kernel/geometry/centreline.h"
#include "kernel/geometry/polygon.h"
#include "kernel/geometry/surface_cell.h"
#include "kernel/geometry/transform.h"
#include "systems/common/node_view.h"

namespace lintel {

// A solid as other building programs edit it: an area that is extruded.
struct SweptSolid {
  // The direction in which a solid's layers follow one another.
  enum class Layering { kNone, kBackToFront, kTopDown };

  // True if the node's structure has the volume of this solid, which must have
  // no cuts. A kind with ornaments can tell by this whether a node has any.
  bool HasVolumeOf(const NodeView& node) const;

  // A rigid transform, from the frame of the area to that of the node.
  Matrix frame;
  // The pieces of the area, in the XZ plane, and how far they reach along Y.
  std::vector<Shape> area;
  Interval y;
  // The planes above which the solid is cut away.
  std::vector<HeightPlane> cuts;
  // The rest holds even for a node that turns out to be no such solid.

  // A wall's reference line, in the node's plan.
  std::optional<Centreline> axis;
  // The ends of a beam's or a column's axis, in the node's frame, or none.
  std::vector<Vec3> spine;
  Layering layering = Layering::kNone;
  // The thickness of all the layers, or of a wall or slab that has none.
  double thickness = 0;
  // How far a wall's back lies behind its axis.
  double back = 0;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_SWEPT_SOLID_H_
