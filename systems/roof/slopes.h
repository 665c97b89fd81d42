#ifndef LINTEL_SYSTEMS_ROOF_SLOPES_H_
#define LINTEL_SYSTEMS_ROOF_SLOPES_H_

#include <optional>
#include <vector>

#include "kernel/geometry/csg/space.h"
#include "kernel/geometry/polygon.h"
#include "lintel/v1/roofs.pb.h"

namespace lintel {

// The planes of a roof segment, in its own frame. For a segment with an outline
// only the pitch, the reach and the heights have meaning.
class Slopes {
 public:
  enum class Layer { kUnderside, kDeck, kShingles };

  // `segment` must outlive this object.
  explicit Slopes(const v1::RoofSegment& segment);

  // Returns the same slopes, with the deck's top at that distance from its
  // underside.
  Slopes WithDeck(double thickness) const;
  // Returns the distance from the deck's underside to the shingles' top.
  double thickness() const { return deck_ + shingles_; }

  double tangent() const { return tangent_; }
  // Returns how far the deck reaches beyond the walls' centrelines, in plan.
  double reach() const { return reach_; }
  // Returns the height of a layer's top above the deck's underside.
  double Lift(Layer layer) const;
  // Returns the underside's height at `out` beyond the centrelines.
  double UndersideAt(double out) const {
    return segment_.wall_height() - out * tangent_;
  }
  // Returns a box that holds the whole segment.
  Box3 Bounds() const;

  // Returns the upright sides that stand `out` beyond the centrelines.
  Convex Around(double out, FaceLabel label) const;

  // Returns the space under a layer's top, as a union of unbounded convex
  // pieces.
  std::vector<Convex> Under(Layer layer) const;

  // Returns the half-spaces that bound a layer at its sides. At an eave,
  // shingles end square to the slope.
  Convex Edges(Layer layer) const;

  // Returns the boards over a dutch roof's gablets, the small gables above its
  // hipped ends. Other forms have none.
  std::vector<Convex> Boards() const;

 private:
  struct Dutch;

  // Returns the half-spaces under the slopes that rise from `height`, `inset`
  // in from the deck's edge, on each of `sides`.
  Convex Rising(RingView sides, double inset, double height, double slope,
                Layer layer) const;
  std::vector<Convex> Broken(Layer layer) const;
  Dutch DutchOf(Layer layer) const;
  double HalfSpan(Vec2 side) const;
  double Rise() const;
  double BreakInset(Layer layer) const;
  // Returns the sides toward which the roof slopes down.
  absl::Span<const Vec2> Eaves() const;

  const v1::RoofSegment& segment_;
  const double pitch_;
  const double tangent_;
  const double reach_;
  // The outward normal of each side in plan. A cone's are a little longer than
  // 1, so that it is its corners that lie on the circle.
  const Ring sides_;
  // The thicknesses. The last of a segment's `layers` counts as its shingles,
  // and the rest as its deck.
  double deck_;
  double shingles_;
};

// Returns the distance from the deck's underside to the top of each of the
// segment's `layers` but the last.
std::vector<double> InnerLayerTops(const v1::RoofSegment& segment);

// Returns the angles, from +X toward +Z and in rising order, between which a
// cone is built. Returns nothing for a whole cone, and for any other form.
std::optional<Interval> SectorOf(const v1::RoofSegment& segment);

// Returns four upright sides, `half` from the origin each way.
Convex Sides(Vec2 half, FaceLabel label);

inline Convex Above(double y, FaceLabel label) {
  return {{{0, -1, 0}, -y, label}};
}
inline Convex Below(double y, FaceLabel label) {
  return {{{0, 1, 0}, y, label}};
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_SLOPES_H_
