#ifndef LINTEL_KERNEL_SCHEDULE_RUNNER_H_
#define LINTEL_KERNEL_SCHEDULE_RUNNER_H_

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "kernel/geometry/mesh_pool.h"
#include "kernel/scene/derived.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/scene.h"
#include "kernel/schedule/access.h"
#include "kernel/schedule/interests.h"

namespace lintel {

// What building one node leaves behind, besides its components.
struct Trace {
  std::vector<Interest> interests;
  Diagnostics diagnostics;
};

// The untyped half of one system in one world: it works out which nodes are
// dirty, spreads them over threads, and records what they changed.
class Runner {
 public:
  // What the runners of a world share.
  struct Shared {
    Scene scene;
    DerivedStore derived;
    MeshPool meshes;
    // A system with fewer dirty nodes than this stays on one thread.
    size_t parallel_threshold;
  };

  // Adds the system's columns to `shared`. All arguments must outlive this.
  Runner(const SystemCard& card, absl::Span<const KindId> kinds,
         Shared& shared);

  Shared& shared() const { return shared_; }

  // Finds the dirty nodes. Every system that this one reads must have finished.
  void BeginPass(uint64_t pass);
  absl::Span<const Handle> dirty() const { return dirty_; }

  // Calls `build` for each dirty node, perhaps concurrently.
  void ForEachDirty(absl::FunctionRef<void(Handle, Trace&)> build);

  // The nodes whose diagnostics changed in this pass.
  absl::Span<const Handle> rediagnosed() const { return rediagnosed_; }
  void AppendDiagnostics(Handle node, Diagnostics& diagnostics) const;

 private:
  void Mark(Handle node);
  void MarkReaders(const SystemCard::Input& input);
  void MarkNearbyReaders(ComponentId component);
  void ForEachChanged(const SystemCard::Input& input,
                      absl::FunctionRef<void(Handle)> visit) const;
  void Record(Handle node, Trace trace);

  const SystemCard& card_;
  const absl::Span<const KindId> kinds_;
  Shared& shared_;
  std::vector<bool> runs_on_;

  uint64_t pass_ = 0;
  NodeTable<uint64_t> marked_in_pass_;
  std::vector<Handle> dirty_;
  Interests interests_;
  absl::flat_hash_map<Handle, Diagnostics> diagnostics_;
  std::vector<Handle> rediagnosed_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_RUNNER_H_
