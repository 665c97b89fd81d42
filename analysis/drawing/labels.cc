#include "analysis/drawing/labels.h"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>

#include "kernel/geometry/convex.h"

namespace lintel::drawing {

void Labels::Shapes::Add(Ring ring) {
  index.Insert(BoundsOf(ring), rings.size());
  rings.push_back(std::move(ring));
}

int Labels::Shapes::CountTouching(RingView ring, int most) const {
  // So many boxes at one place are taken to be in the way, and are not tested.
  constexpr size_t kCrowd = 200;
  const Box bounds = BoundsOf(ring);
  if (index.Count(bounds, kCrowd) == kCrowd) return most;
  int count = 0;
  index.Query(bounds, [&](uint32_t other) {
    if (count < most && Penetration(ring, rings[other]) > 0) ++count;
  });
  return count;
}

void Labels::Avoid(const Path& path) {
  for (const Ring& ring : path.rings) {
    for (size_t i = path.closed ? 0 : 1; i < ring.size(); ++i) {
      const Vec2 from = ring[(i + ring.size() - 1) % ring.size()];
      if (from == ring[i]) continue;
      lines_.Add(Rectangle(Lerp(from, ring[i], 0.5),
                           {Distance(from, ring[i]), 0.2 * paper_},
                           Normalized(ring[i] - from)));
    }
  }
}

int Labels::CountLinesIn(RingView ring) const {
  return lines_.CountTouching(ring, 8);
}

bool Labels::Place(absl::Span<Text> texts, absl::Span<const Vec2> shifts) {
  constexpr int kTaken = 1000;
  std::vector<Ring> extents;
  for (const Text& text : texts) extents.push_back(text.Extent(paper_));
  int least = kTaken;
  Vec2 best;
  for (const Vec2 shift : shifts) {
    int cost = 0;
    for (size_t i = 0; i < extents.size() && cost < least; ++i) {
      const Ring ring = Translated({extents[i]}, shift).outline;
      cost += texts_.CountTouching(ring, 1) > 0 ? kTaken : CountLinesIn(ring);
    }
    if (cost < least) std::tie(least, best) = std::pair(cost, shift);
    if (least == 0) break;
  }
  if (least == kTaken) return false;
  for (Text& text : texts) {
    text.at = text.at + best;
    texts_.Add(text.Extent(paper_));
  }
  return true;
}

bool Labels::PlaceNear(Text& text) {
  return Place({&text, 1}, {Vec2()}) ||
         Place({&text, 1}, Around(Vec2{1, 1} * (text.size * paper_), 4));
}

std::vector<Vec2> Labels::Around(Vec2 step, int reach) {
  std::vector<Vec2> shifts;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      shifts.push_back({x * step.x, y * step.y});
    }
  }
  std::ranges::stable_sort(shifts, {}, [](Vec2 each) { return Length(each); });
  return shifts;
}

}  // namespace lintel::drawing
