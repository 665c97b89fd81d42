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

// Returns the closed surface through `count` copies of a region, whose points
// are numbered copy by copy.
std::vector<Triangle> SweptSurface(const Region& region, uint32_t count) {
  const uint32_t size = region.points.size();
  const uint32_t last = size * (count - 1);
  std::vector<Triangle> cap;
  Triangulate(region.points, region.edges, cap);
  std::vector<Triangle> surface;
  for (const auto [a, b, c] : cap) {
    surface.push_back({a, c, b});
    surface.push_back({last + a, last + b, last + c});
  }
  for (uint32_t first = 0; first < last; first += size) {
    for (const auto [from, to] : region.edges) {
      const uint32_t a = first + from;
      const uint32_t b = first + to;
      surface.push_back({a, b, b + size});
      surface.push_back({a, b + size, a + size});
    }
  }
  return surface;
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

void Sketch::Block(Interval x, Interval y, Interval z) const {
  Block(Vec3{x.from + x.to, y.from + y.to, z.from + z.to} * 0.5,
        {x.length(), y.length(), z.length()});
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

void Sketch::Drum(double radius, Interval y, int sides) const {
  if (radius <= 0) return;
  Loft(Ellipse({radius, radius}, sides), {{1, y.from}, {1, y.to}});
}

void Sketch::Dome(const Vec3& radii, int sides) const {
  if (radii.x <= 0 || radii.z <= 0) return;
  std::vector<Vec2> stations;
  for (const double angle : SpreadOver({0, std::numbers::pi / 2}, 6)) {
    stations.push_back({std::cos(angle), radii.y * std::sin(angle)});
  }
  stations.back().x = 0;
  Loft(Ellipse(InPlan(radii), sides), stations);
}

// A loft cannot begin at a point, so the ball's underside is a small flat.
void Sketch::Ball(const Vec3& centre, double radius) const {
  if (radius <= 0) return;
  At(centre).Loft(Ellipse({radius, radius}, 12), {{0.2, -radius},
                                                  {0.707, -0.707 * radius},
                                                  {1, 0},
                                                  {0.707, 0.707 * radius},
                                                  {0.2, radius}});
}

void Sketch::Sweep(RingView section, int count,
                   absl::FunctionRef<Vec3(int, Vec2)> place) const {
  if (section.size() < 3 || count < 2) return;
  const std::optional<Region> region = Resolve(
      {Ring(section.begin(), section.end())}, FeatureSizeIn(BoundsOf(section)));
  if (!region || region->empty()) return;
  std::vector<Vec3> points;
  for (int i = 0; i < count; ++i) {
    for (const Vec2 point : region->points) points.push_back(place(i, point));
  }
  std::vector<Triangle> triangles = SweptSurface(*region, count);
  const auto facing = [&](const Triangle& t) {
    return Cross(points[t[1]] - points[t[0]], points[t[2]] - points[t[0]]);
  };
  double volume = 0;
  double area = 0;
  for (const Triangle& t : triangles) {
    volume += Dot(points[t[0]] - points[0], facing(t)) / 6;
    area += Length(facing(t)) / 2;
  }
  if (!(std::abs(volume) > area * kSmallestDetail / 4)) return;
  for (Triangle& t : triangles) {
    if (volume < 0) std::swap(t[1], t[2]);
    AddFace(facing(t), {points[t[0]], points[t[1]], points[t[2]]}, {{0, 1, 2}});
  }
}

void Sketch::Frustum(const Vec3& from, Vec2 from_size, const Vec3& to,
                     Vec2 to_size) const {
  Sweep(Rectangle({}, {1, 1}), 2, [&](int end, Vec2 point) {
    const Vec2 size = end == 0 ? from_size : to_size;
    return (end == 0 ? from : to) + Vec3{point.x * size.x, 0, point.y * size.y};
  });
}

std::vector<double> SpreadOver(Interval span, int count) {
  std::vector<double> values(std::max(count, 0));
  for (int i = 0; i < count; ++i) {
    values[i] =
        std::lerp(span.from, span.to, count > 1 ? i / (count - 1.0) : 0.5);
  }
  return values;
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
