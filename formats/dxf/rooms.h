#ifndef LINTEL_FORMATS_DXF_ROOMS_H_
#define LINTEL_FORMATS_DXF_ROOMS_H_

#include <string>
#include <vector>

#include "absl/types/span.h"
#include "formats/dxf/walls.h"

namespace lintel::dxf {

struct FoundRoom {
  Shape shape;
  // It is empty if the room has no caption.
  std::string name;
  // True if the drawing has the outline itself.
  bool is_outlined;
};

// Returns the `outlines` that are large enough to be rooms, or if there is
// none, the spaces between the walls' centrelines. Each takes its name from the
// captions within it. An outline that has no name and lies within another is a
// hole in that one.
std::vector<FoundRoom> FindRooms(absl::Span<const Ring> outlines,
                                 absl::Span<const FoundWall> walls,
                                 absl::Span<const Caption> captions);

}  // namespace lintel::dxf

#endif  // LINTEL_FORMATS_DXF_ROOMS_H_
