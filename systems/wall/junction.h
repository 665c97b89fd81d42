#ifndef LINTEL_SYSTEMS_WALL_JUNCTION_H_
#define LINTEL_SYSTEMS_WALL_JUNCTION_H_

#include "absl/container/inlined_vector.h"
#include "systems/wall/end_cut.h"
#include "systems/wall/meeting.h"

namespace lintel {

// Cuts the end of one wall to fit the others at a Meeting. The cuts of all the
// walls there fill the junction without gap or overlap, except where Mitred
// leaves a corner square. Where any of them has layers or is given by a face,
// they are cut as fitting.h describes instead.
class Junction {
 public:
  Junction(const WallEnd& own, double tolerance, WallSearch search);

  // True if over Meeting::kMaxEnds ends meet. The end is then joined to
  // nothing.
  bool too_large() const { return too_large_; }
  // True if the end is joined to nothing.
  bool free() const { return arms_.size() == 1 && !in_sliver_; }

  EndCut Square() const;
  // Returns the cut in which each face runs on to where it crosses the next
  // wall's. A face stops square at the endpoint instead if the two are
  // parallel, or if the crossing is further away than five times the thicker
  // wall's thickness.
  EndCut Mitred() const;
  // Returns the mitred cut, stopped at the face of any wall that passes
  // through.
  EndCut Trimmed() const;

 private:
  void AddArm(WallArm arm);
  void AddPassing(const Related<WallAxis>& wall);
  void SortArms();
  const WallArm& own() const { return arms_[own_]; }

  Vec2 hub_;
  // The arms in counter-clockwise order.
  absl::InlinedVector<WallArm, 4> arms_;
  size_t own_ = 0;
  bool too_large_ = false;
  bool in_sliver_ = false;
  // True if all the walls are plain().
  bool plain_ = true;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_JUNCTION_H_
