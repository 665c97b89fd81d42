#include "formats/ifc/shapes/curved_faces.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace lintel::ifc {
namespace {

// A loop in the plane of the surface's parameters.
struct Unrolled {
  Ring ring;
  Loop points;
  // How far the parameters have moved once the loop is back at its start. It is
  // zero unless the loop goes round the surface.
  Vec2 lap;
};

Vec2 WholePeriods(Vec2 offset, Vec2 period) {
  const auto whole = [](double value, double step) {
    return step > 0 ? step * std::round(value / step) : 0;
  };
  return {whole(offset.x, period.x), whole(offset.y, period.y)};
}

Unrolled Unroll(const CurvedSurface& surface, const Loop& loop,
                const FacetedBuilder& shell) {
  Unrolled unrolled = {.points = loop};
  Vec2 at = surface.Nearest(shell[loop.back()]);
  const Vec2 start = at;
  for (const uint32_t point : loop) {
    const Vec2 near = surface.Follow(shell[point], at);
    // A step that has lost the surface, as after a pole, starts afresh.
    if (Length(surface.at(near) - shell[point]) > 5e-3) {
      const Vec2 found = surface.Nearest(shell[point]);
      at = found - WholePeriods(found - at, surface.period);
    } else {
      at = near;
    }
    unrolled.ring.push_back(at);
  }
  unrolled.lap = WholePeriods(at - start, surface.period);
  return unrolled;
}

// Joins two loops that go round the surface in opposite ways, by a seam.
Unrolled Seamed(Unrolled first, const Unrolled& second, Vec2 period) {
  const Vec2 end = first.ring.front() + first.lap;
  first.ring.push_back(end);
  first.points.push_back(first.points.front());
  const auto shift_of = [&](Vec2 at) { return WholePeriods(end - at, period); };
  const size_t start =
      std::ranges::min_element(
          second.ring, {},
          [&](Vec2 at) {
            return std::abs(Dot(at + shift_of(at) - end, first.lap));
          }) -
      second.ring.begin();
  const size_t count = second.ring.size();
  for (size_t i = start; i <= start + count; ++i) {
    first.ring.push_back(second.ring[i % count] + shift_of(second.ring[start]) +
                         (i >= count ? second.lap : Vec2{}));
    first.points.push_back(second.points[i % count]);
  }
  first.lap = {};
  return first;
}

// A face in the plane of its parameters.
class Patch {
 public:
  Patch(const CurvedSurface& surface, absl::Span<const Unrolled> loops)
      : surface_(surface) {
    const Unrolled& outline = *std::ranges::max_element(
        loops, {},
        [](const Unrolled& each) { return std::abs(SignedArea(each.ring)); });
    bounds_ = BoundsOf(outline.ring);
    reversed_ = SignedArea(outline.ring) < 0;
    MeasureCurvature();
    for (const Unrolled& loop : loops) {
      const bool flip = (SignedArea(loop.ring) < 0) == (&loop == &outline);
      const Vec2 shift = WholePeriods(
          bounds_.centre() - BoundsOf(loop.ring).centre(), surface.period);
      const uint32_t first = plan_.size();
      for (uint32_t i = 0; i < loop.ring.size(); ++i) {
        plan_.push_back(ToPlan(loop.ring[i] + shift));
        points_.push_back(loop.points[i]);
        const uint32_t next = i + 1 < loop.ring.size() ? first + i + 1 : first;
        edges_.push_back(flip ? Edge{next, first + i} : Edge{first + i, next});
      }
    }
  }

  bool AddTo(GeometryReader& reader, FacetedBuilder& shell) {
    std::vector<Triangle> triangles;
    if (!std::ranges::all_of(plan_,
                             [](Vec2 p) { return IsInRange({p.x, p.y, 0}); }) ||
        !reader.Spend(cells_.x * cells_.y * (edges_.size() + 100) / 4)) {
      return false;
    }
    AddInnerPoints(shell);
    if (!Triangulate(plan_, edges_, triangles)) return false;
    for (const auto [a, b, c] : triangles) {
      shell.AddTriangle(
          {points_[a], points_[reversed_ ? c : b], points_[reversed_ ? b : c]});
    }
    return true;
  }

 private:
  // Returns how many cells the surface needs along the line between two points.
  double CellsAlong(Vec2 from, Vec2 to) const {
    constexpr int kSamples = 32;
    double turned = 0;
    Vec3 before;
    for (int i = 0; i < kSamples; ++i) {
      const Vec3 step = surface_.at(Lerp(from, to, (i + 1.0) / kSamples)) -
                        surface_.at(Lerp(from, to, 1.0 * i / kSamples));
      turned += std::atan2(Length(Cross(before, step)), Dot(before, step));
      before = step;
    }
    return turned > 0.01 ? std::min(std::ceil(turned * 5.2), 64.0) : 1;
  }

  void MeasureCurvature() {
    const auto& [low, high] = bounds_;
    for (const double t : {0.1, 0.5, 0.9}) {
      const Vec2 at = Lerp(low, high, t);
      cells_ = {std::max(cells_.x, CellsAlong({low.x, at.y}, {high.x, at.y})),
                std::max(cells_.y, CellsAlong({at.x, low.y}, {at.x, high.y}))};
    }
  }

  // A cell is a unit square in the plan, so well-shaped triangles there follow
  // the curvature.
  Vec2 ToPlan(Vec2 at) const {
    const Vec2 size = bounds_.size();
    return {(at.x - bounds_.min.x) / size.x * cells_.x,
            (at.y - bounds_.min.y) / size.y * cells_.y};
  }

  bool IsWellInside(Vec2 at, size_t edge_count) const {
    bool inside = false;
    for (const auto [from, to] :
         absl::MakeConstSpan(edges_).first(edge_count)) {
      const Vec2 a = plan_[from];
      const Vec2 b = plan_[to];
      if (DistanceToSegment(at, a, b) < 0.3) return false;
      inside ^= (a.y > at.y) != (b.y > at.y) &&
                (Cross(b - a, at - a) > 0) == (b.y > a.y);
    }
    return inside;
  }

  // A point within the face is given to Triangulate as a hole too small to see,
  // whose three corners are one point of the shell.
  void AddInnerPoints(FacetedBuilder& shell) {
    constexpr double kSpeck = 0.01;
    const size_t edge_count = edges_.size();
    for (int i = 1; i < cells_.x; ++i) {
      for (int k = 1; k < cells_.y; ++k) {
        const Vec2 at = {1.0 * i, 1.0 * k};
        const Vec3 point = surface_.at(
            {std::lerp(bounds_.min.x, bounds_.max.x, i / cells_.x),
             std::lerp(bounds_.min.y, bounds_.max.y, k / cells_.y)});
        if (!IsInRange(point) || !IsWellInside(at, edge_count)) continue;
        const uint32_t first = plan_.size();
        plan_.insert(plan_.end(),
                     {at, at + Vec2{0, kSpeck}, at + Vec2{kSpeck, 0}});
        points_.insert(points_.end(), 3, shell.Add(point));
        edges_.insert(
            edges_.end(),
            {{first, first + 1}, {first + 1, first + 2}, {first + 2, first}});
      }
    }
  }

  const CurvedSurface& surface_;
  Box bounds_;
  bool reversed_;
  Vec2 cells_ = {1, 1};
  Ring plan_;
  // The shell's point for each of `plan_`.
  std::vector<uint32_t> points_;
  std::vector<Edge> edges_;
};

}  // namespace

bool AddCurvedFace(GeometryReader& reader, const CurvedSurface& surface,
                   absl::Span<const Loop> loops, FacetedBuilder& shell) {
  std::vector<Unrolled> closed;
  std::vector<Unrolled> laps;
  for (const Loop& loop : loops) {
    if (loop.size() < 3 || !reader.Spend(2000 + 400 * loop.size())) continue;
    Unrolled unrolled = Unroll(surface, loop, shell);
    (unrolled.lap == Vec2{} ? closed : laps).push_back(std::move(unrolled));
  }
  if (laps.size() == 2 && laps[0].lap == -laps[1].lap) {
    closed.push_back(Seamed(std::move(laps[0]), laps[1], surface.period));
  } else if (!laps.empty() || closed.empty()) {
    return false;
  }
  return Patch(surface, closed).AddTo(reader, shell);
}

}  // namespace lintel::ifc
