#ifndef LINTEL_SYSTEMS_TERRAIN_TERRAIN_H_
#define LINTEL_SYSTEMS_TERRAIN_TERRAIN_H_

#include <algorithm>
#include <cmath>
#include <memory>
#include <string_view>

#include "kernel/geometry/heightfield.h"
#include "kernel/geometry/transform.h"
#include "kernel/schedule/plugin.h"

namespace lintel {

// A site's terrain, as seen from another frame.
struct TerrainView {
  friend bool operator==(const TerrainView& a, const TerrainView& b) {
    return a.to_site == b.to_site &&
           (a.field == b.field || *a.field == *b.field);
  }

  std::shared_ptr<const Heightfield> field;
  Matrix to_site;
};

// The terrain under a level. Only a level at its site's own height has this
// component, and only if it or its building is a direct child of the site.
struct Ground {
  static constexpr std::string_view kName = "_Ground";

  friend bool operator==(const Ground&, const Ground&) = default;

  TerrainView terrain;
};

// Returns the height of the ground at a point in a level, or zero if the node's
// parent has no Ground. The node's system must read OfParent<Ground>.
template <typename Node>
double GroundAt(const Node& node, Vec2 point) {
  const Ground* ground = node.template GetParent<Ground>();
  if (ground == nullptr) return 0;
  const auto& [field, to_site] = ground->terrain;
  return field->At(InPlan(to_site.Apply(AtHeight(point, 0))));
}

// Returns the least height of the ground along a line, as GroundAt gives it. It
// is sampled every 0.25 m, or at 1,000 points of a longer line.
template <typename Node>
double LowestGround(const Node& node, Vec2 from, Vec2 to) {
  const int steps =
      std::clamp(std::ceil(Distance(from, to) / 0.25), 1.0, 1000.0);
  double lowest = Box::kFar;
  for (int i = 0; i <= steps; ++i) {
    lowest = std::min(lowest, GroundAt(node, Lerp(from, to, 1.0 * i / steps)));
  }
  return lowest;
}

// Returns the plugin for sites and their terrain.
Plugin TerrainPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_TERRAIN_TERRAIN_H_
