#ifndef LINTEL_SYSTEMS_ROOF_HIP_H_
#define LINTEL_SYSTEMS_ROOF_HIP_H_

#include <optional>
#include <vector>

#include "lintel/v1/roofs.pb.h"
#include "systems/roof/outline.h"
#include "systems/roof/solids.h"
#include "systems/roof/wings.h"

// Builds a roof over any outline. It is hipped, except where the outline's
// edges say otherwise.

namespace lintel {

// The plan of a segment that has an outline.
struct HipPlan {
  // Takes the outline from `walls`, or from the segment if that is null.
  // Returns nothing if the edges are too tangled, or too many, to resolve.
  static std::optional<HipPlan> Of(const v1::RoofSegment& segment,
                                   const OutsideWalls* walls = nullptr);

  // Returns a box that holds the whole segment, in its own frame.
  Box3 Bounds(const v1::RoofSegment& segment) const;

  // The walls' centrelines. The shapes below are relative to its origin.
  RoofOutline outline;
  // The edge of the deck. Eaves that meet are merged.
  std::vector<Shape> eaves;
  // The outlines of the walls' outer faces, and of their inner faces.
  std::vector<Shape> outside;
  std::vector<Shape> inside;
  // The outline's wings. A plain hip needs none.
  std::vector<Wing> wings;
};

// Builds a segment from its plan. The segment's form and trims are ignored, and
// no openings are cut.
SegmentSolids SolidsOfHip(const v1::RoofSegment& segment, const HipPlan& plan,
                          const Matrix& placement, Csg& csg);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_HIP_H_
