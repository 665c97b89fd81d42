#include "systems/wall/end_cut.h"

#include <algorithm>

#include "kernel/geometry/polygon.h"
#include "kernel/geometry/region.h"

namespace lintel {

EndCut Simplified(const EndCut& cut) {
  EndCut kept = {cut.front()};
  for (size_t i = 1; i + 1 < cut.size(); ++i) {
    if (DistanceToSegment(cut[i], kept.back(), cut[i + 1]) > kSmallestFeature &&
        std::min(cut[i].y - cut.front().y, cut.back().y - cut[i].y) >
            kSmallestFeature) {
      kept.push_back(cut[i]);
    }
  }
  kept.push_back(cut.back());
  return kept;
}

EndCut Deepened(const EndCut& cut, double depth, double slope) {
  const auto excess = [&](Vec2 p) { return p.x - (depth + slope * p.y); };
  EndCut deeper;
  for (size_t i = 0; i < cut.size(); ++i) {
    const double here = excess(cut[i]);
    const double before = i > 0 ? excess(cut[i - 1]) : 0;
    if (before * here < 0) {
      deeper.push_back(Lerp(cut[i - 1], cut[i], before / (before - here)));
    }
    deeper.push_back({cut[i].x - std::min(here, 0.0), cut[i].y});
  }
  return Simplified(deeper);
}

double DepthAt(const EndCut& cut, double y) {
  size_t i = 1;
  while (i + 1 < cut.size() && cut[i].y <= y) ++i;
  if (y == cut[i].y) return cut[i].x;
  return Lerp(cut[i - 1], cut[i],
              (y - cut[i - 1].y) / (cut[i].y - cut[i - 1].y))
      .x;
}

}  // namespace lintel
