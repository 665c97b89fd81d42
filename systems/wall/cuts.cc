#include "systems/wall/cuts.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "kernel/geometry/envelope.h"
#include "kernel/geometry/triangulate.h"
#include "systems/common/convert.h"

namespace lintel {

WallRoofline CutTop(const v1::Wall& wall, const WallFootprint& footprint,
                    const WallAxis& axis, const WallSpan& span,
                    const std::optional<WallRoofline>& under_roofs) {
  // The top reaches this far beyond the footprint, so that it covers the trims.
  constexpr double kMargin = 0.25;
  Box reach;
  for (const WallFootprint::Corner& corner : footprint.corners) {
    reach.Add(corner.plan);
  }
  reach = reach.Grown(kMargin);
  const Ring all = Rectangle(reach.centre(), reach.size());
  const WallSpan& uncut = under_roofs ? under_roofs->span : span;
  LowerEnvelope top({all});
  top.Add({all}, uncut.top);
  if (under_roofs) {
    for (const SurfaceCell& cell : under_roofs->cells) top.Add(cell);
  }
  for (const v1::WallCut& cut : wall.cuts()) {
    const HeightPlane plane = {{cut.slope_x(), cut.slope_z()}, cut.height()};
    for (Ring& piece :
         ConvexPieces({cut.has_within() ? ToRing(cut.within()) : all})) {
      top.Add({std::move(piece), plane});
    }
  }
  std::vector<SurfaceCell> cells = top.Cells(uncut.top);
  TopLine line(cells, axis, 0);
  return {uncut, std::move(cells), std::move(line)};
}

}  // namespace lintel
