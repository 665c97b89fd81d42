#ifndef LINTEL_SYSTEMS_WALL_WALL_H_
#define LINTEL_SYSTEMS_WALL_WALL_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Walls: their lines, junctions, heights and meshes.
void RegisterWall(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_WALL_H_
