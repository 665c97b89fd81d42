#ifndef LINTEL_KERNEL_SCHEDULE_RUNNER_H_
#define LINTEL_KERNEL_SCHEDULE_RUNNER_H_

#include <cstdint>
#include <memory>
#include <stop_token>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "kernel/geometry/mesh_pool.h"
#include "kernel/geometry/work.h"
#include "kernel/scene/derived.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/limit.h"
#include "kernel/scene/scene.h"
#include "kernel/schedule/access.h"
#include "kernel/schedule/interests.h"
#include "kernel/schedule/schedule.h"
#include "kernel/schedule/spawn_queue.h"

namespace lintel {

// The results of building one node, other than its components.
struct Trace {
  std::vector<Interest> interests;
  Diagnostics diagnostics;
  // The changes to the node's derived children, or null if it asked for none.
  std::unique_ptr<SpawnOrder> order;
  // True if the build called NodeContext::Rest.
  bool rests = false;
  // Why the build ended early or never began, if it did.
  Work::Halt halt = Work::Halt::kNone;
};

// Runs one system in one world, independently of the system's type: it finds
// the dirty nodes, spreads them over threads, and records what they changed.
class Runner {
 public:
  // What the clock did just before a pass.
  enum class Tick { kNone, kStep, kRewind };

  // The state that all runners of a world share.
  struct Shared {
    Scene scene;
    DerivedStore derived;
    // The bounds of each node's build. The budget is never null.
    Work::Bounds bounds;
    std::shared_ptr<MeshPool> meshes =
        std::make_shared<MeshPool>(bounds.budget);
    // A system stays on one thread while its dirty nodes, times its cost, are
    // fewer than this.
    size_t parallel_threshold;
    size_t node_limit;
    uint64_t step = 0;
    Tick tick = Tick::kNone;
    // This is asked to stop when a node's geometry does not fit the budget.
    std::stop_source when_full{std::nostopstate};
  };

  // Adds the system's columns to `shared`. All arguments must outlive this.
  Runner(const SystemCard& card, const Schedule::Step& step, Shared& shared);

  // Copies `other` for a forked world. `shared` must be a copy of
  // `other.shared()`.
  Runner(const Runner& other, Shared& shared) : Runner(other) {
    shared_ = &shared;
  }

  Shared& shared() const { return *shared_; }
  // True if the system may read derived components of this kind with Named.
  bool Sees(KindId kind) const { return step_.seen[kind]; }

  // Finds the dirty nodes. Every system that this one reads must have finished.
  void BeginPass(uint64_t pass);
  // Clears `dirty()` and `rediagnosed()`.
  void EndPass();
  absl::Span<const Handle> dirty() const { return dirty_; }

  // Calls `build` for each dirty node, perhaps concurrently, within a Work.
  // Once the pass is stopped, the remaining nodes are left for the next.
  void ForEachDirty(absl::FunctionRef<void(Handle, Trace&)> build);

  // Leaves all the dirty nodes for the next pass, in place of ForEachDirty.
  void DeferDirty() { deferred_ = std::exchange(dirty_, {}); }
  bool has_deferred() const { return !deferred_.empty(); }
  // Make nodes dirty in the next pass: all of them if the system reads files,
  // and those whose geometry did not fit.
  void RereadFiles() { rereads_ = card_.reads_files; }
  void RetryOutOfRoom();

  // Returns the nodes that have no geometry because they ran out of time or
  // room.
  const absl::flat_hash_map<Handle, Work::Halt>& halted() const {
    return *halted_;
  }

  // True if the next step of the clock would give the system nothing to do.
  bool at_rest() const { return stepping_->empty(); }
  // Returns and clears the spawn orders that builds have queued.
  std::vector<SpawnOrder> TakeOrders() { return std::exchange(orders_, {}); }

  // Returns the nodes whose diagnostics changed in this pass.
  absl::Span<const Handle> rediagnosed() const { return rediagnosed_; }
  void AppendDiagnostics(Handle node, Diagnostics& diagnostics) const;

 private:
  // True if the system is switched on, and the node is active and meets its
  // query's conditions.
  bool Qualifies(Handle node) const;
  // Marks the node dirty if it qualifies, and otherwise drops it.
  void Mark(Handle node);
  void MarkAll();
  void MarkReaders(const SystemCard::Input& input);
  void MarkNearbyReaders(ComponentId component);
  void ForEachChanged(const SystemCard::Input& input,
                      absl::FunctionRef<void(Handle)> visit) const;
  void ForEachChangedAnywhere(const SystemCard::Input& input,
                              absl::FunctionRef<void(Handle)> visit) const;
  void Record(Handle node, Trace trace);
  // Returns the warning for a node that ran out of time or room.
  Diagnostic WarningFor(Handle node, Work::Halt halt) const;
  // Removes all that the system made for a node.
  void Drop(Handle node);

  const SystemCard& card_;
  const Schedule::Step& step_;
  Shared* shared_;
  const bool spawns_;
  std::vector<bool> runs_on_;

  bool switched_on_ = false;
  uint64_t pass_ = 0;
  // The last pass in which each node was dirty, or 0 once it is dropped.
  SharedNodeTable<uint64_t> marked_in_pass_;
  std::vector<Handle> dirty_;
  // The nodes that are dirty in the next pass, whatever changes.
  std::vector<Handle> deferred_;
  bool rereads_ = false;
  CopyOnWrite<absl::flat_hash_map<Handle, Work::Halt>> halted_;
  Interests interests_;
  // The nodes that are built at each step, because they have not called Rest.
  CopyOnWrite<absl::flat_hash_set<Handle>> stepping_;
  std::vector<SpawnOrder> orders_;
  SharedMap<Handle, Diagnostics> diagnostics_;
  std::vector<Handle> rediagnosed_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_RUNNER_H_
