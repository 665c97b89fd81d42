#include "kernel/schedule/spawn_queue.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "kernel/scene/limit.h"

namespace lintel {
namespace {

// The longest id of a derived node, which also bounds how deep such nodes nest.
constexpr size_t kMaxDerivedIdBytes = 2048;
constexpr uint64_t kRankLimit = uint64_t{1} << 50;

std::string Escaped(std::string_view name) {
  return absl::StrReplaceAll(name, {{"%", "%25"}, {"/", "%2F"}});
}

// Adds to `order` the spawns of an earlier order that it does not despawn.
void Inherit(SpawnOrder earlier, SpawnOrder& order) {
  if (order.whole) return;
  std::erase_if(earlier.spawns, [&](const SpawnOrder::Child& spawn) {
    return absl::c_linear_search(order.despawns, spawn.node->id());
  });
  order.spawns.insert(order.spawns.begin(), earlier.spawns.begin(),
                      earlier.spawns.end());
}

void RemoveChildren(const SpawnOrder& order, Scene& scene) {
  for (const std::string& id : order.despawns) {
    const std::optional<Handle> child = scene.Find(id);
    if (child && scene.derived(*child)) scene.EraseDerived(*child);
  }
  if (!order.whole) return;
  absl::flat_hash_set<std::string_view> kept(order.spawns.size());
  for (const auto& spawn : order.spawns) kept.insert(spawn.node->id());
  for (const Handle child : scene.DerivedChildren(order.owner)) {
    if (!kept.contains(scene.id(child))) scene.EraseDerived(child);
  }
}

}  // namespace

std::string DerivedId(std::string_view owner, std::string_view name) {
  return owner.starts_with(kDerivedMark)
             ? absl::StrCat(owner, "/", Escaped(name))
             : absl::StrCat("@", Escaped(owner), "/", Escaped(name));
}

std::optional<Fault> SpawnOrder::Add(const Scene& scene, uint64_t rank,
                                     v1::Node child) {
  const Schema& schema = scene.schema();
  child.set_id(DerivedId(scene.id(owner),
                         child.id().empty() ? absl::StrCat(rank) : child.id()));
  if (owner == Handle::Root()) {
    child.clear_parent();
  } else {
    child.set_parent(scene.id(owner));
  }
  if (child.id().size() > kMaxDerivedIdBytes) {
    return Fault{"id",
                 absl::StrCat("would be over ", kMaxDerivedIdBytes, " bytes")};
  }
  if (const auto old = scene.Find(child.id()); old && !scene.derived(*old)) {
    return Fault{"id", "is already in use"};
  }
  if (rank >= kRankLimit) return Fault{"rank", "must be below 2^50"};
  if (child.disabled()) return Fault{"disabled", "cannot be set"};
  std::optional<Fault> fault = CheckValues(schema, child);
  if (!fault) fault = CheckParent(schema, owner.kind(), *schema.KindOf(child));
  if (!fault) {
    spawns.push_back({std::make_shared<v1::Node>(std::move(child)), rank});
  }
  return fault;
}

SpawnQueue::SpawnQueue(size_t node_limit,
                       std::shared_ptr<GeometryBudget> budget)
    : node_limit_(std::min(node_limit, kMostNodes)),
      charge_(std::move(budget)) {}

std::vector<Handle> SpawnQueue::CarryOut(std::vector<SpawnOrder> orders,
                                         Scene& scene) {
  std::erase_if(short_of_room_,
                [&](const auto& entry) { return !scene.active(entry.first); });
  std::erase_if(abandoned_, [&](Handle owner) { return !scene.active(owner); });
  for (SpawnOrder& order : orders) {
    const auto earlier = short_of_room_.find(order.owner);
    if (earlier != short_of_room_.end() && earlier->second) {
      Inherit(*std::exchange(earlier->second, std::nullopt), order);
    }
    if (scene.exists(order.owner)) RemoveChildren(order, scene);
  }
  for (auto& [owner, waiting] : short_of_room_) {
    if (waiting) orders.push_back(*std::exchange(waiting, std::nullopt));
  }
  std::ranges::sort(orders, {},
                    [&](const SpawnOrder& order) -> std::string_view {
                      return scene.id(order.owner);
                    });
  std::vector<Handle> rediagnosed;
  for (SpawnOrder& order : orders) {
    const Handle owner = order.owner;
    const bool fits = !scene.active(owner) || AddChildren(order, scene);
    if (abandoned_.erase(owner) > 0 || fits == short_of_room_.contains(owner)) {
      rediagnosed.push_back(owner);
    }
    if (fits) {
      short_of_room_.erase(owner);
    } else {
      short_of_room_[owner] = std::move(order);
    }
  }
  ChargeFor(scene, 0);
  return rediagnosed;
}

std::vector<Handle> SpawnQueue::Abandon(absl::Span<const SpawnOrder> orders,
                                        const Scene& scene) {
  std::vector<Handle> owners;
  for (const auto& [owner, whole, despawns, spawns] : orders) {
    if (!scene.active(owner)) continue;
    if (!spawns.empty() || !despawns.empty() ||
        (whole && !scene.DerivedChildren(owner).empty())) {
      abandoned_.insert(owner);
      owners.push_back(owner);
    }
  }
  return owners;
}

void SpawnQueue::GiveUpWaiting() {
  for (auto& [owner, waiting] : short_of_room_) {
    if (waiting && !waiting->whole) waiting.reset();
  }
}

bool SpawnQueue::ChargeFor(const Scene& scene, size_t more) {
  const int64_t nodes = scene.derived_count() + more;
  const int64_t growth = kBytesInADerivedNode * (nodes - charged_nodes_);
  const bool fits =
      charge_.Resize(std::max<int64_t>(charge_.bytes() + growth, 0));
  if (fits) charged_nodes_ = nodes;
  return fits;
}

bool SpawnQueue::AddChildren(const SpawnOrder& order, Scene& scene) {
  const auto is_new = [&](const SpawnOrder::Child& spawn) {
    return !scene.Find(spawn.node->id());
  };
  const auto has_room = [&](size_t more) {
    return more == 0 ||
           (scene.size() + scene.derived_count() + more <= node_limit_ &&
            ChargeFor(scene, more));
  };
  if (order.whole && !has_room(absl::c_count_if(order.spawns, is_new))) {
    return false;
  }
  for (const SpawnOrder::Child& spawn : order.spawns) {
    if (!has_room(is_new(spawn))) return false;
    scene.PutDerived(spawn.node, spawn.rank);
  }
  return true;
}

void SpawnQueue::AppendDiagnostics(const Scene& scene, Handle node,
                                   Diagnostics& diagnostics) const {
  if (abandoned_.contains(node)) {
    diagnostics.push_back(
        {"spawns-dropped",
         {scene.id(node)},
         absl::StrCat(scene.id(node),
                      ": its derived children still change after ", kMostPasses,
                      " passes, so the last change is dropped; check the "
                      "system that spawns them")});
  }
  if (!short_of_room_.contains(node)) return;
  diagnostics.push_back(
      {"too-many-nodes",
       {scene.id(node)},
       absl::StrCat(scene.id(node),
                    ": what it spawns would go past the limit max-nodes, or a "
                    "limit on geometry")});
}

}  // namespace lintel
