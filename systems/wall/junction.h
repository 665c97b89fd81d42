#ifndef LINTEL_SYSTEMS_WALL_JUNCTION_H_
#define LINTEL_SYSTEMS_WALL_JUNCTION_H_

#include <string_view>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "kernel/schedule/context.h"
#include "systems/wall/components.h"

namespace lintel {

// The shape of one end of a wall, from its right face to its left as seen
// looking along the wall from that end. x is the distance in from the endpoint,
// and y, which only grows, the distance to the left.
using EndCut = absl::InlinedVector<Vec2, 4>;

struct WallEnd {
  Vec2 point() const {
    return is_start ? wall->line.start() : wall->line.end();
  }

  Related<WallAxis> wall;
  bool is_start;
};

// The walls that meet at one place, as one of them sees it: a connected set of
// ends, and the walls that pass through them. Every wall there finds the same
// set, so their cuts tile the junction.
class Junction {
 public:
  // Finds the level's other walls in a box.
  using Search = absl::FunctionRef<RelatedList<WallAxis>(const Box&)>;

  // Each wall looks at all the others, so a larger junction is not joined.
  static constexpr size_t kMaxEnds = 256;

  Junction(const WallEnd& own, double tolerance, Search search);

  bool too_large() const { return too_large_; }
  // Whether the end is joined to nothing.
  bool free() const { return arms_.size() == 1; }

  EndCut Square() const;
  // Each face runs on to where it crosses the next wall's.
  EndCut Mitred() const;
  // Mitred, and stopped at the face of any wall that passes through.
  EndCut Trimmed() const;

 private:
  // A wall leaving the junction. One that passes through has two.
  struct Arm {
    // On its centreline, relative to the hub.
    Vec2 origin;
    Vec2 direction;
    double half_thickness;
    bool passes_through;
    // These order the arms.
    double bearing;
    std::string_view id;
    bool is_own = false;
  };

  void AddArm(const Related<WallAxis>& wall, Vec2 origin, Vec2 direction,
              bool passes_through);
  void AddEnd(const WallEnd& end);
  void AddPassing(const Related<WallAxis>& wall);
  void SortArms();
  const Arm& own() const { return arms_[own_]; }

  Vec2 hub_;
  // Counter-clockwise.
  absl::InlinedVector<Arm, 4> arms_;
  size_t own_ = 0;
  bool too_large_ = false;
};

// The cut's x at `y`.
double DepthAt(const EndCut& cut, double y);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_JUNCTION_H_
