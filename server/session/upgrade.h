#ifndef LINTEL_SERVER_SESSION_UPGRADE_H_
#define LINTEL_SERVER_SESSION_UPGRADE_H_

#include "kernel/scene/scene.h"

namespace lintel::server {

// Brings a scene that was stored in format version 1 up to date, as
// formats/pascal/upgrade.h describes. Returns true if that changed it.
bool Upgrade(Scene& scene);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_UPGRADE_H_
