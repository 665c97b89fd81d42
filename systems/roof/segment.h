#ifndef LINTEL_SYSTEMS_ROOF_SEGMENT_H_
#define LINTEL_SYSTEMS_ROOF_SEGMENT_H_

#include <memory>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/weak_cache.h"
#include "lintel/v1/roofs.pb.h"
#include "systems/common/layers.h"
#include "systems/opening/mount.h"
#include "systems/roof/hip.h"
#include "systems/roof/insert.h"
#include "systems/roof/solids.h"

namespace lintel {

// The shape of one roof segment, in its own frame. Immutable.
class SegmentShape {
 public:
  // Returns null if the segment's outline is too tangled to resolve. `cutouts`
  // are ignored for a cone, and for a segment that has an outline. `walls` must
  // be given if the segment follows walls, and be null if not.
  static std::shared_ptr<const SegmentShape> Of(
      const v1::RoofSegment& segment, std::vector<RoofCutout> cutouts,
      const OutsideWalls* walls = nullptr);

  // Returns a hash of the segment, its cutouts and its outline. Shapes with
  // equal digests are equal.
  const Digest& digest() const { return digest_; }
  // Returns a box that holds the segment's deck, shingles and walls. It is
  // empty if the outline has no area.
  const Box3& bounds() const { return bounds_; }
  // Returns the area in plan within the centrelines of the segment's walls.
  double area() const { return area_; }
  // Returns the resolved outline, or null if the segment is built from a form.
  const RoofOutline* outline() const { return hip_ ? &hip_->outline : nullptr; }
  const Layers& layers() const { return segment_.layers(); }

  SegmentSolids Build(const Matrix& placement, Csg& csg) const;

  // Returns a copy that has these inserts, whose digest and bounds take them
  // in. Build leaves them out: LetInInserts builds them.
  std::shared_ptr<const SegmentShape> With(
      std::vector<RoofInsert> inserts) const;
  absl::Span<const RoofInsert> inserts() const { return inserts_; }

 private:
  std::vector<RoofInsert> inserts_;
  v1::RoofSegment segment_;
  std::vector<RoofCutout> cutouts_;
  // The plan of a segment that has an outline, and otherwise absent.
  std::optional<HipPlan> hip_;
  Digest digest_;
  Box3 bounds_;
  double area_ = 0;
};

// Builds a segment that has no `outline`, with its trims and openings cut.
SegmentSolids SolidsOfForm(const v1::RoofSegment& segment,
                           absl::Span<const RoofCutout> cutouts,
                           const Matrix& placement, Csg& csg);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_SEGMENT_H_
