#ifndef LINTEL_SYSTEMS_ROOF_OUTSIDE_WALLS_H_
#define LINTEL_SYSTEMS_ROOF_OUTSIDE_WALLS_H_

#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/polygon.h"

namespace lintel {

// A straight wall's centreline, or one facet of a curved wall's.
struct WallLine {
  friend bool operator==(const WallLine&, const WallLine&) = default;

  std::string id;
  Vec2 from;
  Vec2 to;
  double half_thickness;
  // The height in its level of the wall's top before any roof cuts it, or of
  // the top of a slab that rests on the wall.
  double top;
};

// The outline that the walls of a roof's level make, in that level's plan. A
// roof has this component if one of its segments follows walls.
struct OutsideWalls {
  static constexpr std::string_view kName = "_OutsideWalls";

  friend bool operator==(const OutsideWalls&, const OutsideWalls&) = default;

  // What the walls' centrelines enclose, less courtyards, in the form that
  // PiecesOf returns. Each separate building is a piece.
  std::vector<Shape> pieces;
  // False if the walls enclose nothing. `pieces` is then their convex hull, or
  // is empty if that has no area.
  bool closed = false;
  // All the level's walls, in order of id.
  std::vector<WallLine> lines;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_OUTSIDE_WALLS_H_
