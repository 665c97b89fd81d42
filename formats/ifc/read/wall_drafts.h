#ifndef LINTEL_FORMATS_IFC_READ_WALL_DRAFTS_H_
#define LINTEL_FORMATS_IFC_READ_WALL_DRAFTS_H_

#include <vector>

#include "formats/ifc/read/drafts.h"

namespace lintel::ifc {

// Sets the nodes of the walls of each level, and of their doors and windows. A
// hole whose door or window is none of Lintel's gets a bare one, as its
// opening's node.
void MakeWalls(absl::Span<const std::vector<Draft*>> levels, Palette& palette);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_WALL_DRAFTS_H_
