#ifndef LINTEL_SYSTEMS_ROOM_ENCLOSURE_H_
#define LINTEL_SYSTEMS_ROOM_ENCLOSURE_H_

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "kernel/geometry/envelope.h"
#include "kernel/schedule/context.h"
#include "lintel/v1/rooms.pb.h"
#include "systems/ceiling/ceiling.h"
#include "systems/common/convert.h"
#include "systems/element/body.h"
#include "systems/level/level.h"
#include "systems/roof/solid.h"
#include "systems/slab/components.h"
#include "systems/wall/components.h"

namespace lintel {

// Finds what is under and over one space of a level. `Node` is the level, whose
// system must read OfParent<Stack>, Named<WallSpan>, and Nearby of SlabPlan,
// CeilingPlan, RoofSolid, RoomBoundary and WallAxis.
template <typename Node>
class Enclosure {
 public:
  // `level` must outlive this object.
  Enclosure(Node& level, const v1::Room& room)
      : node_(level),
        space_(ToShape(room.outline(), room.holes())),
        bounds_(BoundsOf(space_.outline)),
        stack_(*level.template GetParent<Stack>()),
        own_(stack_.levels.at(level.id())),
        storey_(StoreyOf(room)) {}

  // Returns the height in the level at which a space with no floor begins.
  double Foot() const { return storey_.from; }

  // Returns the elevation of the floor that covers the most of the space, or
  // nothing if slabs cover under a third of it. A slab whose underside is 1.8 m
  // or more above Foot() is overhead, and does not count.
  std::optional<double> Floor() const {
    // Upside down, the highest slab is the lowest.
    LowerEnvelope floors(space_);
    for (const auto& slab : Near<SlabPlan>(node_.id())) {
      if (!IsGallery(slab)) {
        floors.Add(slab->shape, -slab->elevation);
      }
    }
    for (const auto& element : Near<RoomBoundary>(node_.id())) {
      for (const auto& [a, b, c] : element->floors) {
        const auto flipped = [](const Vec3& p) {
          return Scaled(p, {1, -1, 1});
        };
        if (a.y < Foot() + kHeadHeight) {
          floors.Add(flipped(a), flipped(b), flipped(c));
        }
      }
    }
    if (floors.CoveredShare() < 1.0 / 3) return std::nullopt;
    return 0.0 - floors.CommonestHeight().value_or(-Foot());
  }

  // Returns the height in the level at which the storey ends.
  double Head() const { return storey_.to; }

  // Returns what is over the space, by its height in the level. Where nothing
  // is, or only the rooms of the next level, Head() counts.
  LowerEnvelope Tops(double floor) const {
    LowerEnvelope tops(space_);
    AddOwn(floor, tops);
    const auto& [floor_to_floor, above, below] = own_.storey;
    if (!above.empty()) AddSlabs(above, floor_to_floor, tops);
    if (above.empty() || !IsAmidWallsOf(above)) {
      if (!above.empty()) AddRoofs(above, floor_to_floor, floor, tops);
      AddRoofs(node_.parent_id(), -own_.elevation, floor, tops);
    }
    return tops;
  }

  // True if over half of the space has something above it, on any level.
  bool IsCovered() const {
    LowerEnvelope tops(space_);
    AddOwn(Foot(), tops);
    AddRoofs(node_.parent_id(), -own_.elevation, Foot(), tops);
    for (std::string_view id = own_.storey.above;
         !id.empty() && tops.CoveredShare() <= 0.5;
         id = stack_.levels.at(id).storey.above) {
      const double height = stack_.levels.at(id).elevation - own_.elevation;
      AddSlabs(id, height, tops);
      AddCeilings(id, height, tops);
      AddRoofs(id, height, 0, tops);
    }
    return tops.CoveredShare() > 0.5;
  }

 private:
  // What is this far above a storey's foot, in metres, is over people's heads.
  static constexpr double kHeadHeight = 1.8;

  // Returns the heights in the level between which the room's storey lies. They
  // are the level's own, unless most of the room's walls begin above head
  // height, as in files whose levels all have the ground as their origin.
  Interval StoreyOf(const v1::Room& room) const {
    std::vector<double> bases;
    double top = 0;
    for (const v1::WallFace& face : room.faces()) {
      if (const auto* span = node_.template GetNamed<WallSpan>(face.wall())) {
        bases.push_back(span->base);
        top = std::max(top, span->base + span->top);
      }
    }
    std::ranges::sort(bases);
    const double foot = bases.empty() ? 0 : bases[(bases.size() - 1) / 2];
    if (foot < kHeadHeight) return {0, own_.storey.floor_to_floor};
    return {foot, top};
  }

  // True if the slab is over the room, and not its floor.
  bool IsGallery(const Related<SlabPlan>& slab) const {
    return slab->underside() >= storey_.from + kHeadHeight;
  }

  template <typename T>
  RelatedList<T> Near(std::string_view parent) const {
    return node_.template GetNearby<T>(parent, bounds_);
  }

  // True if walls of that level stand round the space, and not only beside it.
  bool IsAmidWallsOf(std::string_view level) const {
    Box around;
    for (const auto& wall : Near<WallAxis>(level)) {
      around.Add(wall->line.start());
      around.Add(wall->line.end());
    }
    return around.Touches({bounds_.centre(), bounds_.centre()});
  }

  void AddOwn(double floor, LowerEnvelope& tops) const {
    for (const auto& slab : Near<SlabPlan>(node_.id())) {
      if (IsGallery(slab)) {
        tops.Add(slab->shape, slab->underside());
      }
    }
    AddCeilings(node_.id(), 0, tops);
    AddRoofs(node_.id(), 0, floor, tops);
    AddRoofsFromBelow(floor, tops);
    AddSoffits(node_.id(), 0, tops);
  }

  // An attic's roof may stand on the level below. One there that covers little
  // of the space only runs into it.
  void AddRoofsFromBelow(double floor, LowerEnvelope& tops) const {
    const std::string& below = own_.storey.below;
    if (below.empty() || Near<RoofSolid>(below).empty()) return;
    const double height = stack_.levels.at(below).elevation - own_.elevation;
    LowerEnvelope alone(space_);
    AddRoofs(below, height, floor, alone);
    if (alone.CoveredShare() > 0.5) AddRoofs(below, height, floor, tops);
  }

  // AddSlabs, AddCeilings and AddRoofs add to `tops` the children of `parent`,
  // whose frame is `height` above the level's.

  void AddSlabs(std::string_view parent, double height,
                LowerEnvelope& tops) const {
    for (const auto& slab : Near<SlabPlan>(parent)) {
      const double underside =
          height + (slab->recessed ? slab->elevation : slab->underside());
      if (underside > Foot()) tops.Add(slab->shape, underside);
    }
    AddSoffits(parent, height, tops);
  }

  // Skips the triangles that lie wholly below head height, such as a floor's.
  void AddSoffits(std::string_view parent, double height,
                  LowerEnvelope& tops) const {
    const Vec3 lift = {0, height, 0};
    for (const auto& element : Near<RoomBoundary>(parent)) {
      for (const auto& [a, b, c] : element->soffits) {
        if (std::max({a.y, b.y, c.y}) + height > Foot() + kHeadHeight) {
          tops.Add(a + lift, b + lift, c + lift);
        }
      }
    }
  }

  void AddCeilings(std::string_view parent, double height,
                   LowerEnvelope& tops) const {
    for (const auto& ceiling : Near<CeilingPlan>(parent)) {
      if (height + ceiling->height > Foot()) {
        tops.Add(ceiling->shape, height + ceiling->height);
      }
    }
  }

  // Skips the triangles that do not rise above `floor`.
  void AddRoofs(std::string_view parent, double height, double floor,
                LowerEnvelope& tops) const {
    for (const auto& roof : Near<RoofSolid>(parent)) {
      roof->ForEachTriangle(
          Matrix{.origin = {0, height, 0}} * roof->placement,
          [&](const std::array<Vec3, 3>& corners, std::string_view) {
            const auto& [a, b, c] = corners;
            if (std::max({a.y, b.y, c.y}) > floor + kSlabTolerance) {
              tops.Add(a, b, c);
            }
          });
    }
  }

  Node& node_;
  const Shape space_;
  const Box bounds_;
  const Stack& stack_;
  const Stack::Entry& own_;
  const Interval storey_;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOM_ENCLOSURE_H_
