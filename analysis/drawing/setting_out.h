#ifndef LINTEL_ANALYSIS_DRAWING_SETTING_OUT_H_
#define LINTEL_ANALYSIS_DRAWING_SETTING_OUT_H_

#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "analysis/drawing/chains.h"
#include "analysis/drawing/curved_walls.h"
#include "analysis/drawing/sheet.h"

namespace lintel::drawing {

// The walls of one plan, as they run on over their doors and windows.
struct Walls {
  // `solid` holds the rings of what is drawn as wall, for UnionOf.
  Walls(std::vector<Ring> solid, absl::Span<const Opening> openings,
        std::vector<CurvedWall> curved_walls);

  // True if a face between these points is part of a curved wall.
  bool IsCurved(Vec2 from, Vec2 to) const;

  // Returns the unit vector from an opening to the open air, if that is on just
  // one side of it.
  std::optional<Vec2> OutwardOf(const Opening& opening) const;

  std::vector<CurvedWall> curves;
  // Holds the index of each curved wall.
  BoxIndex curve_index;
  std::vector<Shape> pieces;
  // Holds the index of each piece.
  BoxIndex index;
  // The direction, within 45 degrees of +X, that most walls are square to.
  Vec2 axis = {1, 0};
};

// Draws the dimensions that a builder sets out from. Each side of each detached
// group of walls has up to three chains: to its openings, to the faces of the
// walls that run toward it, and overall. A slanting outside wall and a curved
// wall have chains of their own, and an inner opening has one from the nearest
// wall.
void SetOut(const Walls& walls, absl::Span<const Opening> openings,
            Chains& chains);

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_SETTING_OUT_H_
