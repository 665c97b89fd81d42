#ifndef LINTEL_KERNEL_SCHEDULE_RUNNER_H_
#define LINTEL_KERNEL_SCHEDULE_RUNNER_H_

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "kernel/geometry/mesh_pool.h"
#include "kernel/scene/derived.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/scene.h"
#include "kernel/schedule/access.h"
#include "kernel/schedule/interests.h"
#include "kernel/schedule/schedule.h"
#include "kernel/schedule/spawn_queue.h"

namespace lintel {

// What building one node leaves behind, besides its components.
struct Trace {
  std::vector<Interest> interests;
  Diagnostics diagnostics;
  // Null unless it spawned or despawned.
  std::unique_ptr<SpawnOrder> order;
  bool rests = false;
};

// The untyped half of one system in one world: it works out which nodes are
// dirty, spreads them over threads, and records what they changed.
class Runner {
 public:
  // What the clock did just before a pass.
  enum class Tick { kNone, kStep, kRewind };

  // What the runners of a world share.
  struct Shared {
    Scene scene;
    DerivedStore derived;
    std::shared_ptr<MeshPool> meshes = std::make_shared<MeshPool>();
    // A system stays on one thread while its dirty nodes, times its cost, are
    // fewer than this.
    size_t parallel_threshold;
    size_t node_limit;
    uint64_t step = 0;
    Tick tick = Tick::kNone;
  };

  // Adds the system's columns to `shared`. All arguments must outlive this.
  Runner(const SystemCard& card, const Schedule::Step& step, Shared& shared);

  // Carries on from where `other` is, in a copy of what that one shares.
  Runner(const Runner& other, Shared& shared) : Runner(other) {
    shared_ = &shared;
  }

  Shared& shared() const { return *shared_; }
  // Whether the system finds derived components of this kind by name.
  bool Sees(KindId kind) const { return step_.seen[kind]; }

  // Finds the dirty nodes. Every system that this one reads must have finished.
  void BeginPass(uint64_t pass);
  // Forgets what `dirty` and `rediagnosed` hold.
  void EndPass();
  absl::Span<const Handle> dirty() const { return dirty_; }

  // Calls `build` for each dirty node, perhaps concurrently.
  void ForEachDirty(absl::FunctionRef<void(Handle, Trace&)> build);

  // Whether the next step would give it nothing to do.
  bool at_rest() const { return awake_->empty(); }
  std::vector<SpawnOrder> TakeOrders() { return std::exchange(orders_, {}); }

  // The nodes whose diagnostics changed in this pass.
  absl::Span<const Handle> rediagnosed() const { return rediagnosed_; }
  void AppendDiagnostics(Handle node, Diagnostics& diagnostics) const;

 private:
  bool Qualifies(Handle node) const;
  void Mark(Handle node);
  void MarkAll();
  void MarkReaders(const SystemCard::Input& input);
  void MarkNearbyReaders(ComponentId component);
  void ForEachChanged(const SystemCard::Input& input,
                      absl::FunctionRef<void(Handle)> visit) const;
  void ForEachChangedAnywhere(const SystemCard::Input& input,
                              absl::FunctionRef<void(Handle)> visit) const;
  void Record(Handle node, Trace trace);
  // Takes back all that the system did for a node.
  void Drop(Handle node);

  const SystemCard& card_;
  const Schedule::Step& step_;
  Shared* shared_;
  const bool spawns_;
  std::vector<bool> runs_on_;

  bool switched_on_ = false;
  uint64_t pass_ = 0;
  // The last pass in which each was dirty; 0 once it is dropped.
  SharedNodeTable<uint64_t> marked_in_pass_;
  std::vector<Handle> dirty_;
  Interests interests_;
  CopyOnWrite<absl::flat_hash_set<Handle>> awake_;
  std::vector<SpawnOrder> orders_;
  SharedMap<Handle, Diagnostics> diagnostics_;
  std::vector<Handle> rediagnosed_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_RUNNER_H_
