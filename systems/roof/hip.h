#ifndef LINTEL_SYSTEMS_ROOF_HIP_H_
#define LINTEL_SYSTEMS_ROOF_HIP_H_

#include <optional>
#include <vector>

#include "lintel/v1/roofs.pb.h"
#include "systems/roof/solids.h"

// Builds a hip roof over any outline.

namespace lintel {

// The outlines in plan of a segment that has an `outline`.
struct HipPlan {
  // Returns nothing if the edges are too tangled to resolve.
  static std::optional<HipPlan> Of(const v1::RoofSegment& segment);

  // Returns a box that holds the whole segment, in its own frame.
  Box3 Bounds(const v1::RoofSegment& segment) const;

  // The point of the segment's plan that the shapes below are relative to.
  Vec2 origin;
  // The area within the walls' centrelines.
  double area = 0;
  // The edge of the deck. Eaves that meet are merged.
  std::vector<Shape> eaves;
  // The outlines of the walls' outer faces, and of their inner faces.
  std::vector<Shape> outside;
  std::vector<Shape> inside;
};

// Builds a segment from its plan. Every slope rises from an edge of the eaves.
// The segment's form and trims are ignored, and no openings are cut.
SegmentSolids SolidsOfHip(const v1::RoofSegment& segment, const HipPlan& plan,
                          const Matrix& placement, Csg& csg);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_HIP_H_
