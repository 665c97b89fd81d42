#include "systems/room/attic.h"

#include "absl/algorithm/container.h"

namespace lintel {
namespace {

// Returns the fractions of an edge, in order, that the plan's walls cover. A
// wall that is in line with a roof's own has taken its place.
std::vector<Interval> FractionsInWalls(const AtticEdge& edge,
                                       const FloorPlan& plan) {
  const Box reach = Box::Around(edge.from, edge.to).Grown(plan.tolerance);
  std::vector<Interval> covered;
  for (const RoomWall& wall : plan.walls) {
    if (wall.axis->half_thickness == 0 ||
        !BoundsOf(wall.footprint).Touches(reach)) {
      continue;
    }
    absl::c_copy(CoveredFractions({wall.footprint}, edge.from, edge.to,
                                  plan.tolerance / 4),
                 std::back_inserter(covered));
  }
  std::ranges::sort(covered, {}, &Interval::from);
  return covered;
}

}  // namespace

void AtticWalls::Add(std::string_view roof, absl::Span<const AtticEdge> edges,
                     FloorPlan& plan) {
  for (const AtticEdge& edge : edges) {
    std::vector<Interval> covered = FractionsInWalls(edge, plan);
    covered.push_back({1, 1});
    for (double free = 0; const Interval wall : covered) {
      const Vec2 from = Lerp(edge.from, edge.to, free);
      const Vec2 to =
          wall.from == 1 ? edge.to : Lerp(edge.from, edge.to, wall.from);
      if (wall.from > free && Distance(from, to) > 1e-4) {
        axes_.push_back({Centreline(from, to, 0), 0});
        plan.walls.push_back({roof, &axes_.back(), {from, to}});
        roofs_.insert(roof);
      }
      free = std::max(free, wall.to);
    }
  }
}

void AtticWalls::AddOpening(std::string_view roof, const v1::Node& opening,
                            const RoofOpening& place, FloorPlan& plan) {
  if (place.y.from + place.y.to < 0) return;
  const Vec2 middle = Lerp(place.from, place.to, 0.5);
  for (RoomWall& wall : plan.walls) {
    const Centreline& line = wall.axis->line;
    if (wall.id != roof ||
        line.DistanceTo(middle) > place.half_thickness + 0.01) {
      continue;
    }
    return wall.openings.push_back(
        {opening.id(), IsDoor(opening), line.ToChordFrame(middle).x});
  }
}

bool AtticWalls::Bound(const v1::Room& room) const {
  return absl::c_any_of(room.faces(), [&](const v1::WallFace& face) {
    return roofs_.contains(face.wall());
  });
}

}  // namespace lintel
