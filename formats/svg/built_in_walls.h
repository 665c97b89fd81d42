#ifndef LINTEL_FORMATS_SVG_BUILT_IN_WALLS_H_
#define LINTEL_FORMATS_SVG_BUILT_IN_WALLS_H_

#include <deque>
#include <functional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/placed.h"

namespace lintel::svg {

// What Traits::draw_walls draws on one level, kept until the size of the
// level's plan is known.
struct BuiltInWalls {
  void Draw(const PlanSheet& sheet) const {
    for (const auto& step : steps) step(sheet);
  }

  std::vector<std::function<void(const PlanSheet&)>> steps;
  // The bounds of the polygons.
  Box bounds;
};

// Returns what the nodes draw on each level of their building, by level.
absl::flat_hash_map<const PlacedNode*, BuiltInWalls> FindBuiltInWalls(
    const Model& model, const std::deque<PlacedNode>& nodes);

}  // namespace lintel::svg

#endif  // LINTEL_FORMATS_SVG_BUILT_IN_WALLS_H_
