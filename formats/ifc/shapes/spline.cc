#include "formats/ifc/shapes/spline.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lintel::ifc {

SplineBasis::SplineBasis(GeometryReader& reader, Ref owner, int64_t degree,
                         size_t count, absl::Span<const int64_t> multiplicities,
                         absl::Span<const double> knots)
    : count_(count) {
  if (degree >= 1 && degree <= kMaxDegree) degree_ = degree;
  for (size_t i = 0; i < std::min(knots.size(), multiplicities.size()); ++i) {
    knots_.insert(knots_.end(),
                  std::clamp<int64_t>(multiplicities[i], 0, kMaxDegree + 1),
                  knots[i]);
  }
  if (degree_ == 0 || count <= degree_ ||
      knots_.size() != count + degree_ + 1 || !std::ranges::is_sorted(knots_) ||
      !(range().length() > 1e-12) || !(knots_.back() - knots_.front() < 1e12)) {
    reader.Fail(owner, "has knots that do not suit its degree and its points");
  }
}

std::vector<double> SplineBasis::Samples() const {
  const int steps =
      degree_ == 1 ? 1 : std::max<int>(24 / (count_ - degree_), 6);
  std::vector<double> samples = {range().from};
  for (size_t i = degree_; i < count_; ++i) {
    for (int k = 1; k <= steps && knots_[i] < knots_[i + 1]; ++k) {
      samples.push_back(std::lerp(knots_[i], knots_[i + 1], 1.0 * k / steps));
    }
  }
  return samples;
}

// Each degree's functions are blended from those of the degree below, by the
// recurrence of Cox and de Boor.
SplineBasis::Shares SplineBasis::At(double parameter) const {
  const double t = std::clamp(parameter, range().from, range().to);
  size_t span = std::upper_bound(knots_.begin() + degree_ + 1,
                                 knots_.begin() + count_, t) -
                knots_.begin() - 1;
  while (span > degree_ && knots_[span] == knots_[span + 1]) --span;
  Shares shares = {span - degree_, {1}};
  for (size_t degree = 1; degree <= degree_; ++degree) {
    double carried = 0;
    for (size_t i = 0; i < degree; ++i) {
      const double from = knots_[span + 1 + i - degree];
      const double to = knots_[span + 1 + i];
      const double rising = to > from ? (t - from) / (to - from) : 0;
      const double lower = shares.values[i];
      shares.values[i] =
          std::exchange(carried, lower * rising) + lower * (1 - rising);
    }
    shares.values.push_back(carried);
  }
  return shares;
}

}  // namespace lintel::ifc
