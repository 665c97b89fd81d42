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

// Warns of entries in nodes' `slots` that name no slot or no material. It is no
// system, so that repainting a node still builds nothing.
class SlotChecker {
 public:
  // `engine` must outlive this.
  explicit SlotChecker(const Engine& engine) : engine_(engine) {}

  // Takes note of the scene's materials. If any has come or gone, it returns
  // the nodes whose warnings may have changed.
  std::vector<Handle> Follow(const Scene& scene);

  // Calls may run concurrently.
  void AppendDiagnostics(const Scene& scene, Handle handle,
                         Diagnostics& diagnostics) const;

 private:
  // Many nodes often name the same missing material, so advice is kept by its
  // id.
  struct Suggestions {
    absl::Mutex mutex;
    absl::flat_hash_map<std::string, std::string> by_id ABSL_GUARDED_BY(mutex);
  };

  bool IsMaterial(const std::string& id) const;
  std::string SuggestMaterial(const std::string& id) const;
  std::vector<std::string_view> SlotsOf(std::string_view kind) const;

  const Engine& engine_;
  ResourcesPtr resources_ = std::make_shared<v1::Resources>();
  // Copies of a checker share it for as long as they know the same materials.
  std::shared_ptr<Suggestions> suggestions_ = std::make_shared<Suggestions>();
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_SLOT_CHECKER_H_
