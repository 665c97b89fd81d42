#ifndef LINTEL_FORMATS_IFC_SHAPES_BREPS_H_
#define LINTEL_FORMATS_IFC_SHAPES_BREPS_H_

#include <optional>
#include <vector>

#include "formats/ifc/shapes/faceted.h"
#include "formats/ifc/shapes/geometry_reader.h"

namespace lintel::ifc {

// Reads a shape that is given by its faces: a B-rep, a surface model or a face
// set. `colours` is the item's IfcIndexedColourMap, if it has one. Returns
// nothing if `item` is none of those.
std::optional<std::vector<Faceted>> ReadFaces(GeometryReader& reader, Ref item,
                                              Ref colours);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_BREPS_H_
