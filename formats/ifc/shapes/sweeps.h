#ifndef LINTEL_FORMATS_IFC_SHAPES_SWEEPS_H_
#define LINTEL_FORMATS_IFC_SHAPES_SWEEPS_H_

#include <optional>

#include "formats/ifc/shapes/faceted.h"
#include "formats/ifc/shapes/geometry_reader.h"

namespace lintel::ifc {

// Reads a solid that a profile sweeps out: an extrusion, a revolution, a sweep
// along a curve, or a primitive such as a block or a sphere. Returns nothing if
// `item` is none of those.
std::optional<Faceted> ReadSweep(GeometryReader& reader, Ref item);

// Returns the matrix that turns by `radians` about an IfcAxis1Placement's
// frame, whose Z is the axis.
Matrix TurnAbout(const Matrix& axis, double radians);

// Reads an IfcAxis1Placement, as a frame whose Z is the axis.
Matrix ReadAxis(GeometryReader& reader, Ref axis);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_SWEEPS_H_
