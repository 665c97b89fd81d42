#include "kernel/geometry/arrangement.h"

#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/fixed_array.h"

namespace lintel {
namespace {

// The most rounds of snapping. Ordinary plans take one or two.
constexpr int kMaxRounds = 32;

// The points and segments to reserve: enough for a wall with a few openings.
constexpr size_t kUsualSize = 24;

constexpr uint32_t kNone = UINT32_MAX;

}  // namespace

void Arrangement::AddRing(RingView ring, Winding step) {
  const uint32_t first = points_.size();
  if (first == 0) {
    points_.reserve(kUsualSize);
    segments_.reserve(kUsualSize);
  }
  points_.insert(points_.end(), ring.begin(), ring.end());
  for (uint32_t i = first; i < points_.size(); ++i) {
    segments_.push_back({i, i + 1 == points_.size() ? first : i + 1, step});
  }
}

void Arrangement::AddEdge(Vec2 from, Vec2 to, Winding step) {
  const uint32_t first = points_.size();
  points_.insert(points_.end(), {from, to});
  segments_.push_back({first, first + 1, step});
}

bool Arrangement::Settle() {
  for (int round = 0; round < kMaxRounds; ++round) {
    WeldPoints();
    MergeSegments();
    FindCuts();
    if (Work::Halted()) return false;
    if (cuts_.empty()) return true;
    ApplyCuts();
  }
  return false;
}

// Earlier points attract later ones, so a computed crossing never displaces a
// given point.
void Arrangement::WeldPoints() {
  const uint32_t count = points_.size();
  absl::FixedArray<uint32_t> sorted(count);
  std::iota(sorted.begin(), sorted.end(), 0);
  absl::c_sort(sorted, [&](uint32_t a, uint32_t b) {
    return std::tie(points_[a].x, points_[a].y, a) <
           std::tie(points_[b].x, points_[b].y, b);
  });
  absl::FixedArray<uint32_t> rank(count);
  for (uint32_t i = 0; i < count; ++i) rank[sorted[i]] = i;

  absl::FixedArray<uint32_t> leader(count, kNone);
  for (uint32_t point = 0; point < count; ++point) {
    if (leader[point] != kNone) continue;
    leader[point] = point;
    for (const int step : {-1, 1}) {
      for (uint32_t i = rank[point] + step; i < count; i += step) {
        const Vec2 gap = points_[sorted[i]] - points_[point];
        if (std::abs(gap.x) >= feature_size_) break;
        if (std::abs(gap.y) < feature_size_ && leader[sorted[i]] == kNone) {
          leader[sorted[i]] = point;
        }
      }
    }
  }

  std::vector<Vec2> welded;
  welded.reserve(count + count / 2);
  for (const uint32_t point : sorted) {
    if (leader[point] != point) continue;
    rank[point] = welded.size();
    welded.push_back(points_[point]);
  }
  points_ = std::move(welded);
  for (Segment& segment : segments_) {
    segment.low = rank[leader[segment.low]];
    segment.high = rank[leader[segment.high]];
  }
}

// Sums segments that coincide, and drops those that then bound nothing.
void Arrangement::MergeSegments() {
  for (Segment& segment : segments_) {
    if (segment.low > segment.high) {
      segment = {segment.high, segment.low, -segment.step};
    }
  }
  absl::c_sort(segments_, [](const Segment& a, const Segment& b) {
    return std::tie(a.low, a.high) < std::tie(b.low, b.high);
  });
  for (size_t i = 1; i < segments_.size(); ++i) {
    Segment& previous = segments_[i - 1];
    Segment& segment = segments_[i];
    if (previous.low == segment.low && previous.high == segment.high) {
      segment.step = segment.step + std::exchange(previous.step, {});
    }
  }
  std::erase_if(segments_, [](const Segment& segment) {
    return segment.low == segment.high || segment.step == Winding{};
  });
}

void Arrangement::FindCuts() {
  cuts_.clear();
  absl::FixedArray<Box, 32> boxes(segments_.size());
  for (size_t i = 0; i < segments_.size(); ++i) {
    boxes[i] =
        Box::Around(points_[segments_[i].low], points_[segments_[i].high]);
  }
  for (uint32_t i = 0; i < segments_.size(); ++i) {
    // Each cut becomes a segment, and may bring a point.
    constexpr size_t kBytesInACut =
        sizeof(Cut) + sizeof(Segment) + sizeof(Vec2);
    if (!memory_.Holds(kBytesInACut * cuts_.size()) ||
        (i % 64 == 63 && Work::Halted())) {
      return;
    }
    const Box reach = boxes[i].Grown(feature_size_);
    for (uint32_t j = i + 1;
         j < segments_.size() && boxes[j].min.x <= reach.max.x; ++j) {
      if (!reach.Touches(boxes[j])) continue;
      bool touching = CutIfNear(i, segments_[j].low);
      touching |= CutIfNear(i, segments_[j].high);
      touching |= CutIfNear(j, segments_[i].low);
      touching |= CutIfNear(j, segments_[i].high);
      if (!touching) CutIfCrossing(i, j);
    }
  }
}

// The reach is half the welding distance, so both pieces of a cut segment are
// shorter than it was, and cutting cannot go round in circles.
bool Arrangement::CutIfNear(uint32_t segment, uint32_t point) {
  const auto [low, high, step] = segments_[segment];
  if (point == low || point == high) return false;
  const Vec2 line = points_[high] - points_[low];
  const Vec2 offset = points_[point] - points_[low];
  const double squared_length = Dot(line, line);
  const double along = Dot(line, offset);
  const double across = 2 * Cross(line, offset);
  if (along <= 0 || along >= squared_length ||
      across * across > feature_size_ * feature_size_ * squared_length) {
    return false;
  }
  AddCut(segment, point);
  return true;
}

void Arrangement::CutIfCrossing(uint32_t first, uint32_t second) {
  const Vec2 a = points_[segments_[first].low];
  const Vec2 b = points_[segments_[first].high];
  const Vec2 c = points_[segments_[second].low];
  const Vec2 d = points_[segments_[second].high];
  const double a_side = Cross(d - c, a - c);
  const double b_side = Cross(d - c, b - c);
  if (a_side * b_side >= 0 || Cross(b - a, c - a) * Cross(b - a, d - a) >= 0) {
    return;
  }
  // Level and upright segments stay exactly so.
  Vec2 crossing = Lerp(a, b, a_side / (a_side - b_side));
  if (c.x == d.x) crossing.x = c.x;
  if (c.y == d.y) crossing.y = c.y;
  points_.push_back(crossing);
  AddCut(first, points_.size() - 1);
  AddCut(second, points_.size() - 1);
}

void Arrangement::AddCut(uint32_t segment, uint32_t point) {
  const Vec2 low = points_[segments_[segment].low];
  const Vec2 high = points_[segments_[segment].high];
  cuts_.push_back({segment, point, Dot(high - low, points_[point] - low)});
}

void Arrangement::ApplyCuts() {
  absl::c_sort(cuts_, [](const Cut& a, const Cut& b) {
    return std::tie(a.segment, a.along, a.point) <
           std::tie(b.segment, b.along, b.point);
  });
  for (const Cut& cut : cuts_) {
    const Segment piece = {segments_[cut.segment].low, cut.point,
                           segments_[cut.segment].step};
    segments_[cut.segment].low = cut.point;
    segments_.push_back(piece);
  }
}

}  // namespace lintel
