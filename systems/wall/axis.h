#ifndef LINTEL_SYSTEMS_WALL_AXIS_H_
#define LINTEL_SYSTEMS_WALL_AXIS_H_

#include "kernel/geometry/centreline.h"
#include "lintel/v1/elements.pb.h"
#include "systems/wall/components.h"

namespace lintel {

// Returns the line that the wall's `start`, `end` and `bulge` give.
Centreline ReferenceLineOf(const v1::Wall& wall);

// Returns how far that line lies in front of the wall's centreline.
double ReferenceOffsetOf(const v1::Wall& wall);

// Returns the parallel line, or the concentric arc, that is `to_left` of
// `line`. An arc that would reach its own centre shrinks to that point.
Centreline OffsetLine(const Centreline& line, double to_left);

Centreline CentrelineOf(const v1::Wall& wall);

WallAxis AxisOf(const v1::Wall& wall);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_AXIS_H_
