#ifndef LINTEL_SYSTEMS_ROOF_JOIN_H_
#define LINTEL_SYSTEMS_ROOF_JOIN_H_

#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/mesh.h"
#include "systems/roof/segment.h"
#include "systems/roof/skin.h"

namespace lintel {

// A segment of a roof, or of a sibling that is near it.
struct PlacedSegment {
  Box3 Bounds() const { return shape->bounds().Placed(matrix); }

  const SegmentShape* shape;
  // Takes the segment's frame to that roof's.
  Matrix matrix;
  // Zero for the roof's own; otherwise kSeniorsFace or kJuniorsFace.
  FaceLabel sibling = 0;
};

struct JoinedRoof {
  // Relative to `origin`, so that it is precise as floats. It may be empty.
  Mesh mesh;
  Vec3 origin;
  RoofSkin skin;
};

// Returns each segment's solids, moved by `frame`. Where a segment stands over
// one at least as large, nothing encloses the space under its foot. Its
// interior then ends at the foot, so that it opens no hole to the weather; the
// envelopes of the other segments have already lost what lay in the rest.
std::vector<SegmentSolids> SolidsToJoin(
    absl::Span<const PlacedSegment> segments, const Matrix& frame, Csg& csg);

// Makes one skin over one attic: the union of the segments' envelopes, less the
// union of their interiors. The mesh is the share of that which the roof's own
// segments give and no senior's does. At least one segment must be its own.
JoinedRoof Join(absl::Span<const PlacedSegment> segments);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_JOIN_H_
