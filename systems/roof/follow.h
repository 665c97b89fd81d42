#ifndef LINTEL_SYSTEMS_ROOF_FOLLOW_H_
#define LINTEL_SYSTEMS_ROOF_FOLLOW_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Adds the system that gives a roof its OutsideWalls. It reads walls' axes and
// spans and never their meshes, so those may in turn be cut by roofs.
void AddWallFollowing(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_FOLLOW_H_
