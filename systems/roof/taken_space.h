#ifndef LINTEL_SYSTEMS_ROOF_TAKEN_SPACE_H_
#define LINTEL_SYSTEMS_ROOF_TAKEN_SPACE_H_

#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/weak_cache.h"
#include "systems/common/occupancy.h"
#include "systems/roof/solids.h"

namespace lintel {

// The space in which walls take the place of a roof's own walls.
struct TakenSpace {
  // Returns a hash of this space and of `roof`, which is itself if the space is
  // empty.
  Digest DigestWith(const Digest& roof) const;

  // Takes the space from the walls of the segments, and not from their decks.
  // `frame` takes the roof's frame to that of the solids.
  void RemoveFrom(absl::Span<SegmentSolids> segments, const Matrix& frame,
                  Csg& csg) const;

  std::vector<Block> blocks;
  // Takes the frame of the blocks to the roof's.
  Matrix to_roof;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_TAKEN_SPACE_H_
