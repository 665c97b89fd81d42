#ifndef LINTEL_SYSTEMS_ROOF_TRACE_H_
#define LINTEL_SYSTEMS_ROOF_TRACE_H_

#include "kernel/geometry/csg/polyhedron.h"
#include "systems/roof/skin.h"

namespace lintel {

// Finds a roof's slopes and lines. `roofs` is the surface of the union of the
// roof and its siblings, whose faces have the labels of labels.h. `origin` is
// added to every point.
RoofSkin TraceSkin(const Polyhedron& roofs, const Vec3& origin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_TRACE_H_
