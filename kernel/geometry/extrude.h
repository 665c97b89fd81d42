#ifndef LINTEL_KERNEL_GEOMETRY_EXTRUDE_H_
#define LINTEL_KERNEL_GEOMETRY_EXTRUDE_H_

#include <string_view>

#include "kernel/geometry/mesh_builder.h"
#include "kernel/geometry/region.h"

// Solids and sheets over a region in plan.

namespace lintel {

// The region as a level sheet at `y`, facing up.
void AddSheet(const Region& region, double y, std::string_view slot,
              MeshBuilder& mesh);

// Upright faces along the region's boundary. They face outward if `from` is
// below `to`, and inward if it is above.
void AddSides(const Region& region, double from, double to,
              std::string_view slot, MeshBuilder& mesh);

// A closed solid. `top_slot` paints its top, and `side_slot` all the rest.
void AddPrism(const Region& region, double bottom, double top,
              std::string_view top_slot, std::string_view side_slot,
              MeshBuilder& mesh);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_EXTRUDE_H_
