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

struct PrismSlots {
  std::string_view top;
  std::string_view sides;
  std::string_view bottom;
};

// A closed solid.
void AddPrism(const Region& region, double bottom, double top,
              const PrismSlots& slots, MeshBuilder& mesh);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_EXTRUDE_H_
