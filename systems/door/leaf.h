#ifndef LINTEL_SYSTEMS_DOOR_LEAF_H_
#define LINTEL_SYSTEMS_DOOR_LEAF_H_

#include <string_view>

#include "kernel/geometry/sketch.h"
#include "lintel/v1/openings.pb.h"

namespace lintel {

inline constexpr std::string_view kPanelSlot = "panel";
inline constexpr std::string_view kHardwareSlot = "hardware";
inline constexpr double kLeafThickness = 0.04;

// True unless the door has rows and all of them are FILL_EMPTY.
bool HasLeaf(const v1::Door& door);

// Draws a leaf centred on z = 0, with the door's rows of panels and glass.
// `outline` must be convex and counter-clockwise.
void DrawLeaf(const v1::Door& door, const Ring& outline, const Sketch& sketch);

// Draws a hardware block of `size`, such as a handle, on each face of a leaf.
// Their centres are at z = ±`stand_off`.
void DrawPair(Vec2 centre, const Vec3& size, double stand_off,
              const Sketch& sketch);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_DOOR_LEAF_H_
