#ifndef LINTEL_SYSTEMS_ROOF_OWN_WALLS_H_
#define LINTEL_SYSTEMS_ROOF_OWN_WALLS_H_

#include "lintel/v1/scene.pb.h"
#include "systems/common/division.h"
#include "systems/opening/mount.h"

// A roof's own gable and knee walls, which are part of its mesh.

namespace lintel {

// Returns the roof's parts, divided into its walls and the rest.
Division DivideRoof(const NodeView& roof);

// Draws the roof's walls, and their openings, where the plan of a level shows
// them.
void DrawRoofWalls(const NodeInPlan& placed, const PlanSheet& sheet);

// The stretch of a segment's wall that an opening takes.
struct RoofOpening {
  // `placement` takes the roof's frame to that of the result.
  static RoofOpening Of(const v1::Node& segment, const RoofCutout& cutout,
                        const Matrix& placement);

  // The ends are on the wall's centreline.
  Vec2 from;
  Vec2 to;
  Interval y;
  double half_thickness;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_OWN_WALLS_H_
