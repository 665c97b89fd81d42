#ifndef LINTEL_SYSTEMS_WALL_FOOTPRINT_H_
#define LINTEL_SYSTEMS_WALL_FOOTPRINT_H_

#include <string_view>
#include <vector>

#include "kernel/geometry/vector.h"
#include "systems/wall/components.h"
#include "systems/wall/junction.h"

namespace lintel {

// A wall's plan, with its ends cut: a simple, counter-clockwise ring.
struct WallFootprint {
  static constexpr std::string_view kName = "_Footprint";

  // Only the footprint of a layer has a kInner face, which is against another.
  enum class Face { kFront, kBack, kEnd, kInner };

  struct Corner {
    friend bool operator==(const Corner&, const Corner&) = default;

    // The corner's station (its distance along the wall), and its distance in
    // front of the centreline.
    Vec2 straightened;
    // The corner's position in the plan of the wall's frame.
    Vec2 plan;
    // The face that the edge to the next corner is part of.
    Face face;
  };

  // Returns the footprint in the level's plan.
  Ring InPlan(const WallAxis& axis) const {
    Ring ring;
    for (const Corner& corner : corners) {
      ring.push_back(axis.line.ToPlan(corner.plan));
    }
    return ring;
  }
  friend bool operator==(const WallFootprint&, const WallFootprint&) = default;

  std::vector<Corner> corners;
};

// Returns a wall's footprint, with its ends cut to fit the two junctions. Where
// the cuts of a short wall cross, it comes to a point. Where they would leave
// none of its centreline, or go deeper than a curved wall keeps to its tangent,
// it overlaps its neighbours instead.
WallFootprint CutFootprint(const WallAxis& axis, const Junction& start,
                           const Junction& end);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_FOOTPRINT_H_
