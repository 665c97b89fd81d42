#include "analysis/check/living.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "analysis/takeoff.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/offset.h"
#include "kernel/geometry/outlines.h"
#include "kernel/geometry/work.h"

namespace lintel::check {
namespace {

// An outside door, or a stair's end, that is within this of the ground, in
// metres, can be walked to. A room whose floor is further below it is a cellar.
constexpr double kNearGround = 1;

// Places between which one can walk. A place is a room, a level's terrace, or
// null for the ground outside.
class Ways {
 public:
  explicit Ways(const Survey& survey) : survey_(survey) {}

  void Join(const void* a, const void* b) {
    next_[a].push_back(b);
    next_[b].push_back(a);
  }

  // Returns the place outside at the height of a floor: the ground, or else a
  // terrace.
  const void* OutsideAt(const Vec3& point) {
    const double terrain = TerrainAt(point);
    if (std::abs(point.y - terrain) < kNearGround) return nullptr;
    return &*terraces_.insert(std::round(point.y / kNearGround)).first;
  }

  const void* PlaceAt(const Vec3& point) {
    const PlacedRoom* const room = survey_.rooms.At(point);
    const bool is_on_roof =
        room != nullptr &&
        point.y > room->floor + room->node->room().clear_height();
    return room != nullptr && !is_on_roof ? room : OutsideAt(point);
  }

  absl::flat_hash_set<const void*> Reached() {
    absl::flat_hash_set<const void*> reached = {nullptr};
    for (std::vector<const void*> open = {nullptr}; !open.empty();) {
      const void* const place = open.back();
      open.pop_back();
      for (const void* next : next_[place]) {
        if (reached.insert(next).second) open.push_back(next);
      }
    }
    return reached;
  }

 private:
  double TerrainAt(const Vec3& point) const {
    constexpr double kAbove = 1000;
    const World& world = survey_.model.snapshot->world();
    const auto hit = survey_.model.snapshot->Get<RayIndex>().Cast(
        {point + Vec3{0, kAbove, 0}, {0, -1, 0}}, [&](Handle node) {
          const Traits& traits = ModelNode::TraitsOf(world, node);
          return traits.category == Traits::Class::kSite ||
                 traits.name == "site";
        });
    return hit ? point.y + kAbove - hit->distance : survey_.ground;
  }

  const Survey& survey_;
  absl::flat_hash_map<const void*, std::vector<const void*>> next_;
  // Each terrace is known by its height.
  std::set<double> terraces_;
};

// An elevator serves the rooms that its shaft is in or beside, as high as it
// reaches.
void AddElevators(const Survey& survey, Ways& ways) {
  for (const PlacedPart& part : survey.parts) {
    if (part.node().counted_as() != "elevator") continue;
    for (const PlacedRoom& room : survey.rooms.rooms()) {
      const Box reach = part.bounds.plan().Grown(0.3);
      if (room.floor > part.bounds.min.y - kNearGround &&
          room.floor < part.bounds.max.y &&
          reach.Touches(BoundsOf(room.shape.outline)) &&
          Overlap(Rectangle(reach.centre(), reach.size()),
                  room.shape.outline)) {
        ways.Join(part.owner, &room);
      }
    }
  }
}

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
    return std::ranges::all_of(doors, [&](Vec2 door) {
      return Covers(core, door, 0.71 * width + kDeepestReveal);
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

void CheckPassage(const PlacedRoom& room, absl::Span<const Vec2> doors,
                  absl::Span<const Ring> treads, Survey& survey) {
  Shape free = room.shape;
  free.holes.insert(free.holes.end(), treads.begin(), treads.end());
  const double limit = survey.limits.min_passage_width();
  if (doors.size() < (treads.empty() ? 2 : 1) || limit == 0 ||
      Connects(free, doors, limit - Survey::kSlack)) {
    return;
  }
  Interval width = {0, limit};
  while (width.length() > Survey::kSlack / 2 && !Work::Halted()) {
    const double middle = (width.from + width.to) / 2;
    (Connects(free, doors, middle) ? width.from : width.to) = middle;
  }
  survey.Add("passage-narrow", {room.id()}, width.from, limit, "m",
             "the way to or between its doors narrows to $0, and needs $1",
             "move its walls apart, or move a door or a stair");
}

// A crawl space, or a flat roof within its parapet, is no room to stand in.
bool IsUsable(const PlacedRoom& room) {
  return room.node->room().usable_area() > 0.01;
}

bool IsLivedIn(const Survey& survey, const PlacedRoom& room) {
  const Scene& scene = survey.model.snapshot->world().scene();
  if (const std::optional<Handle> zone = scene.Find(room.node->room().zone())) {
    const auto& properties = scene.node(*zone)->properties();
    const auto chosen = properties.find("needs_window");
    if (chosen != properties.end() && chosen->second.has_flag()) {
      return chosen->second.flag();
    }
  }
  const bool is_garage = std::ranges::any_of(
      room.node->room().doors(), [&](const std::string& id) {
        const std::optional<Handle> door = scene.Find(id);
        return door && scene.node(*door)->door().type() >=
                           v1::Door::TYPE_GARAGE_SECTIONAL;
      });
  return !is_garage && IsUsable(room) &&
         room.floor > survey.ground - kNearGround &&
         room.node->room().area() >
             survey.limits.max_windowless_area() + Survey::kSlack;
}

// Returns points that are spread over a room, about a metre apart or up to 15
// each way.
Ring ProbesIn(const Shape& room) {
  const Box box = BoundsOf(room.outline);
  const int columns = std::clamp(box.size().x, 2.0, 15.0);
  const int rows = std::clamp(box.size().y, 2.0, 15.0);
  Ring probes = {InnermostPoint(room)};
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Vec2 point = box.min + Vec2{box.size().x * (column + 0.5) / columns,
                                        box.size().y * (row + 0.5) / rows};
      if (Covers(room, point, 0)) probes.push_back(point);
    }
  }
  return probes;
}

// A ceiling is a lining, and keeps out no weather.
bool IsUnderSky(const Survey& survey, Vec3 point) {
  while (const auto hit = survey.Cast(point, {0, 1, 0})) {
    if (hit->node->node->counted_as() != "ceiling") return false;
    point.y += hit->distance + 1e-3;
  }
  return true;
}

// Reports a stair, its well or a railing that is in front of a door.
void CheckDoorway(const PlacedNode& door, double width, const PlacedRoom& room,
                  Survey& survey) {
  constexpr double kStep = 0.05;
  constexpr double kHead = 1.85;
  const Vec2 middle = InPlan(MiddleOf(door));
  const Vec2 along = Normalized(InPlan(door.world.axes[0]));
  const Vec2 inward = Covers(room.shape, middle + Left(along) * 0.4, 0)
                          ? Left(along)
                          : -Left(along);
  const double limit = survey.limits.min_passage_width();
  for (const double side : {0.0, -0.45, 0.45}) {
    const Vec2 start = middle + along * (side * width);
    const Intervals inside =
        CoveredFractions(room.shape, start, start + inward, 0);
    for (int step = 0; !inside.empty() && (step + 0.5) * kStep < limit;
         ++step) {
      const Vec2 point =
          start + inward * (inside.front().from + (step + 0.5) * kStep);
      if (!Covers(room.shape, point, 0)) break;
      const auto hit =
          survey.Cast(AtHeight(point, room.floor + kHead), {0, -1, 0});
      if (!hit) continue;
      const double height = kHead - hit->distance;
      const std::string_view kind = hit->node->node->counted_as();
      const bool is_in_the_way =
          kind == "stair" || kind == "fence" || kind == "railing" || height < 0;
      if (!is_in_the_way ||
          std::abs(height) <= survey.limits.max_riser() + Survey::kSlack) {
        continue;
      }
      survey.Add(
          "door-blocked", {door.id(), hit->node->id()}, step * kStep, limit,
          "m", "it has $0 of level floor in front of it, and needs $1",
          "move it, or the stair, the well or the railing that is in its way");
      return;
    }
  }
}

}  // namespace

void CheckReach(absl::Span<const Stair> stairs, Survey& survey) {
  Ways ways(survey);
  for (const PlacedNode& door : survey.nodes) {
    if (!IsOpening(door, "door")) continue;
    const auto [room, other] = survey.rooms.Beside(door);
    if (room == nullptr) continue;
    ways.Join(room, other != nullptr
                        ? other
                        : ways.OutsideAt(
                              AtHeight(InPlan(MiddleOf(door)), room->floor)));
  }
  for (const PlacedRoom& room : survey.rooms.rooms()) {
    for (const PlacedRoom* other : survey.rooms.OpenTo(room)) {
      ways.Join(&room, other);
    }
  }
  for (const Stair& stair : stairs) {
    ways.Join(ways.PlaceAt(stair.treads.front().middle),
              ways.PlaceAt(stair.treads.back().middle));
  }
  AddElevators(survey, ways);
  const absl::flat_hash_set<const void*> reached = ways.Reached();
  for (const PlacedRoom& room : survey.rooms.rooms()) {
    if (reached.contains(&room) || !IsUsable(room)) continue;
    survey.Add("room-unreachable", {room.id()}, 0, 1, "",
               "it has $0 ways in from outside, and needs $1",
               "give it a door to outside or to a room that can be reached, or "
               "give its level a stair");
  }
}

void CheckWidths(absl::Span<const Stair> stairs, Survey& survey) {
  absl::flat_hash_map<const PlacedRoom*, Ring> doors;
  const double limit = survey.limits.min_door_width();
  for (const PlacedNode& door : survey.nodes) {
    if (!IsOpening(door, "door") || door.node->traits->measure == nullptr) {
      continue;
    }
    const double width =
        door.node->traits->measure(survey.model.ViewOf(*door.node)).length *
        Length(door.world.axes[0]);
    for (const PlacedRoom* room : survey.rooms.Beside(door)) {
      if (room == nullptr || Work::Halted()) continue;
      doors[room].push_back(InPlan(MiddleOf(door)));
      CheckDoorway(door, width, *room, survey);
    }
    if (width < limit - Survey::kSlack) {
      survey.Add("door-narrow", {door.id()}, width, limit, "m",
                 "it is $0 wide, and needs $1", "make it wider");
    }
  }
  auto treads = TreadsInTheWay(stairs, survey.rooms);
  for (const PlacedRoom& room : survey.rooms.rooms()) {
    // A part of an open plan has edges that are no walls.
    if (!Work::Halted() && survey.rooms.OpenTo(room).empty()) {
      CheckPassage(room, doors[&room], treads[&room], survey);
    }
  }
}

// A window lights a room only if it has outside on its other side.
void CheckWindows(Survey& survey) {
  absl::flat_hash_set<const PlacedRoom*> lit;
  for (const PlacedNode& placed : survey.nodes) {
    if (placed.node->counted_as() == "skylight" ||
        (IsOpening(placed, "window") && IsWithin(placed, "dormer"))) {
      lit.insert(survey.rooms.At(MiddleOf(placed)));
    } else if (IsOpening(placed, "window") ||
               placed.node->counted_as() == "curtain_wall") {
      const auto [room, other] = survey.rooms.Beside(placed);
      if (other == nullptr) lit.insert(room);
      // An imported skylight is a window that is beside no room.
      if (room == nullptr) {
        lit.insert(survey.rooms.At(MiddleOf(placed) - Vec3{0, 1, 0}));
      }
    }
  }
  for (const PlacedRoom& room : survey.rooms.rooms()) {
    const auto is_lit = [&](const PlacedRoom* each) {
      return lit.contains(each);
    };
    if (is_lit(&room) || !IsLivedIn(survey, room) ||
        std::ranges::any_of(survey.rooms.OpenTo(room), is_lit)) {
      continue;
    }
    survey.Add("room-no-window", {room.id()}, room.node->room().area(),
               survey.limits.max_windowless_area(), "m²",
               "it has $0 and no window, which a room of over $1 needs",
               "give it a window in an outside wall or a skylight, or take out "
               "the wall to a room that has one; or if no one stays in it, "
               "give its zone the flag property needs_window as false");
  }
}

void CheckCover(Survey& survey) {
  for (const PlacedRoom& room : survey.rooms.rooms()) {
    if (Work::Halted()) return;
    const Ring probes = ProbesIn(room.shape);
    const double open = std::ranges::count_if(probes, [&](Vec2 point) {
      return IsUnderSky(survey, AtHeight(point, room.floor + 0.05));
    });
    if (open == 0 || !IsUsable(room)) continue;
    const double area =
        std::round(10 * room.node->room().area() * open / probes.size()) / 10;
    survey.Add("room-open-to-sky", {room.id()}, area, 0, "m²",
               "about $0 of it is open to the sky, over the limit of $1",
               "put a roof over it, or a floor on the level above");
  }
}

}  // namespace lintel::check
