#ifndef LINTEL_FORMATS_IFC_WRITE_SPACES_H_
#define LINTEL_FORMATS_IFC_WRITE_SPACES_H_

#include <deque>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "formats/ifc/write/structure.h"

namespace lintel::ifc {

// An element that may bound a room.
struct Boundary {
  // No reference if the element was not written.
  Ref element;
  bool external;
};

// Writes a space for each room of a level, and for each of its `zones` that has
// a height and names no room. A room takes its zone's name, properties and
// GlobalId. `boundary_of` finds a wall, a door or a window of the level by its
// id.
void AddSpaces(const Model& model, const PlacedNode& level,
               absl::Span<const PlacedNode* const> zones,
               absl::FunctionRef<Boundary(std::string_view)> boundary_of,
               Structure::Container& storey, Document& document);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_WRITE_SPACES_H_
