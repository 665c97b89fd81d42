#include "systems/level/level.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "lintel/v1/elements.pb.h"
#include "systems/common/lengths.h"
#include "systems/common/traits.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

Stack StackUp(RelatedList<v1::Level> levels) {
  absl::c_sort(levels, [](const auto& a, const auto& b) {
    return std::pair(a->ordinal(), a.id) < std::pair(b->ordinal(), b.id);
  });
  Stack stack;
  double elevation = levels.empty() ? 0 : levels.front()->offset();
  for (size_t i = 0; i < levels.size(); ++i) {
    Storey storey = {levels[i]->height()};
    if (i + 1 < levels.size()) {
      storey.floor_to_floor += levels[i + 1]->offset();
      storey.above = levels[i + 1].id;
    }
    if (i > 0) storey.below = levels[i - 1].id;
    stack.levels[levels[i].id] = {static_cast<int>(i), elevation, storey};
    elevation += storey.floor_to_floor;
  }
  return stack;
}

struct StackSystem {
  static constexpr std::string_view kName = "level.stack";
  using Query = List<v1::Building, v1::Site, SceneRoot>;
  using Reads = List<OfChildren<v1::Level>>;
  using Writes = List<Stack>;

  static void BuildNode(NodeContext<StackSystem>& node) noexcept {
    node.Set(StackUp(node.GetChildren<v1::Level>()));
  }
};

struct PlaceSystem {
  static constexpr std::string_view kName = "level.place";
  using Query = List<v1::Level>;
  using Reads = List<Own<v1::Level>, OfParent<Stack>>;
  using Writes = List<Placement, Storey>;

  static void BuildNode(NodeContext<PlaceSystem>& node) noexcept {
    const Stack::Entry& entry = node.GetParent<Stack>()->levels.at(node.id());
    node.Set(Placement{Frame::At({0, entry.elevation, 0})});
    node.Set(entry.storey);
    CheckUnits(node, "level.height", node.Get<v1::Level>()->height(), 3, 100);
  }
};

}  // namespace

Plugin LevelPlugin() {
  Plugin plugin("level");
  plugin.AddKind<v1::Building>({KindsOf<v1::Site, v1::Group, SceneRoot>()});
  plugin.AddKind<v1::Level>({KindsOf<v1::Building, v1::Site, SceneRoot>(),
                             /*placed_by=*/PlaceSystem::kName});
  plugin.AddSystem<StackSystem>();
  plugin.AddSystem<PlaceSystem>();
  plugin.Describe<v1::Building>({.category = Traits::Class::kBuilding});
  plugin.Describe<v1::Level>({.category = Traits::Class::kStorey});
  return plugin;
}

}  // namespace lintel
