#ifndef LINTEL_KERNEL_SCHEDULE_WORLD_H_
#define LINTEL_KERNEL_SCHEDULE_WORLD_H_

#include <chrono>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "kernel/scene/derived.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/scene.h"
#include "kernel/schedule/engine.h"
#include "kernel/schedule/runner.h"

namespace lintel {

// What one pass did.
struct PassReport {
  struct Work {
    size_t nodes = 0;
    std::chrono::nanoseconds time{0};
  };

  // Nodes that exist, and of which anything authored or derived may differ.
  std::vector<Handle> changed;
  // Later passes may give these handles to new nodes.
  std::vector<Handle> removed;
  // By system, as the engine's registry lists them.
  std::vector<Work> work;
};

// A scene, and all that systems derive from it.
//
// After Update, derived state is bit for bit what a new world would derive from
// the same authored state, whatever the edits were and on any number of
// threads.
//
// One caller at a time may change a world; const methods may run concurrently.
class World {
 public:
  // Below this many nodes, handing work to another thread costs more than it
  // saves.
  static constexpr size_t kParallelThreshold = 48;

  // `scene` must be new, with its changes never cleared. `engine` must outlive
  // the world.
  World(const Engine& engine, Scene scene,
        size_t parallel_threshold = kParallelThreshold);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  void Apply(absl::Span<const Effect> effects);

  // Runs one pass, on the caller's TBB arena, over all that has become dirty.
  PassReport Update();

  const Engine& engine() const { return engine_; }
  const Scene& scene() const { return shared_.scene; }

  // These need a pass to have run since the last Apply.
  const DerivedStore& derived() const { return shared_.derived; }
  Diagnostics DiagnosticsOf(Handle node) const;
  // Those of every node, in the order of the hierarchy.
  void AppendDiagnostics(Diagnostics& diagnostics) const;

 private:
  void EraseInactive();
  void RunSystem(size_t index, PassReport::Work& work);
  void RunConcurrently(std::vector<PassReport::Work>& work);
  std::vector<Handle> ChangedNodes();

  const Engine& engine_;
  Runner::Shared shared_;
  std::vector<System> systems_;
  std::vector<Runner> runners_;
  uint64_t pass_ = 0;
  NodeTable<uint64_t> reported_in_pass_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_WORLD_H_
