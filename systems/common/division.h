#ifndef LINTEL_SYSTEMS_COMMON_DIVISION_H_
#define LINTEL_SYSTEMS_COMMON_DIVISION_H_

#include <vector>

#include "systems/common/display.h"
#include "systems/common/traits.h"

namespace lintel {

// A node's parts, divided into the walls that are built into it and the rest.
// It must depend only on the meshes of those parts, since nodes that have the
// same meshes share one.
struct Division {
  // Each part is a closed solid. If there are no walls, the node is not
  // divided, and the other fields are ignored.
  std::vector<Part> walls;
  std::vector<Part> rest;
  // The length and the areas of the walls, in the node's frame.
  Takeoff takeoff;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_DIVISION_H_
