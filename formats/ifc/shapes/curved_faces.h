#ifndef LINTEL_FORMATS_IFC_SHAPES_CURVED_FACES_H_
#define LINTEL_FORMATS_IFC_SHAPES_CURVED_FACES_H_

#include "formats/ifc/shapes/faceted.h"
#include "formats/ifc/shapes/surfaces.h"

namespace lintel::ifc {

// Adds the face of `surface` that the loops bound. No point is added to a loop,
// so the face stays joined to its neighbours. A face that goes right round its
// surface may have a seam, or be a band between two loops.
//
// Returns false, and adds nothing, if the loops enclose no part of the surface.
bool AddCurvedFace(GeometryReader& reader, const CurvedSurface& surface,
                   absl::Span<const Loop> loops, FacetedBuilder& shell);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_CURVED_FACES_H_
