#include "systems/elevator/elevator.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/lengths.h"
#include "systems/common/symbols.h"
#include "systems/elevator/shaft.h"
#include "systems/level/level.h"
#include "systems/stair/wells.h"

namespace lintel {
namespace {

// The holes in floors clear the shaft by this much all round, in metres.
constexpr double kClearance = 0.08;

// Returns the elevation of each level in order, and then that of the top of the
// highest. A building with no levels counts as having one of no height.
std::vector<double> ElevationsOf(const Stack& stack) {
  std::vector<double> elevations(std::max<size_t>(stack.levels.size(), 1) + 1);
  for (const auto& [id, level] : stack.levels) {
    elevations[level.rank] = level.elevation;
    if (!level.storey.above.empty()) continue;
    elevations.back() = level.elevation + level.storey.floor_to_floor;
  }
  return elevations;
}

struct ElevatorSystem {
  static constexpr std::string_view kName = "elevator.build";
  using Query = List<v1::Elevator>;
  using Reads = List<Own<v1::Elevator>, Own<v1::Transform>, OfParent<Stack>>;
  using Writes = List<ElevatorShaft, StackWell, Parts>;
  using Node = NodeContext<ElevatorSystem>;

  // Returns the rank of the level that `field` names, if it names one.
  static std::optional<int> RankOf(Node& node, std::string_view field,
                                   const std::string& id) {
    const auto& levels = node.GetParent<Stack>()->levels;
    if (const auto level = levels.find(id); level != levels.end()) {
      return level->second.rank;
    }
    if (!id.empty()) {
      node.Warn("level-missing",
                absl::StrCat("elevator.", field, " names \"", id,
                             "\", which is no level of its building"));
    }
    return std::nullopt;
  }

  static void BuildNode(Node& node) noexcept {
    const v1::Elevator& elevator = *node.Get<v1::Elevator>();
    CheckUnits(node, "elevator.width", elevator.width(), 2, 50);
    const std::vector<double> elevations =
        ElevationsOf(*node.GetParent<Stack>());
    const int last = static_cast<int>(elevations.size()) - 2;
    const std::optional<int> rest =
        RankOf(node, "cab_level", elevator.cab_level());
    const int from = RankOf(node, "from_level", elevator.from_level())
                         .value_or(rest.value_or(0));
    const int to = RankOf(node, "to_level", elevator.to_level())
                       .value_or(std::min(from + 1, last));
    const auto [lowest, highest] = std::minmax(from, to);
    const ElevatorShaft shaft = {
        .clear = {std::max(elevator.shaft_width(), elevator.width()),
                  std::max(elevator.shaft_depth(), elevator.depth())},
        .wall = elevator.wall_thickness(),
        .door = {std::min(elevator.door_width(), elevator.width() - 0.18),
                 std::min(elevator.door_height(), elevator.cab_height() - 0.1)},
        .landings = {elevations.begin() + lowest,
                     elevations.begin() + highest + 1},
        .cab = elevations[rest && *rest >= lowest && *rest <= highest ? *rest
                                                                      : from],
        .top = std::max(elevations[highest + 1],
                        elevations[lowest] + elevator.cab_height() + 0.3)};
    node.Set(StackWell{PlacedInPlan(shaft.Outline(kClearance),
                                    ToTransform(node.Get<v1::Transform>())),
                       lowest, highest});
    Assembly parts(node.meshes(),
                   absl::StrCat(kName, elevator.SerializeAsString()));
    AddElevatorParts(elevator, shaft, parts);
    SetParts(node, std::move(parts));
    node.Set(shaft);
  }
};

// Draws the shaft's walls, with a gap for the door, round a crossed rectangle.
void DrawElevator(const NodeInPlan& placed, const PlanSheet& sheet) {
  const ElevatorShaft& shaft = *placed.view.Get<ElevatorShaft>();
  const auto in_plan = [&](Ring ring) {
    return Placed(placed.placement, std::move(ring));
  };
  const Ring clear = in_plan(Rectangle({}, shaft.clear));
  sheet.Begin(RoleOf(placed), placed.id);
  sheet.Polygon({in_plan(shaft.Outline()), {clear}}, {.fill = "#222"});
  sheet.Polygon({in_plan(Rectangle({0, -(shaft.clear.y + shaft.wall) / 2},
                                   {shaft.door.x, shaft.wall}))},
                {.fill = "#fff"});
  sheet.Line({clear[0], clear[2]}, {.width = 0.12});
  sheet.Line({clear[1], clear[3]}, {.width = 0.12});
  sheet.End();
}

// The length is the distance that the cab travels.
Takeoff MeasureElevator(const NodeView& node) {
  const ElevatorShaft& shaft = *node.Get<ElevatorShaft>();
  return {shaft.landings.back() - shaft.landings.front(),
          SignedArea(shaft.Outline()), shaft.clear.x * shaft.clear.y};
}

}  // namespace

Plugin ElevatorPlugin() {
  Plugin plugin("elevator");
  plugin.AddKind<v1::Elevator>(
      HoldingAnything(KindsOf<v1::Building, v1::Site, SceneRoot>()),
      ElevatorSlots());
  plugin.AddSystem<ElevatorSystem>();
  plugin.Describe<v1::Elevator>({.ifc_class = "IfcTransportElement",
                                 .ifc_type = "ELEVATOR",
                                 .solids_overlap = true,
                                 .measure = MeasureElevator,
                                 .draw_walls = DrawElevator});
  return plugin;
}

}  // namespace lintel
