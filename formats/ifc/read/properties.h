#ifndef LINTEL_FORMATS_IFC_READ_PROPERTIES_H_
#define LINTEL_FORMATS_IFC_READ_PROPERTIES_H_

#include "formats/ifc/read/product.h"
#include "formats/ifc/shapes/geometry_reader.h"

namespace lintel::ifc {

// Adds the properties of an IfcPropertySet to the product's, in place of any
// with the same names. A list, a range or an enumeration of several values
// becomes a text. Any other sort of set is skipped, such as one of quantities:
// Lintel measures those itself, so that they stay true after an edit.
void ReadPropertySet(GeometryReader& reader, Ref set, Product& product);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_PROPERTIES_H_
