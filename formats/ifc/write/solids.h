#ifndef LINTEL_FORMATS_IFC_WRITE_SOLIDS_H_
#define LINTEL_FORMATS_IFC_WRITE_SOLIDS_H_

#include "formats/ifc/write/document.h"
#include "systems/common/swept_solid.h"

// Writes placements and swept solids. Arguments have Y up, and the file has Z
// up.

namespace lintel::ifc {

// An IfcLocalPlacement, and the rigid transform from its frame to the world's.
struct Place {
  Ref ref;
  Matrix world;
};

// Writes a placement relative to `within`. It has the origin of `world`, and
// only its rotation about the vertical.
Place AddPlacement(Document& document, const Matrix& world,
                   const Place& within);

// Returns an IfcShapeRepresentation of the solid. `placement` is rigid, and
// takes its node's frame to its product's. `style` may be no reference.
Ref AddSweptSolid(Document& document, const SweptSolid& solid,
                  const Matrix& placement, Ref style,
                  const char* identifier = "Body");

// Returns an IfcShapeRepresentation of the solid's axis, or no reference if it
// has none.
Ref AddAxis(Document& document, const SweptSolid& solid,
            const Matrix& placement);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_WRITE_SOLIDS_H_
