#ifndef LINTEL_KERNEL_SCHEDULE_WORLD_H_
#define LINTEL_KERNEL_SCHEDULE_WORLD_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/types/span.h"
#include "kernel/scene/derived.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/scene.h"
#include "kernel/schedule/engine.h"
#include "kernel/schedule/observer.h"
#include "kernel/schedule/runner.h"
#include "kernel/schedule/slot_checker.h"
#include "kernel/schedule/spawn_queue.h"

namespace lintel {

// What some passes did.
struct PassReport {
  struct Work {
    size_t nodes = 0;
    std::chrono::nanoseconds time{0};
  };

  // Returns the nodes that were changed or removed.
  std::vector<Handle> nodes() const {
    std::vector<Handle> all = changed;
    all.insert(all.end(), removed.begin(), removed.end());
    return all;
  }

  // A new node may have one of these handles already, and is then `changed`.
  std::vector<Handle> removed;
  // Nodes that exist, and of which anything authored or derived may differ.
  std::vector<Handle> changed;
  // By system, as the engine's registry lists them.
  std::vector<Work> work;
};

// A scene, its clock, and all that systems derive from them.
//
// After Update, what build systems derive is bit for bit what a new world would
// from the same authored state and the same results of step systems, whatever
// the edits were and on any number of threads.
//
// One caller at a time may change a world; const methods may run concurrently.
// Passes run on the caller's TBB arena.
class World {
 public:
  // Below this many nodes, handing work to another thread costs more than it
  // saves.
  static constexpr size_t kParallelThreshold = 48;

  // `scene` must be new, with its changes never cleared. `engine` must outlive
  // the world. Systems spawn no nodes beyond `node_limit` in all.
  World(const Engine& engine, Scene scene,
        size_t parallel_threshold = kParallelThreshold,
        size_t node_limit = kMaxNodes.standard);
  // Forks a world that is up to date. The two share their state until either
  // changes it, so this costs little however large the scene is, and each may
  // then be used on a thread of its own. The fork starts its own system
  // objects.
  explicit World(const World& other);
  World& operator=(const World&) = delete;

  void Apply(absl::Span<const Effect> effects);

  // These two move the clock of a world that is up to date, and keep it so.
  void Step(uint64_t steps = 1);
  void Rewind();

  // Builds all that has become dirty, and reports on every pass since the last
  // call.
  PassReport Update();

  const Engine& engine() const { return engine_; }
  const Scene& scene() const { return shared_.scene; }
  uint64_t step() const { return shared_.step; }
  Observer observer() { return {scene(), derived(), events_}; }

  // These need the world to be up to date.
  const DerivedStore& derived() const { return shared_.derived; }
  // Whether a step would change nothing but the clock.
  bool at_rest() const;
  Diagnostics DiagnosticsOf(Handle node) const;
  // Those of every node, in the order of the hierarchy. Any that `diagnostics`
  // has already, from the reading of the scene's file, is not repeated.
  void AppendDiagnostics(Diagnostics& diagnostics) const;

 private:
  // When a node was last put in each list of the report.
  struct Listed {
    uint64_t changed = 0;
    uint64_t removed = 0;
  };

  // Runs passes until none spawns or despawns.
  void Settle(Runner::Tick tick);
  void StartSystems();
  void RunPass();
  void EndPass();
  void RunSystem(size_t index);
  void RunConcurrently();
  void ListChanges();
  void ListChanged(absl::Span<const Handle> nodes);

  const Engine& engine_;
  Runner::Shared shared_;
  Events events_{shared_.scene, shared_.derived};
  SpawnQueue spawns_;
  SlotChecker slots_;
  std::vector<Runner> runners_;
  std::vector<std::unique_ptr<System::Instance>> systems_;
  uint64_t pass_ = 0;
  PassReport report_;
  uint64_t report_number_ = 1;
  SharedNodeTable<Listed> listed_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_WORLD_H_
