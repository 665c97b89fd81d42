#ifndef LINTEL_SYSTEMS_ROOM_ATTIC_H_
#define LINTEL_SYSTEMS_ROOM_ATTIC_H_

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "kernel/schedule/context.h"
#include "systems/common/kinds.h"
#include "systems/level/level.h"
#include "systems/roof/joint.h"
#include "systems/roof/own_walls.h"
#include "systems/room/finder.h"
#include "systems/slab/components.h"

namespace lintel {

// The inner faces of the roofs that enclose a level, as walls of no thickness.
// Each has its roof's id, and its front to the attic.
class AtticWalls {
 public:
  // Adds to `plan` the parts of the edges that none of its own walls covers.
  // This object must outlive `plan`.
  void Add(std::string_view roof, absl::Span<const AtticEdge> edges,
           FloorPlan& plan);
  // Gives an opening to the nearest wall of its roof, if it is in one.
  static void AddOpening(std::string_view roof, const v1::Node& opening,
                         const RoofOpening& place, FloorPlan& plan);

  // True if a roof bounds the room.
  bool Bound(const v1::Room& room) const;
  // True if the face is that of a roof toward its attic.
  bool Has(const Layout::Face& face) const {
    return face.front && roofs_.contains(face.wall);
  }

 private:
  std::deque<WallAxis> axes_;
  std::set<std::string_view> roofs_;
};

// Finds the roofs that enclose a level: its own, its building's, and those of
// the level below. `Node` is the level, whose system must read Own<v1::Level>,
// OfParent<Stack>, Named of v1::Node and RoofCutout, and Nearby of RoofJoint,
// SlabPlan and WallAxis.
template <typename Node>
class AtticFinder {
 public:
  // All three arguments must outlive this object.
  AtticFinder(Node& level, AtticWalls& walls, FloorPlan& plan)
      : node_(level), walls_(walls), plan_(plan) {}

  void AddRoofs() {
    const Stack& stack = *node_.template GetParent<Stack>();
    const Stack::Entry& own = stack.levels.at(node_.id());
    AddRoofsOf(node_.id(), 0);
    AddRoofsOf(node_.parent_id(), -own.elevation);
    if (const std::string& below = own.storey.below; !below.empty()) {
      AddRoofsOf(below, stack.levels.at(below).elevation - own.elevation);
    }
  }

 private:
  // What is this far above the level, in metres, is over people's heads.
  static constexpr double kOverhead = 1.8;

  // Returns the height of the level's floor under a roof. Returns nothing if
  // the level has neither a floor nor a wall there, so that a bare loft is no
  // room.
  std::optional<double> FloorUnder(const RoofJoint& roof) const {
    if (node_.template Get<v1::Level>()->room_floors()) {
      return v1::Slab::default_instance().elevation();
    }
    const Vec2 size = roof.Bounds().size();
    const Box middle = roof.Bounds().Grown(-std::min(size.x, size.y) / 4);
    std::optional<double> floor;
    double largest = 0;
    for (const auto& slab :
         node_.template GetNearby<SlabPlan>(node_.id(), middle)) {
      const double area = std::abs(SignedArea(slab->shape.outline));
      if (slab->underside() >= kOverhead || area <= largest) continue;
      floor = slab->elevation;
      largest = area;
    }
    if (floor) return floor;
    if (node_.template GetNearby<WallAxis>(node_.id(), middle).empty()) {
      return std::nullopt;
    }
    return 0;
  }

  void AddRoofsOf(std::string_view parent, double lift) {
    for (const auto& [id, roof] :
         node_.template GetNearby<RoofJoint>(parent, kEverywhere)) {
      if (node_.halted()) return;
      if (roof->foot + lift >= kOverhead || roof->bounds.max.y + lift <= 0) {
        continue;
      }
      const std::optional<double> floor = FloorUnder(*roof);
      if (!floor) continue;
      walls_.Add(id, AtticEdgesAt(*roof, *floor - lift), plan_);
      AddOpenings(id, Matrix{.origin = {0, lift, 0}} * roof->placement);
    }
  }

  void AddOpenings(std::string_view roof, const Matrix& placement) {
    for (const NamedChild& segment : node_.GetChildrenOfNamed(roof)) {
      for (const NamedChild& child :
           node_.GetChildrenOfNamed(segment.node->id())) {
        const auto* const cutout =
            node_.template GetNamed<RoofCutout>(child.node->id());
        if (cutout == nullptr) continue;
        AtticWalls::AddOpening(
            roof, *child.node,
            RoofOpening::Of(*segment.node, *cutout, placement), plan_);
      }
    }
  }

  Node& node_;
  AtticWalls& walls_;
  FloorPlan& plan_;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOM_ATTIC_H_
