#ifndef LINTEL_FORMATS_SVG_BUILT_IN_WALLS_H_
#define LINTEL_FORMATS_SVG_BUILT_IN_WALLS_H_

#include <functional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "analysis/placed.h"
#include "lintel/v1/format.pb.h"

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

// Returns what is drawn on each level of `scope`, by level. It includes what
// rises into those levels from others, unless its kind is omitted.
absl::StatusOr<absl::flat_hash_map<Handle, BuiltInWalls>> FindBuiltInWalls(
    const Model& model, v1::Scope scope);

}  // namespace lintel::svg

#endif  // LINTEL_FORMATS_SVG_BUILT_IN_WALLS_H_
