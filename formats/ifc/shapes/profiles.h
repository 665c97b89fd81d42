#ifndef LINTEL_FORMATS_IFC_SHAPES_PROFILES_H_
#define LINTEL_FORMATS_IFC_SHAPES_PROFILES_H_

#include <vector>

#include "formats/ifc/shapes/geometry_reader.h"
#include "kernel/geometry/polygon.h"

namespace lintel::ifc {

// Reads an IfcProfileDef that has an area, as one shape or several. Outlines
// are counter-clockwise and holes clockwise. After a fault there are none.
std::vector<Shape> ReadProfile(GeometryReader& reader, Ref profile);

// Reads a closed curve in the XY plane.
Ring ReadRing(GeometryReader& reader, Ref curve);

// Returns an ellipse about the origin, of as many pieces as one of the radius
// `fineness` needs.
Ring EllipseOf(Vec2 radii, double fineness);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_PROFILES_H_
