#include "kernel/scene/component.h"

#include <vector>

#include "absl/algorithm/container.h"
#include "absl/base/no_destructor.h"
#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"

namespace lintel {
namespace {

struct Registry {
  absl::Mutex mutex;
  std::vector<std::string> names ABSL_GUARDED_BY(mutex);
};

Registry& TheRegistry() {
  static absl::NoDestructor<Registry> registry;
  return *registry;
}

}  // namespace

ComponentId InternComponent(std::string_view name) {
  Registry& registry = TheRegistry();
  absl::MutexLock lock(registry.mutex);
  const size_t id = absl::c_find(registry.names, name) - registry.names.begin();
  if (id == registry.names.size()) registry.names.emplace_back(name);
  return id;
}

std::string ComponentName(ComponentId component) {
  Registry& registry = TheRegistry();
  absl::MutexLock lock(registry.mutex);
  return registry.names[component];
}

}  // namespace lintel
