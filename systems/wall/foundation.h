#ifndef LINTEL_SYSTEMS_WALL_FOUNDATION_H_
#define LINTEL_SYSTEMS_WALL_FOUNDATION_H_

#include <vector>

#include "absl/types/span.h"
#include "kernel/schedule/context.h"
#include "lintel/v1/elements.pb.h"
#include "systems/slab/components.h"
#include "systems/wall/components.h"

namespace lintel {

// What a wall stands on.
struct Foundation {
  // The height of the wall's base in its level.
  double base;
  std::vector<WallSpan::Step> steps;
  // True if the wall stands on the slab that its support names.
  bool on_named_slab;
};

// Finds a wall's base and the steps of its bottom. The base is
// `support.offset()` above the slab that `support` names, if that passes
// CoversWall; else the highest that carries half the wall; else the one that
// carries most of it; else the height `ground`. With `support.ground()`, slabs
// are ignored. A wall with a floor on each side stands on the lower one. The
// bottom steps down wherever the support is lower, and never rises above the
// base.
Foundation FindFoundation(const WallAxis& axis, const v1::Support& support,
                          double ground,
                          absl::Span<const Related<SlabFloor>> slabs);

// How high a wall with no height of its own reaches, above its base.
struct WallHead {
  double top;
  // The rectangles that slabs cut from the top, as in WallSpan::notches.
  std::vector<Box> notches;
};

// Along each stretch, a wall reaches the underside of the slab that lies over
// it, or else the next level, which is `next_level` above its base. With a slab
// on each side it reaches the higher. `slabs` are those of that level. Recessed
// and floating ones are ignored, and no wall rises above `next_level`. A gap of
// up to 0.6 m between or beside slabs counts as covered.
WallHead FindHead(const WallAxis& axis, double next_level,
                  absl::Span<const Related<SlabPlan>> slabs);

// True if `shape` covers enough of the wall's centreline, or of a face, to
// carry the wall: 50 mm, or half of a wall shorter than 100 mm.
bool CoversWall(const Shape& shape, const WallAxis& axis);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_FOUNDATION_H_
