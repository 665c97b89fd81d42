#ifndef LINTEL_SYSTEMS_ROOF_WING_SLOPES_H_
#define LINTEL_SYSTEMS_ROOF_WING_SLOPES_H_

#include <optional>

#include "absl/types/span.h"
#include "kernel/geometry/csg/csg.h"
#include "systems/roof/wings.h"

namespace lintel {

// The slopes over the wings of an outline, relative to the outline's origin.
// They run on beyond the eaves, and end only at gables. A `thickness` is
// measured from the deck's underside, square to each slope.
class WingSlopes {
 public:
  // Over the centreline of a wall that has the usual thickness, the underside
  // is `wall_height` high. `outline` and `wings` must outlive this object.
  WingSlopes(const RoofOutline& outline, absl::Span<const Wing> wings,
             double wall_height)
      : outline_(outline), wings_(wings), wall_height_(wall_height) {}

  // Returns bounds on the heights of a roof of that thickness.
  Interval Heights(double thickness) const;

  // Returns all that is under the top of a roof of that thickness. Where a
  // gable rises over another wing, the space under its verge is left out.
  Solid Under(double thickness, FaceLabel label, const Matrix& frame,
              Csg& csg) const;

  // Returns what is under the deck, less the walls of gables that rise over
  // other wings. Returns nothing if there is no such gable.
  std::optional<Solid> Indoors(const Matrix& frame, Csg& csg) const;

 private:
  // Where a gable that rises over another wing ends the space under its slopes.
  enum class GableEnd { kInnerFace, kOuterFace, kVerge };

  // Returns the height of a side's slope over a point.
  double HeightOf(const Wing::Side& side, double thickness, Vec2 point) const;
  Convex SpaceUnder(const Wing& wing, double thickness, FaceLabel label,
                    GableEnd end) const;

  const RoofOutline& outline_;
  const absl::Span<const Wing> wings_;
  const double wall_height_;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_WING_SLOPES_H_
