#include "systems/roof/reach.h"

#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "systems/level/neighbours.h"
#include "systems/roof/labels.h"
#include "systems/roof/solid.h"

namespace lintel {
namespace {

struct ReachSystem {
  static constexpr std::string_view kName = "roof.reach";
  using Query = List<v1::Roof>;
  using Reads = List<Own<RoofJoint>, OfParent<Storey>, Named<Storey>,
                     OfParent<Stack>, Nearby<WallAxis>, Nearby<TallWall>,
                     Named<WallSpan>, Named<v1::Node>>;
  using Writes = List<RoofReach>;
  using Node = NodeContext<ReachSystem>;

  // The lift of each level and each passing wall, by id.
  struct Found {
    std::map<std::string_view, double> levels;
    std::map<std::string_view, double> passing;
  };

  static void Consider(Node& node, std::string_view id, double lift, bool tall,
                       Found& found) {
    constexpr double kTouching = 1e-3;
    const RoofJoint& roof = *node.Get<RoofJoint>();
    const WallSpan* const span = node.GetNamed<WallSpan>(id);
    if (span == nullptr || lift + span->base >= roof.bounds.max.y) return;
    const double top = lift + span->base + span->top - kTouching;
    if (!tall && top <= roof.bounds.min.y) return;
    const v1::Node& wall = *node.GetNamed<v1::Node>(id);
    const v1::Wall::Top rule = wall.wall().top();
    if (rule == v1::Wall::TOP_ROOF ||
        (MeetsRoofs(wall.wall()) && top > roof.bounds.min.y)) {
      found.levels[wall.parent()] = lift;
    } else if (rule == v1::Wall::TOP_THROUGH_ROOF && top > roof.foot) {
      found.passing[id] = lift;
    }
  }

  template <typename T>
  static void Search(Node& node, Interval heights, Found& found) {
    constexpr bool kTall = std::is_same_v<T, TallWall>;
    const Box plan = node.Get<RoofJoint>()->Bounds();
    for (const auto& wall : node.GetNearby<T>(plan)) {
      Consider(node, wall.id, 0, kTall, found);
    }
    for (const auto& [wall, lift] :
         GetNearbyInBuilding<T>(node, plan, heights)) {
      Consider(node, wall.id, lift, kTall, found);
    }
  }

  static void BuildNode(Node& node) noexcept {
    const RoofJoint* const roof = node.Get<RoofJoint>();
    if (roof == nullptr) return;
    const Box3& bounds = roof->bounds;
    Found found;
    Search<WallAxis>(node, {bounds.min.y - TallWall::kMargin, bounds.max.y},
                     found);
    Search<TallWall>(node, {-Box::kFar, 0}, found);
    if (found.levels.empty() && found.passing.empty()) return;
    RoofReach reach = {.bounds = bounds.plan()};
    for (const auto& [id, lift] : found.levels) {
      reach.levels.push_back({std::string(id), lift});
    }
    for (const auto& [id, lift] : found.passing) {
      reach.passing.push_back({std::string(id), lift});
    }
    node.Set(std::move(reach));
  }
};

// Where the roofs of a building are. A building has this only if some wall that
// meets roofs reaches one. The wall must then see the others too, to tell a
// roof that is over it from one that only runs into it.
struct BuildingRoofs {
  static constexpr std::string_view kName = "_BuildingRoofs";

  friend bool operator==(const BuildingRoofs&, const BuildingRoofs&) = default;

  // The roofs' parents in order of id, with their heights in the building.
  std::vector<LiftedParent> parents;
  // The ids of the levels whose walls reach a roof.
  std::set<std::string> reaching;
};

struct BuildingRoofsSystem {
  static constexpr std::string_view kName = "roof.building";
  using Query = List<v1::Building, v1::Site, SceneRoot>;
  using Reads = List<Own<Stack>, Nearby<RoofReach>, Nearby<RoofJoint>>;
  using Writes = List<BuildingRoofs>;

  static void BuildNode(NodeContext<BuildingRoofsSystem>& node) noexcept {
    const Stack* const stack = node.Get<Stack>();
    if (stack == nullptr || stack->levels.empty()) return;
    std::map<std::string_view, double> lifts = {{node.id(), 0}};
    for (const auto& [id, entry] : stack->levels) lifts[id] = entry.elevation;
    BuildingRoofs roofs;
    for (const auto& [id, lift] : lifts) {
      for (const auto& roof : node.GetNearby<RoofReach>(id, kEverywhere)) {
        for (const LiftedParent& level : roof->levels) {
          roofs.reaching.insert(level.id);
        }
      }
    }
    if (roofs.reaching.empty()) return;
    for (const auto& [id, lift] : lifts) {
      if (node.GetNearby<RoofJoint>(id, kEverywhere).empty()) continue;
      roofs.parents.push_back({std::string(id), lift});
    }
    node.Set(std::move(roofs));
  }
};

struct LevelRoofsSystem {
  static constexpr std::string_view kName = "roof.level";
  using Query = List<v1::Level>;
  using Reads = List<OfParent<BuildingRoofs>, OfParent<Stack>>;
  using Writes = List<LevelRoofs>;

  static void BuildNode(NodeContext<LevelRoofsSystem>& node) noexcept {
    const BuildingRoofs* const building = node.GetParent<BuildingRoofs>();
    if (building == nullptr) return;
    LevelRoofs roofs;
    if (building->reaching.contains(node.id())) {
      roofs.parents = building->parents;
      const double own =
          node.GetParent<Stack>()->levels.at(node.id()).elevation;
      for (LiftedParent& parent : roofs.parents) parent.lift -= own;
    }
    node.Set(std::move(roofs));
  }
};

struct DeckSystem {
  static constexpr std::string_view kName = "roof.deck";
  static constexpr size_t kCost = 12;
  using Query = List<v1::Roof>;
  using Reads =
      List<Own<RoofJoint>, OfParent<LevelRoofs>, OfParent<BuildingRoofs>>;
  using Writes = List<RoofDeck>;
  using Undersides = std::vector<Underside>;

  void BuildNode(NodeContext<DeckSystem>& node) noexcept {
    const RoofJoint* const roof = node.Get<RoofJoint>();
    if (roof == nullptr || (node.GetParent<LevelRoofs>() == nullptr &&
                            node.GetParent<BuildingRoofs>() == nullptr)) {
      return;
    }
    auto undersides = found.Find(roof->digest);
    if (undersides == nullptr) {
      undersides = std::make_shared<const Undersides>(UndersidesOf(*roof));
      if (node.halted()) return;
      undersides = found.Keep(roof->digest, std::move(undersides));
    }
    node.Set(RoofDeck{std::move(undersides), roof->digest, roof->placement,
                      roof->Bounds()});
  }

  WeakCache<Undersides> found;
};

struct PiercingSystem {
  static constexpr std::string_view kName = "roof.piercing";
  using Query = List<v1::Roof>;
  using Reads =
      List<Own<RoofReach>, Own<RoofSolid>, Named<WallAxis>, Named<WallSpan>>;
  using Writes = List<>;

  // True if the shingles cross both faces of the wall. A roof that only ends in
  // a wall does not.
  static bool Pierces(const WallAxis& axis, const WallSpan& span, double lift,
                      const RoofSolid& roof) {
    constexpr double kLeast = 0.005;
    std::vector<SurfaceCell> shingles;
    const auto add = [&](const std::array<Vec3, 3>& at, std::string_view slot) {
      if (!IsShingles(slot)) return;
      if (auto cell = CellOf(at, Cross(at[1] - at[0], at[2] - at[0]))) {
        shingles.push_back(*std::move(cell));
      }
    };
    roof.ForEachTriangle(ToWallFrame(axis, span.base + lift) * roof.placement,
                         add);
    const auto crosses = [&](const TopRun& run) {
      return run.to.x - run.from.x > kLeast &&
             std::min(run.from.y, run.to.y) < span.top - kLeast &&
             std::max(run.from.y, run.to.y) > kLeast;
    };
    return absl::c_all_of(std::array{-1, 1}, [&](int side) {
      return absl::c_any_of(RunsOver(shingles, axis, side * axis.half_thickness,
                                     {0, axis.line.length()}),
                            crosses);
    });
  }

  static void BuildNode(NodeContext<PiercingSystem>& node) noexcept {
    const RoofReach* const reach = node.Get<RoofReach>();
    const RoofSolid* const roof = node.Get<RoofSolid>();
    if (reach == nullptr || roof == nullptr) return;
    for (const auto& [id, lift] : reach->passing) {
      if (node.halted()) return;
      if (!Pierces(*node.GetNamed<WallAxis>(id), *node.GetNamed<WallSpan>(id),
                   lift, *roof)) {
        continue;
      }
      node.WarnOf(id, "wall-pierces-roof",
                  absl::StrCat("it comes out through ", node.id(),
                               "; to stop it there, set wall.top to "
                               "TOP_UNDER_ROOF or TOP_ROOF"),
                  {node.id()});
    }
  }
};

}  // namespace

void AddReach(Plugin& plugin) {
  plugin.AddSystem<ReachSystem>();
  plugin.AddSystem<BuildingRoofsSystem>();
  plugin.AddSystem<LevelRoofsSystem>();
  plugin.AddSystem<DeckSystem>();
  plugin.AddSystem<PiercingSystem>();
}

}  // namespace lintel
