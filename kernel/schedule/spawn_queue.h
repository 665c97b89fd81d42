#ifndef LINTEL_KERNEL_SCHEDULE_SPAWN_QUEUE_H_
#define LINTEL_KERNEL_SCHEDULE_SPAWN_QUEUE_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/scene/diagnostic.h"
#include "kernel/scene/scene.h"

namespace lintel {

// The most passes that one update runs: enough for the deepest nest of derived
// nodes. It stops a system that keeps undoing what it spawned.
inline constexpr int kMostPasses = 1100;

// What a system asks for the derived children of one node.
struct SpawnOrder {
  struct Birth {
    NodePtr node;
    uint64_t rank;
  };

  // Names and checks a child of `owner`, and adds it unless it is at fault.
  std::optional<Fault> Add(const Scene& scene, uint64_t rank, v1::Node child);

  Handle owner;
  // The children that are not among the births go too.
  bool whole = false;
  std::vector<std::string> deaths;
  std::vector<Birth> births;
};

// The id of a derived node, such as "@row/3". No two owners and names share
// one.
std::string DerivedId(std::string_view owner, std::string_view name);

// Carries out orders between passes, as far as the limit on nodes allows.
class SpawnQueue {
 public:
  explicit SpawnQueue(size_t node_limit);

  // An order with no room waits for some. Returns the owners whose warning of
  // that came or went.
  std::vector<Handle> CarryOut(std::vector<SpawnOrder> orders, Scene& scene);

  // Call it when passes will free no more room. Only whole orders wait on.
  void GiveUpWaiting();

  // Drops orders, for want of passes. Returns the owners that are warned of it,
  // as they are until a later order of theirs is carried out.
  std::vector<Handle> Abandon(absl::Span<const SpawnOrder> orders,
                              const Scene& scene);

  void AppendDiagnostics(const Scene& scene, Handle node,
                         Diagnostics& diagnostics) const;

 private:
  // False if not all of them fit.
  bool GiveBirths(const SpawnOrder& order, Scene& scene) const;

  const size_t node_limit_;
  // By owner: the last order, if it did not fit and is still to be tried.
  std::map<Handle, std::optional<SpawnOrder>> short_of_room_;
  // The owners whose last order was abandoned.
  std::set<Handle> abandoned_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_SPAWN_QUEUE_H_
