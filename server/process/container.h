#ifndef LINTEL_SERVER_PROCESS_CONTAINER_H_
#define LINTEL_SERVER_PROCESS_CONTAINER_H_

#include <cstddef>
#include <filesystem>

// The functions below return the memory and cores of the machine, or of the
// container if it has less. `cgroup` is where the container's control group is
// mounted, in version 1 or 2.

namespace lintel::server {

inline constexpr char kCgroupFolder[] = "/sys/fs/cgroup";

size_t AvailableBytes(const std::filesystem::path& cgroup = kCgroupFolder);
// A fractional quota is rounded up: 1.5 cores count as 2.
int AvailableCores(const std::filesystem::path& cgroup = kCgroupFolder);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_PROCESS_CONTAINER_H_
