#ifndef LINTEL_FORMATS_IFC_READ_PROPERTIES_H_
#define LINTEL_FORMATS_IFC_READ_PROPERTIES_H_

#include "formats/ifc/read/product.h"
#include "formats/ifc/shapes/geometry_reader.h"

namespace lintel::ifc {

// Adds a set of properties or of quantities to the product's properties, in
// place of any with the same names. A list, a range or an enumeration of
// several values becomes a text. Base quantities are skipped: Lintel measures
// those itself, so that they stay true after an edit. A property that cannot be
// read is left out, with a fault of the product.
void ReadPropertySet(GeometryReader& reader, Ref set, Product& product);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_PROPERTIES_H_
