#ifndef LINTEL_SYSTEMS_DOOR_LEAF_H_
#define LINTEL_SYSTEMS_DOOR_LEAF_H_

#include <string_view>

#include "kernel/geometry/sketch.h"
#include "lintel/v1/openings.pb.h"

namespace lintel {

inline constexpr std::string_view kPanelSlot = "panel";
inline constexpr std::string_view kHardwareSlot = "hardware";
inline constexpr double kLeafThickness = 0.04;

// False if every row is empty.
bool HasLeaf(const v1::Door& door);

// A leaf on z = 0, with the door's rows. `outline` is convex and
// counter-clockwise.
void DrawLeaf(const v1::Door& door, const Ring& outline, const Sketch& sketch);

// A block of `size` on each face of a leaf, centred `stand_off` from its
// middle.
void DrawPair(Vec2 centre, const Vec3& size, double stand_off,
              const Sketch& sketch);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_DOOR_LEAF_H_
