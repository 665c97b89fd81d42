#ifndef LINTEL_SYSTEMS_WALL_UNDER_ROOF_H_
#define LINTEL_SYSTEMS_WALL_UNDER_ROOF_H_

#include "kernel/geometry/mesh_pool.h"
#include "kernel/schedule/plugin.h"
#include "systems/common/display.h"
#include "systems/wall/roofline.h"

namespace lintel {

// Adds the system that gives a WallRoofline and a WallInRoof to the walls that
// meet roofs.
void AddRooflines(Plugin& plugin);

// Cuts a wall's parts down to its roofline, and removes those of which nothing
// is left. Each must be a closed solid in the wall's frame. Returns false if no
// structure remains.
bool CutToRoofline(const WallRoofline& roofline, MeshPool& meshes,
                   Parts& parts);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_UNDER_ROOF_H_
