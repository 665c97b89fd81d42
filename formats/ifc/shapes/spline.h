#ifndef LINTEL_FORMATS_IFC_SHAPES_SPLINE_H_
#define LINTEL_FORMATS_IFC_SHAPES_SPLINE_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "formats/ifc/shapes/geometry_reader.h"
#include "kernel/geometry/polygon.h"

namespace lintel::ifc {

// The basis functions of a B-spline curve, or of one direction of a surface.
class SplineBasis {
 public:
  static constexpr int kMaxDegree = 15;

  // The shares that consecutive control points have in one point.
  struct Shares {
    size_t first;
    absl::InlinedVector<double, 4> values;
  };

  // It is a fault of `owner` if the knots do not suit the degree and the number
  // of control points. No other method may then be called.
  SplineBasis(GeometryReader& reader, Ref owner, int64_t degree, size_t count,
              absl::Span<const int64_t> multiplicities,
              absl::Span<const double> knots);

  Interval range() const { return {knots_[degree_], knots_[count_]}; }
  // Returns parameters, from one end of the range to the other, that are close
  // enough together for a polyline through them to look smooth.
  std::vector<double> Samples() const;
  // A parameter beyond the range counts as at its end.
  Shares At(double parameter) const;

 private:
  size_t degree_ = 0;
  size_t count_;
  std::vector<double> knots_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_SPLINE_H_
