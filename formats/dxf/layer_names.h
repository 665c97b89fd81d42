#ifndef LINTEL_FORMATS_DXF_LAYER_NAMES_H_
#define LINTEL_FORMATS_DXF_LAYER_NAMES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "formats/dxf/linework.h"

namespace lintel::dxf {

// What a layer holds, by the words of its name in the commoner languages.
enum class Content {
  kOther,
  kWalls,
  kHeaders,
  kDoors,
  kWindows,
  kOpenings,
  kColumns,
  kRooms
};
Content ContentOf(std::string_view layer);
// True if the name has a word for walls, whatever else it says.
bool NamesWalls(std::string_view layer);

// Returns the names of the layers that hold walls or their headers, as ReadDxf
// chooses them. The error lists the layers that have lines.
absl::StatusOr<std::vector<std::string>> WallLayersOf(
    const Layers& layers, absl::Span<const std::string> patterns);

}  // namespace lintel::dxf

#endif  // LINTEL_FORMATS_DXF_LAYER_NAMES_H_
