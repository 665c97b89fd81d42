#ifndef LINTEL_KERNEL_SCHEDULE_SLOT_CHECKER_H_
#define LINTEL_KERNEL_SCHEDULE_SLOT_CHECKER_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/synchronization/mutex.h"
#include "kernel/scene/scene.h"
#include "kernel/schedule/engine.h"

namespace lintel {

// Warns of entries in a node's `slots` that name an unknown slot or material.
// It is not a system, so that repainting a node rebuilds nothing.
class SlotChecker {
 public:
  // `engine` must outlive this.
  explicit SlotChecker(const Engine& engine) : engine_(engine) {}

  // Records the scene's materials. If any was added or removed, returns the
  // nodes whose warnings may have changed.
  std::vector<Handle> Follow(const Scene& scene);

  // Appends the node's warnings. Calls may run concurrently.
  void AppendDiagnostics(const Scene& scene, Handle handle,
                         Diagnostics& diagnostics) const;

 private:
  // Caches the "did you mean" text by material id, because many nodes often
  // name the same missing material.
  struct Suggestions {
    absl::Mutex mutex;
    absl::flat_hash_map<std::string, std::string> by_id ABSL_GUARDED_BY(mutex);
  };

  bool IsMaterial(const std::string& id) const;
  std::string SuggestMaterial(const std::string& id) const;
  std::vector<std::string_view> SlotsOf(std::string_view kind) const;

  const Engine& engine_;
  ResourcesPtr resources_ = std::make_shared<v1::Resources>();
  // Copies of a checker share the cache for as long as they know the same
  // materials.
  std::shared_ptr<Suggestions> suggestions_ = std::make_shared<Suggestions>();
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_SLOT_CHECKER_H_
