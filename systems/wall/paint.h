#ifndef LINTEL_SYSTEMS_WALL_PAINT_H_
#define LINTEL_SYSTEMS_WALL_PAINT_H_

#include <string_view>
#include <vector>

#include "kernel/schedule/plugin.h"
#include "systems/common/display.h"
#include "systems/wall/footprint.h"

namespace lintel {

// The slots of a wall's solid.

// Top, bottom, ends and the reveals of openings.
inline constexpr std::string_view kEdgeSlot = "edge";

std::vector<SlotDefault> WallSlots();

// Of the front or the back. Never unspecified.
v1::Wall::Side SideOf(const v1::Wall& wall, WallFootprint::Face face);
std::string_view SlotOf(const v1::Wall& wall, WallFootprint::Face face);

// Gives each band of the faces its own slot.
Mesh Banded(const v1::Wall& wall, const Mesh& solid);
// A band with no paint of its own has that of its face.
const std::vector<DefaultMaterial>& BandMaterials();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_PAINT_H_
