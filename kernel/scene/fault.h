#ifndef LINTEL_KERNEL_SCENE_FAULT_H_
#define LINTEL_KERNEL_SCENE_FAULT_H_

#include <string>

namespace lintel {

// Says what is wrong with one field of a message.
struct Fault {
  // A path such as "slab.holes[2].points[0].x".
  std::string field;
  // A phrase such as "must be finite".
  std::string reason;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_FAULT_H_
