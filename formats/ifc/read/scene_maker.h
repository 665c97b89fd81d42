#ifndef LINTEL_FORMATS_IFC_READ_SCENE_MAKER_H_
#define LINTEL_FORMATS_IFC_READ_SCENE_MAKER_H_

#include <deque>

#include "formats/ifc/read/drafts.h"
#include "kernel/scene/diagnostic.h"

namespace lintel::ifc {

// Adds a node to `scene` for each product that has a place in one, and takes
// the products' own nodes for that. A product with no draft, or whose draft has
// no node, becomes an element. `report` gets a note for each class, which says
// what its products became.
void MakeScene(Contents& contents, const SpatialStructure& structure,
               const std::deque<Draft>& drafts, Palette& palette,
               v1::Scene& scene, Diagnostics& report);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_SCENE_MAKER_H_
