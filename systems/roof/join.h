#ifndef LINTEL_SYSTEMS_ROOF_JOIN_H_
#define LINTEL_SYSTEMS_ROOF_JOIN_H_

#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/csg/polyhedron.h"
#include "kernel/geometry/mesh.h"
#include "systems/roof/layer_parts.h"
#include "systems/roof/segment.h"
#include "systems/roof/skin.h"
#include "systems/roof/taken_space.h"

namespace lintel {

// A segment of the roof that is being built, or of a sibling roof near it.
struct PlacedSegment {
  Box3 Bounds() const { return shape->bounds().Placed(matrix); }

  const SegmentShape* shape;
  // Takes the segment's frame to that of the roof that is being built.
  Matrix matrix;
  // Zero for one of the roof's own segments. A sibling's has kSeniorsFace if
  // that roof is "senior", which means larger in plan or else of lesser id, and
  // kJuniorsFace if not.
  FaceLabel sibling = 0;
  // A multiple of kFirstFinish if the segment has materials of its own.
  FaceLabel finish = 0;
};

// The result of Join.
struct JoinedRoof {
  // The roof's mesh, which may be empty. It is relative to `origin`, so that it
  // is precise as floats.
  Mesh mesh;
  Vec3 origin;
  RoofSkin skin;
  // The same mesh in parts, if some segment of the roof has layers.
  RoofLayers layers;
  // The mesh with its inserts joined to it. It is empty if there are none.
  Mesh sealed;
};

// Returns each segment's solids, moved by `frame`: its envelope, which is all
// that it takes up, and its interior, which is the hollow within. Where a
// segment stands over one at least as large, nothing encloses the space under
// its foot. Its interior then ends at the foot, so that it opens no hole to the
// weather; the envelopes of the other segments have already lost what lay in
// the rest. The segments' inserts have been let in.
std::vector<SegmentSolids> SolidsToJoin(
    absl::Span<const PlacedSegment> segments, const Matrix& frame, Csg& csg);

// Joins the segments into one shell over one attic: the union of their
// envelopes, less the union of their interiors. The mesh is the part of that
// shell which the roof's own segments give and no senior sibling's does. At
// least one segment must be the roof's own. Their walls leave `taken` clear.
JoinedRoof Join(absl::Span<const PlacedSegment> segments,
                const TakenSpace& taken = {});

// Finds a roof's slopes and lines. `roofs` is the surface of the union of the
// roof and its siblings, whose faces have the labels of labels.h. `origin` is
// added to every point.
RoofSkin TraceSkin(const Polyhedron& roofs, const Vec3& origin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_JOIN_H_
