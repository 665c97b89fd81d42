#include "analysis/check/shelter.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "kernel/geometry/outlines.h"
#include "kernel/geometry/work.h"
#include "systems/common/kinds.h"

namespace lintel::check {
namespace {

// Zones are probed at this height, in metres, which clears a raised floor.
constexpr double kEyeHeight = 1.6;

// Returns a flag among a node's properties, if it has that one.
std::optional<bool> FlagOf(const v1::Node& node, std::string_view name) {
  const auto found = node.properties().find(name);
  if (found == node.properties().end() || !found->second.has_flag()) {
    return std::nullopt;
  }
  return found->second.flag();
}

bool NeedsWindow(const Survey& survey, const PlacedRoom& room) {
  const Scene& scene = survey.model.snapshot->world().scene();
  const v1::Room& figures = room.node->room();
  if (const std::optional<Handle> zone = scene.Find(figures.zone())) {
    if (const auto chosen = FlagOf(*scene.node(*zone), "needs_window")) {
      return *chosen;
    }
  }
  const bool is_garage =
      std::ranges::any_of(figures.doors(), [&](const std::string& id) {
        const std::optional<Handle> door = scene.Find(id);
        return door && IsGarageDoor(scene.node(*door)->door());
      });
  const bool is_cellar = room.floor <= survey.ground - Survey::kNearGround;
  return !is_garage && !is_cellar && IsUsable(room) &&
         figures.area() > survey.limits.max_windowless_area() + Survey::kSlack;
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

// Returns how much of an outline, at the height of a floor, has no wall along
// it.
double OpenLengthOf(const Survey& survey, RingView outline, double floor) {
  // A wall may be this far to either side of the outline, in metres.
  constexpr double kReach = 0.4;
  const double turn = SignedArea(outline) > 0 ? 1 : -1;
  double open = 0;
  ForEachEdge(outline, [&](Vec2 from, Vec2 to) {
    const double length = Distance(from, to);
    const int probes = std::min(std::ceil(length / 0.1), 200.0);
    const Vec2 inward = Left(Normalized(to - from)) * turn;
    for (int i = 0; i < probes && !Work::Halted(); ++i) {
      const Vec2 inside = Lerp(from, to, (i + 0.5) / probes) + inward * kReach;
      const auto hit = survey.Cast(AtHeight(inside, floor + kEyeHeight),
                                   AtHeight(-inward, 0));
      if (!hit || hit->distance > 2 * kReach ||
          hit->node->node->counted_as() == "fence") {
        open += length / probes;
      }
    }
  });
  return open;
}

bool IsInRoom(const Survey& survey, const PlacedNode& zone, Vec2 point) {
  const PlacedRoom* const room =
      survey.rooms.At(AtHeight(point, zone.world.origin.y + kEyeHeight));
  return room != nullptr &&
         (zone.level == nullptr || room->level == zone.level);
}

// Neither has a floor on its level. A courtyard is under the sky, and a void is
// over a room.
bool IsInCourtyardOrVoid(const Survey& survey, const PlacedNode& zone,
                         Vec2 point) {
  const Vec3 eye = AtHeight(point, zone.world.origin.y + kEyeHeight);
  const auto under = survey.Cast(eye, {0, -1, 0});
  const bool has_floor = under && under->node->node->counted_as() == "slab" &&
                         under->node->level != nullptr &&
                         zone.level != nullptr &&
                         under->node->level->id() == zone.level->id();
  return !has_floor &&
         (IsUnderSky(survey, eye) || survey.rooms.At(eye) != nullptr);
}

// If a zone seems meant to be a room and is none, returns how much of its
// outline has no wall. A gap that lies between two probes measures 0.
std::optional<double> GapAround(const Survey& survey, const PlacedNode& zone,
                                const Ring& outline) {
  constexpr double kSmallestArea = 0.5;
  if (std::abs(SignedArea(outline)) < kSmallestArea) return std::nullopt;
  const Ring probes = ProbesIn({outline});
  const size_t inside = std::ranges::count_if(
      probes, [&](Vec2 point) { return IsInRoom(survey, zone, point); });
  if (2 * inside >= probes.size()) return std::nullopt;
  const double open = OpenLengthOf(survey, outline, zone.world.origin.y);
  const bool is_garden = open > 0.4 * Perimeter(outline);
  if (is_garden ||
      (open == 0 && IsInCourtyardOrVoid(survey, zone, probes.front()))) {
    return std::nullopt;
  }
  return open;
}

}  // namespace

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
  for (const std::vector<const PlacedRoom*>& space : survey.spaces) {
    if (std::ranges::any_of(space, [&](const PlacedRoom* room) {
          return lit.contains(room);
        })) {
      continue;
    }
    for (const PlacedRoom* room : space) {
      if (!NeedsWindow(survey, *room)) continue;
      survey.Add(
          "room-no-window", {room->id()}, room->node->room().area(),
          survey.limits.max_windowless_area(), "m²",
          "it has $0 and no window, which a room of over $1 needs",
          "give it a window in an outside wall or a skylight, or take out "
          "the wall to a room that has one; or if no one stays in it, "
          "give its zone the flag property needs_window as false");
    }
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

void CheckEnclosure(Survey& survey) {
  absl::flat_hash_set<std::string_view> room_ids;
  for (const PlacedRoom& room : survey.rooms.rooms()) {
    room_ids.insert(room.id());
  }
  for (const PlacedNode& zone : survey.nodes) {
    const v1::Node& node = zone.node->look();
    const auto area_of = zone.node->traits->named_area;
    if (area_of == nullptr || node.name().empty() ||
        room_ids.contains(zone.id()) ||
        FlagOf(node, "outside").value_or(false)) {
      continue;
    }
    const Ring outline =
        Placed(zone.world, area_of(survey.model.ViewOf(*zone.node)));
    const std::optional<double> gap = GapAround(survey, zone, outline);
    if (!gap) continue;
    survey.Add(
        "room-not-enclosed", {zone.id()},
        std::max(std::round(*gap * 10) / 10, 0.1), 0, "m",
        absl::StrCat("it is no room, as ", *gap > 0 ? "about" : "up to",
                     " $0 of its outline has no wall, over the limit of $1"),
        "close its walls, or if it is meant to be outside, give it the "
        "flag property outside as true");
  }
}

}  // namespace lintel::check
