#ifndef LINTEL_SERVER_PROCESS_CONTAINER_H_
#define LINTEL_SERVER_PROCESS_CONTAINER_H_

#include <cstddef>
#include <filesystem>

// What the machine has, or the container if that is less. `cgroup` is where the
// container's own control group is mounted, of either version.

namespace lintel::server {

inline constexpr char kCgroupFolder[] = "/sys/fs/cgroup";

size_t AvailableBytes(const std::filesystem::path& cgroup = kCgroupFolder);
// A part of a core counts as one.
int AvailableCores(const std::filesystem::path& cgroup = kCgroupFolder);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_PROCESS_CONTAINER_H_
