#ifndef LINTEL_KERNEL_GEOMETRY_FACES_H_
#define LINTEL_KERNEL_GEOMETRY_FACES_H_

#include <cstdint>
#include <vector>

#include "kernel/geometry/polygon.h"

namespace lintel {

// A line segment, with a tag that the caller chooses.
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
    // True if the stroke itself runs from `from` to `to`.
    bool along;
    // True if the face lies on both sides of this stretch.
    bool loose;
  };

  // The sides in order round the face. The unbounded face has none.
  std::vector<Side> outline;
  // The sides round each group of strokes that stands free within the face.
  std::vector<std::vector<Side>> islands;
};

// Returns the faces into which `strokes` divide the plane, the unbounded one
// first. Exact arithmetic is used, so strokes may touch and cross in any way.
// One with no length is ignored. Where some overlap, a stretch has a side for
// each, one after another.
std::vector<PlaneFace> FacesOf(absl::Span<const Stroke> strokes);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_FACES_H_
