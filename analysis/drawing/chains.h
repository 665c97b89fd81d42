#ifndef LINTEL_ANALYSIS_DRAWING_CHAINS_H_
#define LINTEL_ANALYSIS_DRAWING_CHAINS_H_

#include <vector>

#include "analysis/drawing/labels.h"
#include "analysis/drawing/notation.h"

namespace lintel::drawing {

// Adds chains of dimensions to one drawing.
class Chains {
 public:
  // The distance between neighbouring chains, in millimetres on paper.
  static constexpr double kPitch = 7.5;

  // All three arguments must outlive this.
  Chains(const Notation& notation, Labels& labels, Drawing& drawing)
      : notation_(notation), labels_(labels), drawing_(drawing) {}

  double Paper(double millimetres) const { return drawing_.Paper(millimetres); }
  const Labels& labels() const { return labels_; }

  // Dimensions each gap between `points`, as seen along the unit vector `out`.
  // The chain lies where Dot(point, out) is `offset`, and its witness lines run
  // `witness` back from there. A gap whose figure finds no room is left out,
  // and counted in the drawing.
  void Add(RingView points, Vec2 out, double offset, double witness);

  // Draws an arrow to `point` on a circle, from the side of its centre, which
  // lies along the unit vector `inward`.
  void AddRadius(Vec2 point, Vec2 inward, double radius);

 private:
  // Returns false if there is no room for the figure.
  bool PlaceFigure(Dimension& dimension);

  const Notation& notation_;
  Labels& labels_;
  Drawing& drawing_;
};

// Returns the places of `points` along a unit vector, in order. Those within a
// millimetre of each other count once.
std::vector<double> StationsOf(RingView points, Vec2 along);

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_CHAINS_H_
