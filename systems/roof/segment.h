#ifndef LINTEL_SYSTEMS_ROOF_SEGMENT_H_
#define LINTEL_SYSTEMS_ROOF_SEGMENT_H_

#include <string_view>
#include <vector>

#include "kernel/geometry/csg.h"
#include "lintel/v1/roofs.pb.h"
#include "systems/opening/mount.h"

namespace lintel {

// All that a roof needs of one segment.
struct RoofPiece {
  static constexpr std::string_view kName = "_RoofPiece";

  // In the segment's own plan.
  Box Extent() const;
  // Of its footprint. The larger of two segments cuts the smaller.
  double Area() const;

  // Walls, deck and shingles, with openings and trims cut: in the segment's
  // frame.
  Solid Body() const;
  // The space within its walls and under its deck, reaching well below its
  // foot.
  Solid Interior() const;

  friend bool operator==(const RoofPiece& a, const RoofPiece& b) {
    return a.transform == b.transform && a.cutouts == b.cutouts &&
           a.shape.SerializeAsString() == b.shape.SerializeAsString();
  }

  v1::RoofSegment shape;
  Transform transform;
  std::vector<RoofCutout> cutouts;
};

// The same two, for a segment with an `outline`.
Solid PolygonBody(const v1::RoofSegment& segment);
Solid PolygonInterior(const v1::RoofSegment& segment);

inline constexpr double kInteriorDepth = 5;
// The most that a corner of such a roof stands out, in overhangs.
inline constexpr double kLongestMitre = 4;

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_SEGMENT_H_
