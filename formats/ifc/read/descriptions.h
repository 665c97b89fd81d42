#ifndef LINTEL_FORMATS_IFC_READ_DESCRIPTIONS_H_
#define LINTEL_FORMATS_IFC_READ_DESCRIPTIONS_H_

#include "formats/ifc/read/product.h"
#include "formats/ifc/read/relations.h"
#include "formats/ifc/shapes/geometry_reader.h"

namespace lintel::ifc {

// Reads all that describes a product: its names, its type, its properties and
// its materials. What cannot be read is left out, with a fault of the product.
void ReadDescription(GeometryReader& reader, const Relations& relations,
                     Product& product);

// Reads the project's name, its properties and its place on the earth. `site`
// may be no reference. What cannot be read gets a sentence in `faults`.
v1::Project ReadProject(GeometryReader& reader, const Relations& relations,
                        Ref site, std::vector<std::string>& faults);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_DESCRIPTIONS_H_
