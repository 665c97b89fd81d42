#ifndef LINTEL_KERNEL_SCHEDULE_WORLD_H_
#define LINTEL_KERNEL_SCHEDULE_WORLD_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "kernel/scene/derived.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/limit.h"
#include "kernel/scene/scene.h"
#include "kernel/schedule/engine.h"
#include "kernel/schedule/observer.h"
#include "kernel/schedule/runner.h"
#include "kernel/schedule/slot_checker.h"
#include "kernel/schedule/spawn_queue.h"

namespace lintel {

// Reports what the passes since the last World::Update did. A pass is one run
// of the systems over their dirty nodes.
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

  // The nodes that were removed. A new node may have reused one of these
  // handles, and is then in `changed` too.
  std::vector<Handle> removed;
  // The nodes that exist, and whose authored or derived state may have changed.
  std::vector<Handle> changed;
  // The work of each system, in the order of the engine's systems.
  std::vector<Work> work;
  // True if the update was stopped. The rest is then empty, and the next report
  // covers these passes too.
  bool stopped = false;
};

// A scene, its clock, and all that systems derive from them.
//
// After Update, the world is *up to date*: the results of build systems are bit
// for bit those of a new world with the same authored state and the same
// results of step systems, whatever the edits were and on any number of
// threads. The exception is a node that runs out of time or of room for its
// geometry: it gets a warning, and no mesh.
//
// One caller at a time may change a world; const methods may run concurrently.
// Passes run on the caller's TBB arena.
class World {
 public:
  // Below this many nodes, handing work to another thread costs more than it
  // saves.
  static constexpr size_t kParallelThreshold = 48;

  // `scene` must be new, with its changes never cleared. `engine` must outlive
  // the world. Of `limits`, those in limit.h apply. The scene's geometry also
  // counts against `lender`, if there is one.
  World(const Engine& engine, Scene scene,
        size_t parallel_threshold = kParallelThreshold,
        const Limits& limits = {}, GeometryBudget::Lender lender = nullptr);
  // Forks a world that is up to date. The two share their state until either
  // changes it, so this costs little however large the scene is, and each may
  // then be used on a thread of its own. The fork makes new system objects, and
  // inherits no subscriptions.
  explicit World(const World& other);  // NOLINT(google-explicit-constructor)
  World& operator=(const World&) = delete;

  // Applies effects to the scene. Nothing is rebuilt until Update.
  void Apply(absl::Span<const Effect> effects);

  // Lets systems spawn nodes beyond the limit that the world was made with.
  void LiftNodeLimit() { spawns_.LiftLimit(); }

  // Has the next Update rebuild the nodes of the systems that read files.
  void RereadFiles();
  // Has the next Update try again the nodes whose geometry did not fit, if the
  // budget has gained room since. Returns true if so.
  bool RetryIfRoom();

  // Step advances the clock, and Rewind sets it back to 0. Both need a world
  // that is up to date, and leave it so. If the thread's Work is stopped
  // meanwhile, the world must be discarded.
  void Step(uint64_t steps = 1);
  void Rewind();

  // Builds all that has become dirty, and reports on every pass since the last
  // call. If the thread's Work is stopped, it returns soon and the world is not
  // up to date. Effects may then be applied, and the next Update goes on from
  // the nodes that were finished.
  PassReport Update();
  // Updates as above, but fails as soon as the geometry is past its budget. It
  // suits a world that is built once, for a file or an answer.
  absl::StatusOr<PassReport> UpdateWithinBudget();

  const Engine& engine() const { return engine_; }
  const Scene& scene() const { return shared_.scene; }
  uint64_t step() const { return shared_.step; }
  Observer observer() { return {scene(), derived(), events_}; }

  // The methods below need the world to be up to date.
  const DerivedStore& derived() const { return shared_.derived; }
  // True if a step would change nothing but the clock.
  bool at_rest() const;
  Diagnostics DiagnosticsOf(Handle node) const;
  // Returns the warnings of the nodes that a limit has left unbuilt, or without
  // their derived children, in order of message.
  Diagnostics Unbuilt() const;
  // Appends the warnings of every node, in the order of the hierarchy. Skips
  // those that `diagnostics` already has, such as from reading the scene's
  // file.
  void AppendDiagnostics(Diagnostics& diagnostics) const;

 private:
  // The number of the last report that listed a node as changed, and as
  // removed.
  struct Listed {
    uint64_t changed = 0;
    uint64_t removed = 0;
  };

  // Runs passes until none spawns or despawns. Returns false if it was stopped
  // before that.
  bool Settle(Runner::Tick tick);
  // Sets `room_when_full_` after an update.
  void NoteRoom();
  void StartSystems();
  void RunPass();
  void EndPass();
  // Returns the time that the system took.
  std::chrono::nanoseconds RunSystem(size_t index);
  // `waiting` are the systems that have not yet run in this pass.
  void RunConcurrently(absl::Span<const size_t> waiting);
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
  // While the budget leaves nodes unbuilt, this is the room that was too
  // little.
  std::optional<double> room_when_full_;
  // The budget's refusals when the last update ended.
  uint64_t refusals_ = 0;
  // True if the next update is a retry.
  bool is_retry_ = false;
  PassReport report_;
  uint64_t report_number_ = 1;
  SharedNodeTable<Listed> listed_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_WORLD_H_
