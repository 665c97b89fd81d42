#ifndef LINTEL_KERNEL_GEOMETRY_SURFACE_CELL_H_
#define LINTEL_KERNEL_GEOMETRY_SURFACE_CELL_H_

#include "kernel/geometry/polygon.h"

namespace lintel {

// A height that changes evenly over a plan.
struct HeightPlane {
  double At(Vec2 point) const { return height + Dot(slope, point); }

  friend bool operator==(const HeightPlane&, const HeightPlane&) = default;

  Vec2 slope;
  double height;
};

// One flat piece of a surface that has a single height at each point in plan.
struct SurfaceCell {
  // True if the cell is on average under 0.2 mm wide, and so comes of rounding.
  bool IsSliver() const {
    return ring.size() < 3 || SignedArea(ring) <= 1e-4 * Perimeter(ring);
  }

  friend bool operator==(const SurfaceCell&, const SurfaceCell&) = default;

  // The cell's outline in plan, which is convex and counter-clockwise.
  Ring ring;
  HeightPlane plane;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_SURFACE_CELL_H_
