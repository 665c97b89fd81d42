#ifndef LINTEL_SYSTEMS_WALL_PAINT_H_
#define LINTEL_SYSTEMS_WALL_PAINT_H_

#include <string_view>
#include <vector>

#include "kernel/schedule/plugin.h"
#include "systems/common/display.h"
#include "systems/wall/footprint.h"

namespace lintel {

// The material slots of a wall's solid.

// The slot for the top, the bottom, the ends and the reveals of openings.
inline constexpr std::string_view kEdgeSlot = "edge";

std::vector<SlotDefault> WallSlots();

// Returns whether the front or the back face is interior or exterior, and never
// SIDE_UNSPECIFIED. By default the front is interior and the back exterior.
v1::Wall::Side SideOf(const v1::Wall& wall, WallFootprint::Face face);
// Returns the slot of the front or the back face.
std::string_view SlotOf(const v1::Wall& wall, WallFootprint::Face face);

// Returns `solid` with its faces split into the wall's horizontal paint bands,
// each with its own slot.
Mesh Banded(const v1::Wall& wall, const Mesh& solid);
// Returns the defaults by which a band with no material of its own takes that
// of its face.
std::shared_ptr<const std::vector<DefaultMaterial>> BandMaterials();
// Returns the defaults for a wall with layers, by which a band, a face or an
// edge that is not painted shows its layer.
std::shared_ptr<const std::vector<DefaultMaterial>> LayeredWallMaterials(
    const v1::Wall& wall);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_PAINT_H_
