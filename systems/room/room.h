#ifndef LINTEL_SYSTEMS_ROOM_ROOM_H_
#define LINTEL_SYSTEMS_ROOM_ROOM_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the node id of the room that has `key` in the level's Layout.
std::string RoomId(std::string_view level, uint64_t key);

// Returns the plugin that finds rooms, and makes the floors and ceilings that
// follow them.
Plugin RoomPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOM_ROOM_H_
