#include "systems/services/drawing.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/geometry/convex.h"
#include "kernel/geometry/work.h"

namespace lintel::services {
namespace {

constexpr int kSides = 16;

// Returns the directions of a leg's width and height.
std::pair<Vec3, Vec3> AxesOf(const Section& section, const Vec3& along) {
  const Vec3 level = Cross({0, 1, 0}, along);
  const Vec3 u = Length(level) < 1e-4 ? Vec3{1, 0, 0} : Normalized(level);
  const Vec3 v = Cross(u, along);
  const double cosine = std::cos(section.roll);
  const double sine = std::sin(section.roll);
  return {u * cosine + v * sine, v * cosine - u * sine};
}

// Returns how far a leg must run on past a joint to reach the outside of the
// mitre with a leg that leaves in the direction `next`. It is never more than a
// right angle needs.
double Overrun(const Section& section, const Vec3& along, const Vec3& next) {
  const auto [u, v] = AxesOf(section, along);
  const Vec2 turn = {Dot(next, u), Dot(next, v)};
  const double reach =
      (std::abs(turn.x) * section.size.x + std::abs(turn.y) * section.size.y) /
      2;
  return reach / (1 + std::max(Dot(along, next), 0.0));
}

}  // namespace

Ring Section::Outline() const {
  if (std::min(size.x, size.y) <= 0) return {};
  if (shape == v1::DUCT_SHAPE_RECT) return Rectangle({}, size);
  const double radius = std::min(size.x, size.y) / 2;
  const Vec2 apart = size / 2 - Vec2{radius, radius};
  Ring points = Ellipse({radius, radius}, kSides);
  if (apart == Vec2{}) return points;
  for (int i = 0; i < kSides; ++i) {
    points.push_back(points[i] + apart);
    points[i] = points[i] - apart;
  }
  return ConvexHull(std::move(points));
}

std::vector<Vec3> PointsOf(const Path& path) {
  std::vector<Vec3> points;
  for (const v1::Vector& point : path) {
    if (points.empty() || Length(ToVec3(point) - points.back()) > 1e-4) {
      points.push_back(ToVec3(point));
    }
  }
  return points;
}

void DrawLeg(const Section& section, const Vec3& from, const Vec3& to,
             const Sketch& sketch) {
  if (section.is_round()) {
    return sketch.Rod(from, to, section.size.x / 2, kSides);
  }
  const auto [u, v] = AxesOf(section, Normalized(to - from));
  sketch.Sweep(section.Outline(), 2, [&](int end, Vec2 point) {
    return (end == 0 ? from : to) + u * point.x + v * point.y;
  });
}

void DrawRun(const Section& section, absl::Span<const Vec3> points,
             double joint, const Sketch& sketch) {
  for (size_t i = 1; i < points.size() && !Work::Halted(); ++i) {
    Vec3 from = points[i - 1];
    Vec3 to = points[i];
    const Vec3 along = Normalized(to - from);
    if (section.is_round()) {
      if (i > 1) sketch.Ball(from, joint * section.size.x / 2);
    } else {
      if (i > 1) {
        from = from - along * Overrun(section, along * -1,
                                      Normalized(points[i - 2] - from));
      }
      if (i + 1 < points.size()) {
        to = to +
             along * Overrun(section, along, Normalized(points[i + 1] - to));
      }
    }
    DrawLeg(section, from, to, sketch);
  }
}

Vec3 Heading(double angle) { return {std::cos(angle), 0, std::sin(angle)}; }

}  // namespace lintel::services
