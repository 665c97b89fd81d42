#include "kernel/geometry/hidden_lines.h"

#include <algorithm>
#include <utility>

#include "absl/types/span.h"

namespace lintel {
namespace {

// Facets are grown by this much, in metres, so that no line shows through the
// joint between two. It is also how far behind one a line must be to be hidden.
constexpr double kTolerance = 1e-4;

Box3 BoundsOfFacet(const HiddenLines::Facet& facet) {
  Box3 bounds;
  for (const Vec3& corner : facet.corners) bounds.Add(corner);
  return bounds.Grown(kTolerance);
}

std::vector<Box3> BoundsOfFacets(absl::Span<const HiddenLines::Facet> facets) {
  std::vector<Box3> boxes(facets.size());
  std::ranges::transform(facets, boxes.begin(), BoundsOfFacet);
  return boxes;
}

// Narrows `stretch` to where a linear function is not negative. The function
// has these values at the fractions 0 and 1.
void KeepPositive(double at_start, double at_end, Interval& stretch) {
  if (at_start >= 0 && at_end >= 0) return;
  if (at_start < 0 && at_end < 0) {
    stretch = {1, 0};
  } else if (const double root = at_start / (at_start - at_end); at_start < 0) {
    stretch.from = std::max(stretch.from, root);
  } else {
    stretch.to = std::min(stretch.to, root);
  }
}

// Returns the stretch of the line from `a` to `b` that is within the facet, as
// the viewer sees both. Its length is negative if there is none.
Interval Within(const HiddenLines::Facet& facet, Vec2 a, Vec2 b) {
  Interval stretch = {0, 1};
  for (int i = 0; i < 3 && stretch.length() > 0; ++i) {
    const Vec2 corner = Projected(facet.corners[i]);
    const Vec2 side = Projected(facet.corners[(i + 1) % 3]) - corner;
    const double slack = kTolerance * Length(side);
    KeepPositive(Cross(side, a - corner) + slack,
                 Cross(side, b - corner) + slack, stretch);
  }
  if (stretch.length() <= 0) return stretch;
  // Growing a sliver's sides would carry its tip far beyond its box.
  const Box3 box = BoundsOfFacet(facet);
  KeepPositive(a.x - box.min.x, b.x - box.min.x, stretch);
  KeepPositive(a.y - box.min.y, b.y - box.min.y, stretch);
  KeepPositive(box.max.x - a.x, box.max.x - b.x, stretch);
  KeepPositive(box.max.y - a.y, box.max.y - b.y, stretch);
  return stretch;
}

Intervals Without(const Intervals& stretches, Interval removed) {
  Intervals rest;
  for (const auto [from, to] : stretches) {
    if (from < removed.from) rest.push_back({from, std::min(to, removed.from)});
    if (to > removed.to) rest.push_back({std::max(from, removed.to), to});
  }
  return rest;
}

// Returns a box that holds whatever may hide the line between two points.
Box3 InFrontOf(const Vec3& a, const Vec3& b) {
  Box3 region;
  region.Add(a);
  region.Add(b);
  region.max.z = Box::kFar;
  return region.Grown(3 * kTolerance);
}

}  // namespace

HiddenLines::HiddenLines(std::vector<Facet> facets)
    : facets_(std::move(facets)), tree_(BoundsOfFacets(facets_)) {
  normals_.reserve(facets_.size());
  for (const Facet& facet : facets_) normals_.push_back(facet.Normal());
}

Interval HiddenLines::CoveredBy(uint32_t facet, const Line& line) const {
  const double start = HeightOver(facet, line.from);
  const double end = HeightOver(facet, line.to);
  const Vec2 a = Projected(line.from);
  const Vec2 b = Projected(line.to);
  if (std::min(start, end) < -kTolerance) {
    Interval hidden = Within(facets_[facet], a, b);
    KeepPositive(-start - kTolerance, -end - kTolerance, hidden);
    return hidden;
  }
  const bool continues =
      line.outline_of && std::max(start, end) <= kTolerance &&
      facets_[facet].finish == facets_[*line.outline_of].finish &&
      Dot(normals_[facet], normals_[*line.outline_of]) > 0.99999;
  if (!continues) return {1, 0};
  const Vec2 beyond = Left(Normalized(b - a)) * (-3 * kTolerance);
  return Within(facets_[facet], a + beyond, b + beyond);
}

Intervals HiddenLines::VisibleParts(const Line& line) const {
  Intervals visible = {{0, 1}};
  Box3 region = InFrontOf(line.from, line.to);
  tree_.Query(region, [&](uint32_t facet) {
    const Interval covered = CoveredBy(facet, line);
    if (covered.length() <= 0) return;
    visible = Without(visible, covered);
    region = visible.empty()
                 ? Box3()
                 : InFrontOf(Lerp(line.from, line.to, visible.front().from),
                             Lerp(line.from, line.to, visible.back().to));
  });
  return visible;
}

std::optional<HiddenLines::Line> HiddenLines::Through(uint32_t facet,
                                                      uint32_t plane) const {
  const std::array<Vec3, 3>& corners = facets_[facet].corners;
  std::array<double, 3> heights;
  for (int i = 0; i < 3; ++i) heights[i] = HeightOver(plane, corners[i]);
  const auto [lowest, highest] = std::ranges::minmax(heights);
  if (lowest > -kTolerance || highest < kTolerance) return std::nullopt;
  Line line;
  for (int i = 0; i < 3; ++i) {
    const int next = (i + 1) % 3;
    if ((heights[i] > 0) == (heights[next] > 0)) continue;
    (heights[i] > 0 ? line.from : line.to) = Lerp(
        corners[i], corners[next], heights[i] / (heights[i] - heights[next]));
  }
  return line;
}

std::vector<HiddenLines::Line> HiddenLines::CrossingsOf(uint32_t facet) const {
  std::vector<Line> crossings;
  tree_.Query(BoundsOfFacet(facets_[facet]), [&](uint32_t other) {
    const uint32_t body = facets_[other].body;
    if (other <= facet || body == facets_[facet].body || body == kMask) return;
    const std::optional<Line> line = Through(facet, other);
    if (!line || !Through(other, facet)) return;
    const Interval shared =
        Within(facets_[other], Projected(line->from), Projected(line->to));
    if (shared.length() <= 0) return;
    crossings.push_back({Lerp(line->from, line->to, shared.from),
                         Lerp(line->from, line->to, shared.to)});
  });
  return crossings;
}

bool HiddenLines::IsVisible(const Vec3& point) const {
  return !VisibleParts({point, point}).empty();
}

}  // namespace lintel
