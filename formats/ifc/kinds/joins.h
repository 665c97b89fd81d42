#ifndef LINTEL_FORMATS_IFC_KINDS_JOINS_H_
#define LINTEL_FORMATS_IFC_KINDS_JOINS_H_

#include "absl/types/span.h"
#include "kernel/geometry/polygon.h"
#include "lintel/v1/elements.pb.h"

namespace lintel::ifc {

// A wall of a level, with the heights that it spans.
struct WallToJoin {
  v1::Wall* wall;
  Interval heights;
  // False if its ends must stay where they are.
  bool movable;
};

// Moves the ends of walls to where their lines meet, so that Lintel joins them.
//
// In a file, one wall of a corner stops at the other's face, and that runs on
// to the outside. Both are brought to the crossing and so get a mitre, unless
// that would lengthen a wall by more than its own thickness. The corner then
// stays as it is, as a T with nothing on one side.
void JoinWalls(absl::Span<const WallToJoin> walls);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_KINDS_JOINS_H_
