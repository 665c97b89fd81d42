#ifndef LINTEL_SYSTEMS_STAIR_TRAITS_H_
#define LINTEL_SYSTEMS_STAIR_TRAITS_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Registers the traits of stairs, which answers, plans and exports use.
void DescribeStairs(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_TRAITS_H_
