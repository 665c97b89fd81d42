#include "systems/opening/joinery.h"

#include <algorithm>

#include "absl/algorithm/container.h"

namespace lintel {

std::vector<Interval> Divide(Interval span, absl::Span<const double> shares,
                             double gap) {
  const double total = absl::c_accumulate(shares, 0.0);
  if (total <= 0) return {span};
  const double room = std::max(span.length() - gap * (shares.size() - 1), 0.0);
  std::vector<Interval> pieces;
  double from = span.from;
  for (const double share : shares) {
    pieces.push_back({from, from + room * (share / total)});
    from = pieces.back().to + gap;
  }
  return pieces;
}

std::vector<Interval> DivideDown(Interval span, absl::Span<const double> shares,
                                 double gap) {
  std::vector<Interval> pieces = Divide({-span.to, -span.from}, shares, gap);
  for (Interval& piece : pieces) piece = {-piece.to, -piece.from};
  return pieces;
}

}  // namespace lintel
