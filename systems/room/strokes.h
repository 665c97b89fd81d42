#ifndef LINTEL_SYSTEMS_ROOM_STROKES_H_
#define LINTEL_SYSTEMS_ROOM_STROKES_H_

#include <cstdint>
#include <vector>

#include "kernel/geometry/box_index.h"
#include "kernel/geometry/faces.h"
#include "systems/room/finder.h"

namespace lintel {

// The tag of a bridge: a stroke that only closes a gap. Any other stroke is
// tagged with its wall's index.
inline constexpr uint32_t kBridge = UINT32_MAX;

// Returns the line segments that divide a level into rooms: the walls'
// centrelines, a bridge from each end to the centreline of each wall that it
// lies in, and a bridge from each column to each wall and column that it
// touches. The indices hold the bounds of the walls and of the columns.
std::vector<Stroke> StrokesOf(const FloorPlan& plan, const BoxIndex& wall_index,
                              const BoxIndex& column_index);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOM_STROKES_H_
