#ifndef LINTEL_KERNEL_GEOMETRY_EXTRUDE_H_
#define LINTEL_KERNEL_GEOMETRY_EXTRUDE_H_

#include <string_view>

#include "kernel/geometry/mesh_builder.h"
#include "kernel/geometry/region.h"

// Functions that extrude a region in plan into solids and sheets.

namespace lintel {

// Adds the region as a level sheet at height `y`, facing up.
void AddSheet(const Region& region, double y, std::string_view slot,
              MeshBuilder& mesh);

// Adds upright faces along the region's boundary, between two heights. They
// face outward if `from` is below `to`, and inward if it is above.
void AddSides(const Region& region, double from, double to,
              std::string_view slot, MeshBuilder& mesh);

// The material slots of a prism's faces.
struct PrismSlots {
  std::string_view top;
  std::string_view sides;
  std::string_view bottom;
};

// Adds the closed solid that the region makes between `bottom` and `top`. `top`
// must be the higher, or the solid is inside out.
void AddPrism(const Region& region, double bottom, double top,
              const PrismSlots& slots, MeshBuilder& mesh);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_EXTRUDE_H_
