#ifndef LINTEL_SYSTEMS_ROOF_REACH_H_
#define LINTEL_SYSTEMS_ROOF_REACH_H_

#include <string_view>
#include <vector>

#include "kernel/schedule/plugin.h"
#include "systems/roof/joint.h"
#include "systems/wall/roofline.h"

// A roof looks for the walls that reach it, and not each wall for a roof, so
// that a building whose walls only carry its roofs pays next to nothing.

namespace lintel {

// The walls that reach into a roof's bounds. Most roofs have no such component.
struct RoofReach {
  static constexpr std::string_view kName = "_RoofReach";

  // A wall, whose level's frame is `lift` above that of the roof's parent.
  struct Wall {
    friend bool operator==(const Wall&, const Wall&) = default;

    std::string id;
    double lift;
  };

  Box Bounds() const { return bounds; }

  friend bool operator==(const RoofReach&, const RoofReach&) = default;

  // The levels of the walls that meet roofs, in order of id.
  std::vector<LiftedParent> levels;
  // The walls that have TOP_THROUGH_ROOF, in order of id.
  std::vector<Wall> passing;
  Box bounds;
};

// Returns the space that walls take from a roof's own walls. `node` is the
// roof, whose system must read Own<RoofReach> and Nearby<WallInRoof>.
template <typename Node>
TakenSpace SpaceOfWallsIn(Node& node, const RoofJoint& roof) {
  const RoofReach* const reach = node.template Get<RoofReach>();
  if (reach == nullptr) return {};
  const std::optional<Matrix> to_roof = roof.placement.Inverse();
  if (!to_roof) return {};
  TakenSpace taken = {.to_roof = *to_roof};
  for (const auto& [level, lift] : reach->levels) {
    for (const auto& wall :
         node.template GetNearby<WallInRoof>(level, reach->bounds)) {
      for (const auto& [plan, y] : wall->blocks) {
        if (y.to + lift <= roof.foot + 1e-3) continue;
        taken.blocks.push_back({plan, {y.from + lift, y.to + lift}});
      }
    }
  }
  return taken;
}

// Adds the systems that give roofs their RoofReach and RoofDeck and levels
// their LevelRoofs, and that warn of walls which come out through a roof.
void AddReach(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_REACH_H_
