#ifndef LINTEL_FORMATS_IFC_SHAPES_SECTIONS_H_
#define LINTEL_FORMATS_IFC_SHAPES_SECTIONS_H_

#include "formats/ifc/shapes/geometry_reader.h"
#include "kernel/geometry/polygon.h"

namespace lintel::ifc {

// Reads an IfcParameterizedProfileDef, such as a rectangle or a steel I,
// centred on the origin. Its position is not applied.
Shape ReadSection(GeometryReader& reader, Ref profile);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_SECTIONS_H_
