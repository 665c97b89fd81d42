#ifndef LINTEL_SYSTEMS_ROOF_SLOPES_H_
#define LINTEL_SYSTEMS_ROOF_SLOPES_H_

#include <string_view>
#include <vector>

#include "kernel/geometry/csg.h"
#include "kernel/geometry/polygon.h"
#include "lintel/v1/roofs.pb.h"

namespace lintel {

// What faces up.
inline constexpr std::string_view kTopSlot = "top";
// The outside of the walls, and the underside of the deck.
inline constexpr std::string_view kRoofEdgeSlot = "edge";
// The inside of the walls, and the edges of the deck.
inline constexpr std::string_view kRoofWallSlot = "wall";

// The planes of a rectangular roof segment, in its own frame.
class Slopes {
 public:
  enum class Layer { kUnderside, kDeck, kShingles };

  // `segment` must outlive this.
  explicit Slopes(const v1::RoofSegment& segment);

  // How far the deck reaches beyond the walls' centrelines.
  double reach() const { return reach_; }
  // Of a layer's top above the underside.
  double Lift(Layer layer) const;
  // Where the underside is, over the centrelines plus `out`.
  double UndersideAt(double out) const {
    return segment_.wall_height() - out * tangent_;
  }
  // Below and above all of the segment.
  Interval Heights() const;

  // The space under a layer's top, as a union of unbounded pieces.
  std::vector<Convex> Under(Layer layer) const;

  // The sides of a layer. At an eave, shingles end square to the slope.
  Convex Edges(Layer layer) const;

  // Over the gablets of a dutch roof; none for any other.
  std::vector<Convex> Boards() const;

 private:
  struct Dutch;

  // The slopes that rise from `height`, `inset` in from the deck's edge, on
  // each of `sides`: outward directions in plan.
  Convex Rising(const Ring& sides, double inset, double height, double slope,
                Layer layer) const;
  std::vector<Convex> Broken(Layer layer) const;
  Dutch DutchOf(Layer layer) const;
  double HalfSpan(Vec2 side) const;
  double Rise() const;
  double BreakInset(Layer layer) const;
  Ring Eaves() const;

  const v1::RoofSegment& segment_;
  const double pitch_;
  const double tangent_;
  const double reach_;
};

// Four upright sides, `half` from the origin each way.
Convex Sides(Vec2 half, std::string_view slot);

// All the half-spaces of both.
Convex operator&(Convex a, const Convex& b);

inline Convex Above(double y, std::string_view slot) {
  return {{{0, -1, 0}, -y, slot}};
}
inline Convex Below(double y, std::string_view slot) {
  return {{{0, 1, 0}, y, slot}};
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_SLOPES_H_
