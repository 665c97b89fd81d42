#include "analysis/drawing/curved_walls.h"

#include <algorithm>
#include <cmath>

#include "systems/wall/components.h"

namespace lintel::drawing {

bool CurvedWall::Holds(Vec2 point) const {
  // The flat pieces of a face stray from its circle by less than this.
  const double slack = 0.005 + 0.003 * std::abs(line.radius());
  return line.DistanceTo(point) <= half_thickness + slack;
}

std::vector<CurvedWall> CurvedWallsAmong(
    const Model& model, absl::Span<const PlacedNode* const> nodes) {
  std::vector<CurvedWall> walls;
  for (const PlacedNode* placed : nodes) {
    const WallAxis* const axis = model.ViewOf(*placed->node).Get<WallAxis>();
    if (axis != nullptr && axis->line.curved() &&
        placed->parent == placed->level) {
      walls.push_back({axis->line, axis->half_thickness});
    }
  }
  return walls;
}

void SetOutCurve(const CurvedWall& wall,
                 absl::Span<const Opening* const> openings, Chains& chains) {
  const Centreline& line = wall.line;
  std::vector<double> stations = {0, line.length()};
  for (const Opening* opening : openings) {
    for (const Vec2 jamb : {opening->from, opening->to}) {
      stations.push_back(line.StationNear(line.ToChordFrame(jamb)));
    }
  }
  std::ranges::sort(stations);
  // Returns the point that is `offset` beyond the centreline, away from its
  // centre.
  const auto at = [&](double station, double offset) {
    return line.ToPlan(
        line.At(station).Offset(line.radius() > 0 ? -offset : offset));
  };
  for (size_t i = 1; i < stations.size() && !openings.empty(); ++i) {
    const double middle = (stations[i - 1] + stations[i]) / 2;
    const Vec2 out = at(middle, 1) - at(middle, 0);
    const double face = Dot(at(middle, wall.half_thickness), out);
    chains.Add({at(stations[i - 1], 0), at(stations[i], 0)}, out,
               face + chains.Paper(8), chains.Paper(7));
  }
  const double middle = line.length() / 2;
  chains.AddRadius(at(middle, 0), at(middle, -1) - at(middle, 0),
                   std::abs(line.radius()));
}

}  // namespace lintel::drawing
