#ifndef LINTEL_SERVER_LIMITS_MEMORY_H_
#define LINTEL_SERVER_LIMITS_MEMORY_H_

#include <cstddef>

#include "absl/status/status.h"
#include "kernel/scene/limit.h"

namespace lintel::server {

// Returns the process's resident memory, or 0 if it cannot be read.
size_t ResidentBytes();

// Fails while the process is past kMaxMemory.
absl::Status CheckMemory(const Limits& limits);

// Fails while the process is past nine tenths of kMaxMemory. Work that is under
// way ends then, so that the limit itself holds.
absl::Status CheckHeadroom(const Limits& limits);

// Gives freed memory back to the system.
void ReleaseFreeMemory();

}  // namespace lintel::server

#endif  // LINTEL_SERVER_LIMITS_MEMORY_H_
