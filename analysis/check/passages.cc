#include "analysis/check/passages.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/offset.h"
#include "kernel/geometry/outlines.h"
#include "kernel/geometry/work.h"

namespace lintel::check {
namespace {

// True if something `width` wide can pass within the room from each of `doors`
// to the others.
bool Connects(const Shape& room, absl::Span<const Vec2> doors, double width) {
  // A door's middle is within this of the room's face, in metres.
  constexpr double kDeepestReveal = 0.35;
  const std::vector<Shape> pieces =
      PiecesOf(Resolve(room, kSmallestFeature).value_or(Region()));
  size_t edges = 0;
  for (const Shape& piece : pieces) {
    edges += piece.outline.size();
    for (const Ring& hole : piece.holes) edges += hole.size();
  }
  const auto cores =
      Offset(pieces, std::vector(edges, -width / 2), kSmallestFeature);
  return !cores || std::ranges::any_of(*cores, [&](const Shape& core) {
    // A core stops short of a square corner by half the width's diagonal.
    return std::ranges::all_of(doors, [&](Vec2 door) {
      return Covers(core, door, width / std::numbers::sqrt2 + kDeepestReveal);
    });
  });
}

// Returns the plans of the treads that one cannot walk across or under, by
// room. They are in the way in the room that they rise from, and leave a well
// in the one that they rise to.
absl::flat_hash_map<const PlacedRoom*, std::vector<Ring>> TreadsInTheWay(
    absl::Span<const Stair> stairs, const RoomMap& rooms) {
  constexpr Interval kInTheWay = {0.3, 1.9};
  absl::flat_hash_map<const PlacedRoom*, std::vector<Ring>> found;
  for (const Stair& stair : stairs) {
    for (const Stair::Tread& tread : stair.treads) {
      for (const double lift : {0.0, kInTheWay.to}) {
        const PlacedRoom* const room =
            rooms.At(tread.middle + Vec3{0, lift, 0});
        const double apart =
            room != nullptr ? std::abs(tread.middle.y - room->floor) : 0;
        if (apart > kInTheWay.from && apart < kInTheWay.to) {
          found[room].push_back(ConvexHull(tread.corners));
        }
      }
    }
  }
  return found;
}

// Returns the floor of rooms that are open to each other, if it is one piece.
std::optional<Shape> FloorOf(absl::Span<const PlacedRoom* const> space) {
  std::vector<Ring> rings;
  const auto add = [&](Ring ring, bool is_hole) {
    if ((SignedArea(ring) < 0) != is_hole) std::ranges::reverse(ring);
    rings.push_back(std::move(ring));
  };
  for (const PlacedRoom* room : space) {
    add(room->shape.outline, false);
    for (const Ring& hole : room->shape.holes) add(hole, true);
  }
  std::vector<Shape> pieces = UnionOf(rings);
  return pieces.size() == 1 ? std::optional(std::move(pieces[0]))
                            : std::nullopt;
}

// `goals` are the points that must be joined, and `treads` what is in the way.
void CheckWayThrough(absl::Span<const PlacedRoom* const> space,
                     absl::Span<const Vec2> goals,
                     absl::Span<const Ring> treads, Survey& survey) {
  const double limit = survey.limits.min_passage_width();
  if (goals.size() < (treads.empty() ? 2 : 1) || limit == 0) return;
  std::optional<Shape> free = FloorOf(space);
  if (!free) return;
  free->holes.insert(free->holes.end(), treads.begin(), treads.end());
  if (Connects(*free, goals, limit - Survey::kSlack)) return;
  Interval width = {0, limit};
  while (width.length() > Survey::kSlack / 2 && !Work::Halted()) {
    const double middle = (width.from + width.to) / 2;
    (Connects(*free, goals, middle) ? width.from : width.to) = middle;
  }
  std::vector<std::string> ids(space.size());
  std::ranges::transform(space, ids.begin(), &PlacedRoom::id);
  survey.Add("passage-narrow", std::move(ids), width.from, limit, "m",
             space.size() == 1
                 ? "the way to or between its doors narrows to $0, and needs $1"
                 : "the way through it and the rooms that are open to it "
                   "narrows to $0, and needs $1",
             "move its walls apart, or move a door or a stair");
}

// The height that one needs to walk upright, in metres.
constexpr double kHeadHeight = 1.85;

// Returns the piece of furniture that stands or hangs over a point of a floor,
// or null. A rug is none.
const PlacedNode* FurnitureAt(const Survey& survey, const Vec3& point) {
  constexpr double kAnkle = 0.1;
  const World& world = survey.model.snapshot->world();
  const auto cast = [&](double up) {
    return survey.model.snapshot->Get<RayIndex>().Cast(
        {point + Vec3{0, kAnkle, 0}, {0, up, 0}}, [&](Handle node) {
          return ModelNode::TraitsOf(world, node).category ==
                 Traits::Class::kFurnishing;
        });
  };
  const auto over = cast(1);
  if (!over) return nullptr;
  if (kAnkle + over->distance < kHeadHeight) return over->node;
  // Within a tall piece, both rays hit that piece.
  const auto under = cast(-1);
  return under && under->node == over->node ? over->node : nullptr;
}

// Returns what else keeps one from standing there: a stair, a railing, or what
// lies at the bottom of a well.
const PlacedNode* ObstacleAt(const Survey& survey, const Vec3& point) {
  const auto hit = survey.Cast(point + Vec3{0, kHeadHeight, 0}, {0, -1, 0});
  if (!hit) return nullptr;
  const double height = kHeadHeight - hit->distance;
  if (std::abs(height) <= survey.limits.max_riser() + Survey::kSlack) {
    return nullptr;
  }
  const std::string_view kind = hit->node->node->counted_as();
  return height < 0 || kind == "stair" || kind == "fence" || kind == "railing"
             ? hit->node
             : nullptr;
}

// Probes the floor in front of a door's middle and of both its sides. Furniture
// may stand before the sides.
void CheckFloorBefore(const PlacedNode& door, const PlacedRoom& room,
                      Survey& survey) {
  constexpr double kStep = 0.05;
  const auto [middle, inward, width, heights] = survey.DoorwayOf(door, room);
  const double limit = survey.limits.min_passage_width();
  for (const double side : {0.0, -0.45, 0.45}) {
    const Vec2 start = middle + Left(inward) * (side * width);
    const Intervals inside =
        CoveredFractions(room.shape, start, start + inward, 0);
    for (int step = 0; !inside.empty() && (step + 0.5) * kStep < limit;
         ++step) {
      const Vec2 point =
          start + inward * (inside.front().from + (step + 0.5) * kStep);
      if (!Covers(room.shape, point, 0)) break;
      const PlacedNode* obstacle =
          ObstacleAt(survey, AtHeight(point, room.floor));
      if (obstacle == nullptr && side == 0) {
        obstacle = FurnitureAt(survey, AtHeight(point, room.floor));
      }
      if (obstacle == nullptr) continue;
      const std::string& id = obstacle->id();
      const bool is_drop = survey.FloorUnder(AtHeight(
                               point, room.floor + kStep)) < room.floor - kStep;
      survey.Add("door-blocked", {door.id(), id}, step * kStep, limit, "m",
                 absl::StrCat("at its ", side == 0 ? "middle" : "side",
                              " it has $0 of floor before ",
                              is_drop ? "a drop" : id, ", and needs $1"),
                 "move one of them");
      return;
    }
  }
}

}  // namespace

void CheckPassages(absl::Span<const Stair> stairs, Survey& survey) {
  absl::flat_hash_map<const PlacedRoom*, Ring> doors;
  const double limit = survey.limits.min_door_width();
  for (const PlacedNode& door : survey.nodes) {
    if (!IsOpening(door, "door") || Work::Halted()) continue;
    const std::array<const PlacedRoom*, 2> rooms = survey.rooms.Beside(door);
    for (const PlacedRoom* room : rooms) {
      if (room == nullptr) continue;
      doors[room].push_back(InPlan(MiddleOf(door)));
      CheckFloorBefore(door, *room, survey);
    }
    const double width =
        rooms[0] != nullptr ? survey.DoorwayOf(door, *rooms[0]).width : limit;
    if (width < limit - Survey::kSlack) {
      survey.Add("door-narrow", {door.id()}, width, limit, "m",
                 "it is $0 wide, and needs $1", "make it wider");
    }
  }
  auto treads = TreadsInTheWay(stairs, survey.rooms);
  for (const std::vector<const PlacedRoom*>& space : survey.spaces) {
    Ring goals;
    std::vector<Ring> in_the_way;
    for (const PlacedRoom* room : space) {
      std::ranges::copy(doors[room], std::back_inserter(goals));
      std::ranges::copy(treads[room], std::back_inserter(in_the_way));
      // A part of an open plan must be reached even if it has no door.
      if (space.size() > 1 && treads[room].empty()) {
        goals.push_back(InnermostPoint(room->shape));
      }
    }
    if (!Work::Halted()) CheckWayThrough(space, goals, in_the_way, survey);
  }
}

}  // namespace lintel::check
