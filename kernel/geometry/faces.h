#ifndef LINTEL_KERNEL_GEOMETRY_FACES_H_
#define LINTEL_KERNEL_GEOMETRY_FACES_H_

#include <cstdint>
#include <vector>

#include "kernel/geometry/polygon.h"

namespace lintel {

// A line between two points, with a number of the caller's.
struct Stroke {
  Vec2 from;
  Vec2 to;
  uint32_t tag;
};

// One of the areas into which strokes divide the plane.
struct PlaneFace {
  // A stretch of a stroke, with the face to its left.
  struct Side {
    Vec2 from;
    Vec2 to;
    uint32_t tag;
    // Whether the stroke itself runs this way.
    bool along;
    // Whether the face lies on both sides of it.
    bool loose;
  };

  // In order round it. Empty for the face that has no bound.
  std::vector<Side> outline;
  // Round each group of strokes that stands free within it.
  std::vector<std::vector<Side>> islands;
};

// Exact, whatever the strokes. Where some overlap, a stretch has a side for
// each, one after another. The face with no bound comes first.
std::vector<PlaneFace> FacesOf(absl::Span<const Stroke> strokes);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_FACES_H_
