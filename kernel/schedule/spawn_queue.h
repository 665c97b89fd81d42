#ifndef LINTEL_KERNEL_SCHEDULE_SPAWN_QUEUE_H_
#define LINTEL_KERNEL_SCHEDULE_SPAWN_QUEUE_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/budget.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/scene.h"

namespace lintel {

// The most passes that one update runs: enough for the deepest nest of derived
// nodes. It stops a system that keeps undoing what it spawned.
inline constexpr int kMostPasses = 1100;

// The changes that a system asks for in the derived children of one node.
struct SpawnOrder {
  struct Child {
    NodePtr node;
    uint64_t rank;
  };

  // Gives `child` its derived id and its parent, validates it, and adds it to
  // `spawns`. Returns the fault instead if it is not valid.
  std::optional<Fault> Add(const Scene& scene, uint64_t rank, v1::Node child);

  Handle owner;
  // True if `spawns` lists all the owner's derived children, so that any others
  // are removed.
  bool whole = false;
  // The ids of the children to remove.
  std::vector<std::string> despawns;
  // The children to add or replace.
  std::vector<Child> spawns;
};

// Returns the id of a derived node, such as "@row/3" for the child "3" of
// "row". Different owners or names always give different ids.
std::string DerivedId(std::string_view owner, std::string_view name);

// Applies spawn orders between passes, as far as the limit on nodes and the
// budget for geometry allow.
class SpawnQueue {
 public:
  SpawnQueue(size_t node_limit, std::shared_ptr<GeometryBudget> budget);

  // Raises the limit to the most nodes that a scene can hold.
  void LiftLimit() { node_limit_ = kMostNodes; }

  // Applies `orders`. One that would exceed the node limit is tried again in
  // later calls, and its owner is warned. Returns the owners whose warnings
  // changed.
  std::vector<Handle> CarryOut(std::vector<SpawnOrder> orders, Scene& scene);

  // Drops the waiting orders, except `whole` ones. Call this when no further
  // pass will free room.
  void GiveUpWaiting();

  // Drops `orders` because an update has reached kMostPasses. Returns the
  // owners that get a warning, which lasts until a later order of theirs is
  // applied.
  std::vector<Handle> Abandon(absl::Span<const SpawnOrder> orders,
                              const Scene& scene);

  // Returns the owners whose last order did not fit.
  auto short_of_room() const { return std::views::keys(short_of_room_); }

  void AppendDiagnostics(const Scene& scene, Handle node,
                         Diagnostics& diagnostics) const;

 private:
  static constexpr size_t kMostNodes = Handle::kMaxRows / 2;

  // Adds the order's children, and returns false if not all of them fit. A
  // `whole` order adds all or none.
  bool AddChildren(const SpawnOrder& order, Scene& scene);
  // Charges for the scene's derived nodes and `more`. Returns false if they do
  // not fit.
  bool ChargeFor(const Scene& scene, size_t more);

  size_t node_limit_;
  Charge charge_;
  // The derived nodes that are paid for, here or by the world that this is a
  // fork of.
  int64_t charged_nodes_ = 0;
  // The owners whose last order did not fit, each with that order if it is
  // still to be tried again.
  std::map<Handle, std::optional<SpawnOrder>> short_of_room_;
  // The owners whose last order was abandoned.
  std::set<Handle> abandoned_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_SPAWN_QUEUE_H_
