#ifndef LINTEL_SYSTEMS_STAIR_STAIR_H_
#define LINTEL_SYSTEMS_STAIR_STAIR_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Stairs: their lift and rise, their steps and railings, and their wells.
Plugin StairPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_STAIR_H_
