#ifndef LINTEL_SYSTEMS_WALL_MEETING_H_
#define LINTEL_SYSTEMS_WALL_MEETING_H_

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "kernel/schedule/context.h"
#include "systems/wall/components.h"

namespace lintel {

// The start or the end of a wall.
struct WallEnd {
  // Returns the end of the wall's reference line.
  Vec2 point() const { return wall->ReferenceEnd(is_start); }
  Vec2 centre() const {
    return is_start ? wall->line.start() : wall->line.end();
  }
  // Returns the unit direction in which the wall leaves this end.
  Vec2 inward() const;

  friend bool operator==(const WallEnd& a, const WallEnd& b) {
    return a.wall.id == b.wall.id && a.is_start == b.is_start;
  }

  Related<WallAxis> wall;
  bool is_start;
};

// Finds the level's other walls in a box.
using WallSearch = absl::FunctionRef<RelatedList<WallAxis>(const Box&)>;

// The walls that meet at one place. Every wall there finds the same ones.
//
// Ends meet if a chain of steps within the tolerance links them. So does a free
// end that runs past such a corner by less than half the thickness of a wall
// there, up to 150 mm, and so do the ends on either side of a sliver: a lone
// wall of at most 50 mm, which is itself left out.
struct Meeting {
  // The most ends that are joined at one place. Each wall looks at all the
  // others, so a larger meeting is left unjoined.
  static constexpr size_t kMaxEnds = 256;

  static Meeting At(const WallEnd& own, double tolerance, WallSearch search);

  // The ends that meet. The end given to At is among them.
  absl::InlinedVector<WallEnd, 4> ends;
  // The walls that pass through, and have no end here.
  absl::InlinedVector<Related<WallAxis>, 2> passing;
  // The point where the reference lines meet, in the level's plan.
  Vec2 hub;
  // True if over kMaxEnds ends meet, or if the given end's wall is a sliver. In
  // either case `ends` holds only the given end.
  bool too_large = false;
  bool own_is_sliver = false;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_MEETING_H_
