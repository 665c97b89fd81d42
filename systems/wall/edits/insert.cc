#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "systems/common/convert.h"
#include "systems/wall/edits/plan.h"

namespace lintel::plan {
namespace {

constexpr int kMostCorners = 1000;

bool IsInside(const Centreline& line, double station) {
  return std::min(station, line.length() - station) >= 2 * kShortest;
}

Refusal SplitAt(const Wall& wall, std::vector<double> stations, Draft& draft) {
  absl::c_sort(stations);
  v1::SplitWall split;
  split.set_new_id(wall.id());
  double last = 0;
  for (const double station : stations) {
    if (station - last < 2 * kShortest) continue;
    last = station;
    split.set_wall(split.new_id());
    split.set_new_id(draft.FreeId("wall"));
    *split.mutable_at() = ToPoint(PointAt(wall.line, station));
    if (Refusal refusal = SplitWall(split, draft)) {
      if (refusal->field() == "at") refusal->set_field("wall");
      return refusal;
    }
  }
  return std::nullopt;
}

// Puts up the walls of one room.
class RoomBuilder {
 public:
  RoomBuilder(const v1::MakeRoom& room, std::string prefix, Draft& draft)
      : room_(room), prefix_(std::move(prefix)), draft_(draft) {}

  // Adds walls along the parts of `edge` that have none, and marks the room's
  // side of existing walls within it as interior. The room is to the left of
  // the edge.
  Refusal AddEdge(const Centreline& edge) {
    std::vector<Interval> shared = {{edge.length(), edge.length()}};
    const double tolerance = ToleranceIn(draft_);
    for (const Wall& wall : WallsIn(draft_, room_.parent())) {
      const Vec2 a = edge.ToChordFrame(wall.line.start());
      const Vec2 b = edge.ToChordFrame(wall.line.end());
      if (wall.line.curved() ||
          std::max(std::abs(a.y), std::abs(b.y)) > tolerance) {
        continue;
      }
      const Interval span = {std::min(a.x, b.x), std::max(a.x, b.x)};
      shared.push_back({std::min(span.from, edge.length()), span.to});
      if (span.from < -tolerance || span.to > edge.length() + tolerance) {
        continue;
      }
      if (Refusal refusal = MakeInterior(wall, /*front=*/a.x < b.x)) {
        return refusal;
      }
    }
    std::ranges::sort(shared, {}, &Interval::from);
    double built = 0;
    for (const auto [from, to] : shared) {
      if (from - built >= kShortest) {
        if (Refusal refusal =
                AddWall(PointAt(edge, built), PointAt(edge, from))) {
          return refusal;
        }
      }
      built = std::max(built, to);
    }
    return std::nullopt;
  }

  v1::Node NodeCalled(std::string_view suffix) const {
    v1::Node node;
    node.set_id(absl::StrCat(prefix_, "_", suffix));
    node.set_parent(room_.parent());
    return node;
  }

 private:
  Refusal MakeInterior(const Wall& wall, bool front) {
    const v1::Wall& old = wall.node->wall();
    if ((front ? old.front() : old.back()) == v1::Wall::SIDE_INTERIOR) {
      return std::nullopt;
    }
    v1::Edit edit = UpdateOf(wall.id());
    v1::Wall& sides = *edit.mutable_update()->mutable_node()->mutable_wall();
    front ? sides.set_front(v1::Wall::SIDE_INTERIOR)
          : sides.set_back(v1::Wall::SIDE_INTERIOR);
    return draft_.Stage(edit);
  }

  Refusal AddWall(Vec2 start, Vec2 end) {
    v1::Node node = NodeCalled(absl::StrCat("wall_", ++wall_count_));
    v1::Wall& wall = *node.mutable_wall() = room_.wall();
    *wall.mutable_start() = ToPoint(start);
    *wall.mutable_end() = ToPoint(end);
    return InsertWall(std::move(node), draft_);
  }

  const v1::MakeRoom& room_;
  const std::string prefix_;
  Draft& draft_;
  int wall_count_ = 0;
};

Refusal CheckRoom(const v1::MakeRoom& room, const Draft& draft) {
  if (room.parent().empty()) {
    return Invalid(room.id(), "parent", "is required: name a level");
  }
  if (draft.Find(room.parent()) == nullptr) {
    return Draft::NoSuchNode(room.parent(), "parent");
  }
  for (int i = 0; const v1::Point& point : room.outline().points()) {
    Refusal refusal =
        CheckPoint(point, room.id(), absl::StrCat("outline.points[", i++, "]"));
    if (refusal) return refusal;
  }
  const Ring ring = ToRing(room.outline());
  if (ring.size() < 3 || ring.size() > kMostCorners || SignedArea(ring) == 0 ||
      EdgesCross(ring)) {
    return Invalid(
        room.id(), "outline",
        absl::StrCat("must have 3 to ", kMostCorners,
                     " corners round some area, and not cross itself"));
  }
  if (room.wall().bulge() == 0) return std::nullopt;
  return Invalid(room.id(), "wall.bulge",
                 "cannot be set: a room's walls follow its outline");
}

}  // namespace

Refusal InsertWall(v1::Node wall, Draft& draft) {
  if (!wall.has_wall()) return Invalid(wall.id(), "wall", "is required");
  if (wall.id().empty()) wall.set_id(draft.FreeId("wall"));
  const std::vector<Wall> others = WallsIn(draft, wall.parent());
  if (Refusal refusal = draft.Create(wall)) return refusal;
  // The new node has the values of its bindings, which `wall` may lack.
  const v1::Node& created = *draft.Find(wall.id());
  if (created.disabled()) return std::nullopt;
  const Wall added(created);
  std::vector<double> own_stations;
  for (const Wall& other : others) {
    if (!other.line.Bounds().Touches(added.line.Bounds())) continue;
    std::vector<double> stations;
    for (const double own : Crossings(added.line, other.line)) {
      const double station = StationNear(other.line, PointAt(added.line, own));
      if (!IsInside(added.line, own) || !IsInside(other.line, station)) {
        continue;
      }
      own_stations.push_back(own);
      stations.push_back(station);
    }
    if (Refusal refusal = SplitAt(other, std::move(stations), draft)) {
      return refusal;
    }
  }
  return SplitAt(added, std::move(own_stations), draft);
}

Refusal MakeRoom(const v1::MakeRoom& room, Draft& draft) {
  Refusal refusal = CheckRoom(room, draft);
  if (refusal) return refusal;
  RoomBuilder builder(
      room,
      room.id().empty()
          ? draft.FreeId("room", {"_wall_1", "_floor", "_ceiling", "_zone"})
          : room.id(),
      draft);
  const Ring ring = ToRing(room.outline());
  const bool reversed = SignedArea(ring) < 0;
  ForEachEdge(ring, [&](Vec2 a, Vec2 b) {
    if (!refusal) {
      refusal = builder.AddEdge({reversed ? b : a, reversed ? a : b, 0});
    }
  });
  v1::Node floor = builder.NodeCalled("floor");
  *floor.mutable_slab()->mutable_outline() = room.outline();
  v1::Node ceiling = builder.NodeCalled("ceiling");
  *ceiling.mutable_ceiling()->mutable_outline() = room.outline();
  v1::Node zone = builder.NodeCalled("zone");
  zone.set_name(room.name());
  *zone.mutable_zone()->mutable_outline() = room.outline();
  if (!refusal && !room.no_floor()) refusal = draft.Create(floor);
  if (!refusal && room.ceiling()) refusal = draft.Create(ceiling);
  if (!refusal && !room.name().empty()) refusal = draft.Create(zone);
  return refusal;
}

}  // namespace lintel::plan
