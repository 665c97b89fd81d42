#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "systems/procedural/parts.h"

namespace lintel {
namespace {

constexpr size_t kDeepestNest = 8;

// Returns how many nodes a copy of `node` counts as: one, and one more for each
// 1,024 bytes of its text, which viewers and exports get anew for every copy.
double WeightOf(const v1::Node& node) {
  constexpr double kBytesInANode = 1024;
  size_t bytes = node.name().size() + node.label().text().size() +
                 node.sprite().uri().size() +
                 node.item().asset().ByteSizeLong();
  for (const auto& [slot, material] : node.slots()) {
    bytes += slot.size() + material.size();
  }
  return 1 + std::floor(bytes / kBytesInANode);
}

struct DemandSystem {
  static constexpr std::string_view kName = "procedural.demand";
  using Query = List<v1::Array, v1::Emitter>;
  using Reads = List<Own<v1::Array>, Own<v1::Emitter>, Named<v1::Node>>;
  using Writes = List<Demand>;

  static void BuildNode(NodeContext<DemandSystem>& node) noexcept;
};

// Counts the nodes that a copy of a subtree takes, from authored state alone.
class CopySizer {
 public:
  explicit CopySizer(NodeContext<DemandSystem>& node) : node_(node) {}

  // Returns the count for the subtree at `source`, or nothing if arrays within
  // it copy themselves or nest too deep.
  std::optional<double> SizeOf(std::string_view source) {
    if (const auto known = sizes_.find(source); known != sizes_.end()) {
      return known->second;
    }
    const v1::Node* top = node_.GetNamed<v1::Node>(source);
    if (top == nullptr || source.starts_with(kDerivedMark)) return 0;
    if (nest_ == kDeepestNest) return std::nullopt;
    ++nest_;
    const std::optional<double> size = Walk(*top);
    --nest_;
    return sizes_[source] = size;
  }

 private:
  std::optional<double> Walk(const v1::Node& top) {
    double size = 0;
    for (std::vector pending = {&top}; !pending.empty();) {
      const v1::Node& next = *pending.back();
      pending.pop_back();
      size += WeightOf(next) *
              (1 + (next.has_emitter() ? ParticlesIn(next.emitter()) : 0));
      if (next.has_array()) {
        const std::optional<double> each = SizeOf(next.array().source());
        if (!each) return std::nullopt;
        size += CopiesIn(next.array()) * *each;
      }
      for (const auto& [child, rank] : node_.GetChildrenOfNamed(next.id())) {
        if (!rank) pending.push_back(child);
      }
    }
    return size;
  }

  NodeContext<DemandSystem>& node_;
  absl::flat_hash_map<std::string_view, std::optional<double>> sizes_;
  size_t nest_ = 0;
};

void DemandSystem::BuildNode(NodeContext<DemandSystem>& node) noexcept {
  if (const auto* emitter = node.Get<v1::Emitter>()) {
    return node.Set(Demand{ParticlesIn(*emitter) *
                           WeightOf(*node.GetNamed<v1::Node>(node.id()))});
  }
  const v1::Array& array = *node.Get<v1::Array>();
  const std::optional<double> size = CopySizer(node).SizeOf(array.source());
  if (!size) {
    node.Warn("array-copies-itself",
              absl::StrCat("its source holds an array that copies itself, or "
                           "arrays that nest over ",
                           kDeepestNest, " deep"));
  } else if (*size == 0) {
    node.Warn("source-missing",
              absl::StrCat("its source \"", array.source(),
                           "\" is missing, disabled or derived"));
  } else {
    node.Set(Demand{CopiesIn(array) * *size});
  }
}

struct BudgetSystem {
  static constexpr std::string_view kName = "procedural.budget";
  using Query = List<SceneRoot>;
  using Reads = List<OfAll<Demand>, OfAll<v1::Node>>;
  using Writes = List<Budget>;

  void Update(Context<BudgetSystem>& ctx) noexcept {
    ctx.ForEach([&](NodeContext<BudgetSystem>& root) {
      Budget budget;
      double room = ctx.room_for_nodes();
      for (const auto& [id, demand] : ctx.View<Demand>()) {
        if (demand.nodes <= room) {
          room -= demand.nodes;
        } else {
          budget.refused.emplace(id);
        }
      }
      root.Set(std::move(budget));
    });
  }
};

}  // namespace

void AddBudget(Plugin& plugin) {
  plugin.AddSystem<DemandSystem>();
  plugin.AddSystem<BudgetSystem>();
}

}  // namespace lintel
