#include "kernel/geometry/sketch.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/fixed_array.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/region.h"

namespace lintel {
namespace {

// Smaller details are not worth drawing, and might not survive as floats.
constexpr double kSmallestDetail = 1e-4;

constexpr Triangle kQuad[] = {{0, 1, 2}, {0, 2, 3}};

// Returns the part of a convex ring to the left of a line.
Ring Clipped(RingView convex, Vec2 point, Vec2 direction) {
  return WherePositive(convex,
                       [&](Vec2 p) { return Cross(direction, p - point); });
}

// A station is a scale and a height.
Vec3 AtStation(Vec2 point, Vec2 station) {
  return AtHeight(point * station.x, station.y);
}

}  // namespace

Sketch Sketch::Within(const Matrix& matrix) const {
  Sketch inner = *this;
  inner.matrix_ = matrix_ * matrix;
  return inner;
}

Sketch Sketch::In(const Frame& frame) const {
  return Within(Matrix::Of({frame.position, frame.rotation}));
}

Sketch Sketch::Painted(std::string_view slot, std::string_view top_slot) const {
  Sketch painted = *this;
  painted.slot_ = slot;
  painted.top_slot_ = top_slot;
  return painted;
}

void Sketch::AddFace(const Vec3& normal, absl::Span<const Vec3> points,
                     absl::Span<const Triangle> triangles) const {
  absl::FixedArray<Vec3, 16> placed(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    placed[i] = matrix_.Apply(points[i]);
  }
  const Vec3 facing = Normalized(matrix_.ApplyLinear(normal));
  mesh_->AddFace({facing.y > 0.999 ? top_slot_ : slot_, facing}, placed,
                 triangles);
}

void Sketch::AddCaps(RingView plan, absl::Span<Triangle> triangles, Vec2 bottom,
                     Vec2 top) const {
  absl::FixedArray<Vec3, 16> points(plan.size());
  for (const auto& [station, up] :
       {std::pair(bottom, -1.0), std::pair(top, 1.0)}) {
    for (size_t i = 0; i < points.size(); ++i) {
      points[i] = AtStation(plan[i], station);
    }
    if (station.x > 0) AddFace({0, up, 0}, points, triangles);
    for (Triangle& triangle : triangles) std::swap(triangle[1], triangle[2]);
  }
}

void Sketch::Prism(const Shape& plan, Interval y) const {
  if (y.length() < kSmallestDetail || plan.outline.size() < 3) return;
  const std::optional<Region> region =
      Resolve(plan, FeatureSizeIn(BoundsOf(plan.outline)));
  if (!region || region->empty()) return;
  std::vector<Triangle> cap;
  Triangulate(region->points, region->edges, cap);
  AddCaps(region->points, absl::MakeSpan(cap), {1, y.from}, {1, y.to});
  for (const Edge& edge : region->edges) {
    const Vec2 a = region->points[edge.from];
    const Vec2 b = region->points[edge.to];
    AddFace(AtHeight(-Left(b - a), 0),
            {AtHeight(a, y.from), AtHeight(a, y.to), AtHeight(b, y.to),
             AtHeight(b, y.from)},
            kQuad);
  }
}

void Sketch::Loft(RingView section, absl::Span<const Vec2> stations) const {
  const Vec2 size = BoundsOf(section).size() * stations.front().x;
  if (!(std::min({size.x, size.y, stations.back().y - stations.front().y}) >=
        kSmallestDetail)) {
    return;
  }
  absl::FixedArray<Triangle, 16> fan(section.size() - 2);
  for (uint32_t i = 0; i < fan.size(); ++i) fan[i] = {0, i + 1, i + 2};
  AddCaps(section, absl::MakeSpan(fan), stations.front(), stations.back());
  for (size_t i = 1; i < stations.size(); ++i) {
    ForEachEdge(section, [&](Vec2 a, Vec2 b) {
      const Vec3 quad[] = {AtStation(a, stations[i - 1]),
                           AtStation(a, stations[i]), AtStation(b, stations[i]),
                           AtStation(b, stations[i - 1])};
      AddFace(Cross(quad[2] - quad[0], quad[3] - quad[1]), quad, kQuad);
    });
  }
}

void Sketch::Block(const Vec3& centre, const Vec3& size) const {
  if (size.x <= 0 || size.z <= 0) return;
  At(centre).Loft(Rectangle({}, InPlan(size)),
                  {{1, -size.y / 2}, {1, size.y / 2}});
}

void Sketch::Plate(const Shape& face, Interval z) const {
  Within({{{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}}}).Prism(face, {-z.to, -z.from});
}

void Sketch::Profile(const Shape& side, Interval x) const {
  Within({{{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}}}).Prism(side, x);
}

void Sketch::Rod(const Vec3& from, const Vec3& to, double radius,
                 int sides) const {
  if (radius <= 0) return;
  const Vec3 along = Normalized(to - from);
  const Vec3 across = TextureRight(along);
  Within({{across, along, Cross(across, along)}, from})
      .Loft(Ellipse({radius, radius}, sides), {{1, 0}, {1, Length(to - from)}});
}

Ring Ellipse(Vec2 radii, int sides) {
  Ring ring(sides);
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    ring[i] = {radii.x * std::cos(angle), radii.y * std::sin(angle)};
  }
  return ring;
}

Ring Ribbon(RingView line, double width) {
  Ring ring(2 * line.size());
  for (size_t i = 0; i < line.size(); ++i) {
    const Vec2 before =
        Normalized(i > 0 ? line[i] - line[i - 1] : line[1] - line[0]);
    const Vec2 after =
        i + 1 < line.size() ? Normalized(line[i + 1] - line[i]) : before;
    const Vec2 along = Normalized(before + after);
    const Vec2 half =
        Left(along) * (width / 2 / std::max(Dot(along, before), 0.5));
    ring[i] = line[i] - half;
    ring[ring.size() - 1 - i] = line[i] + half;
  }
  return ring;
}

Ring Cropped(RingView convex, const Box& box) {
  const Ring above =
      Clipped(Clipped(convex, box.min, {1, 0}), box.min, {0, -1});
  return Clipped(Clipped(above, box.max, {-1, 0}), box.max, {0, 1});
}

Ring Inset(RingView convex, Vec2 margin) {
  Ring inner(convex.begin(), convex.end());
  ForEachEdge(convex, [&](Vec2 a, Vec2 b) {
    if (Distance(a, b) < kSmallestFeature) return;
    const Vec2 inward = Left(Normalized(b - a));
    inner = Clipped(inner, a + Vec2{inward.x * margin.x, inward.y * margin.y},
                    b - a);
  });
  return inner;
}

}  // namespace lintel
