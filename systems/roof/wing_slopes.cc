#include "systems/roof/wing_slopes.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "kernel/geometry/offset.h"
#include "systems/roof/labels.h"
#include "systems/roof/slopes.h"

namespace lintel {
namespace {

bool RisesOverRoof(const Wing& wing) {
  return absl::c_any_of(wing.sides,
                        [](const Wing::Side& side) { return side.over_roof; });
}

// A wing that has only gables has a flat roof.
bool IsFlat(const Wing& wing) {
  return absl::c_all_of(
      wing.sides, [](const Wing::Side& side) { return side.profile.gable; });
}

}  // namespace

// Slopes of one pitch meet the outer faces of their walls at one height, so the
// eaves are level however thick each wall is.
double WingSlopes::HeightOf(const Wing::Side& side, double thickness,
                            Vec2 point) const {
  const double run = Dot(point - side.corner, side.inward) +
                     side.profile.half_thickness -
                     outline_.usual.half_thickness;
  return wall_height_ + run * std::tan(side.profile.pitch) +
         thickness / std::cos(side.profile.pitch);
}

Interval WingSlopes::Heights(double thickness) const {
  double reach = 0;
  for (const OutlineEdge& edge : outline_.edges) {
    reach = std::max(reach, edge.profile.reach());
  }
  Interval heights = {wall_height_, wall_height_ + thickness};
  for (const Wing& wing : wings_) {
    // No point of the wing is higher than any one slope gets. A verge that is
    // askew to the slope rises on beyond the wing's corner.
    double top = IsFlat(wing) ? heights.to : Box::kFar;
    for (const Wing::Side& side : wing.sides) {
      if (side.profile.gable) continue;
      double highest = -Box::kFar;
      for (const Wing::Side& other : wing.sides) {
        highest = std::max(highest, HeightOf(side, thickness, other.corner));
      }
      const double beyond = reach * std::tan(side.profile.pitch);
      top = std::min(top, highest + kLongestMitre * beyond);
      heights.from =
          std::min(heights.from, HeightOf(side, 0, side.corner) - beyond);
    }
    heights.to = std::max(heights.to, top);
  }
  return heights;
}

Convex WingSlopes::SpaceUnder(const Wing& wing, double thickness,
                              FaceLabel label, GableEnd end) const {
  Convex convex =
      IsFlat(wing) ? Below(wall_height_ + thickness, label) : Convex();
  for (const Wing::Side& side : wing.sides) {
    const auto& [corner, inward, profile, over_roof] = side;
    if (!profile.gable) {
      convex.push_back(HalfSpace::Through(
          AtHeight(corner, HeightOf(side, thickness, corner)),
          AtHeight(inward * -std::tan(profile.pitch), 1), label));
      continue;
    }
    const GableEnd at = over_roof ? end : GableEnd::kVerge;
    const double out =
        at == GableEnd::kVerge
            ? profile.reach()
            : profile.half_thickness * (at == GableEnd::kOuterFace ? 1 : -1);
    convex.push_back(HalfSpace::Through(
        AtHeight(corner - inward * out, 0), AtHeight(-inward, 0),
        at == GableEnd::kOuterFace ? kEdgeFace : kWallFace));
  }
  return convex;
}

Solid WingSlopes::Under(double thickness, FaceLabel label, const Matrix& frame,
                        Csg& csg) const {
  std::vector<Solid> solids;
  for (const Wing& wing : wings_) {
    solids.push_back(csg.Within(
        SpaceUnder(wing, thickness, label, GableEnd::kOuterFace), frame));
    if (!RisesOverRoof(wing) || thickness == 0) continue;
    solids.push_back(csg.Difference(
        csg.Within(SpaceUnder(wing, thickness, label, GableEnd::kVerge), frame),
        csg.Within(SpaceUnder(wing, 0, kEdgeFace, GableEnd::kVerge), frame)));
  }
  return csg.Union(std::move(solids));
}

std::optional<Solid> WingSlopes::Indoors(const Matrix& frame, Csg& csg) const {
  if (absl::c_none_of(wings_, RisesOverRoof)) return std::nullopt;
  std::vector<Solid> solids;
  for (const Wing& wing : wings_) {
    solids.push_back(csg.Within(
        SpaceUnder(wing, 0, kEdgeFace, GableEnd::kInnerFace), frame));
  }
  return csg.Union(std::move(solids));
}

}  // namespace lintel
