#include "formats/ifc/kinds/members.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/ifc/kinds/figures.h"
#include "kernel/geometry/convex.h"
#include "systems/common/convert.h"

namespace lintel::ifc {
namespace {

using Corners = std::array<Vec3, 3>;

v1::Vector TidyVector(const Vec3& v) {
  return VectorOf({Tidy(v.x), Tidy(v.y), Tidy(v.z)});
}

// Returns the normal of the largest triangle that is square to `other`, which
// may be zero.
Vec3 LargestNormal(const Faceted& surface, const Vec3& other) {
  Vec3 largest;
  for (const Triangle& triangle : surface.triangles) {
    const Vec3 area = AreaOf(surface.CornersOf(triangle));
    if (Length(area) > Length(largest) &&
        std::abs(Dot(Normalized(area), other)) < 1e-3) {
      largest = area;
    }
  }
  return Normalized(largest);
}

Interval ExtentAlong(const Faceted& surface, const Vec3& direction) {
  Interval extent = {Box::kFar, -Box::kFar};
  for (const Vec3& point : surface.points) {
    const double at = Dot(point - surface.points.front(), direction);
    extent = {std::min(extent.from, at), std::max(extent.to, at)};
  }
  return extent;
}

}  // namespace

std::optional<v1::Node> GuessSlab(const Faceted& surface) {
  const Box3 bounds = surface.Bounds();
  const std::vector<Shape> top = PlanOf(surface, [&](const Corners& corners) {
    return LooksUp(corners) && std::min({corners[0].y, corners[1].y,
                                         corners[2].y}) > bounds.max.y - kSame;
  });
  if (top.size() != 1) return std::nullopt;
  v1::Node node;
  v1::Slab& slab = *node.mutable_slab();
  *slab.mutable_outline() = PolygonOf(Tidy(top[0].outline));
  for (const Ring& hole : top[0].holes) {
    *slab.add_holes() = PolygonOf(Tidy(hole));
  }
  slab.set_elevation(Tidy(bounds.max.y));
  slab.set_thickness(Tidy(bounds.size().y));
  slab.set_keeps_outline(true);
  return node;
}

std::optional<v1::Node> GuessColumn(const Faceted& surface) {
  const Box3 bounds = surface.Bounds();
  const std::vector<Shape> plan = PlanOf(surface, LooksUp);
  if (plan.size() != 1 || !plan[0].holes.empty()) return std::nullopt;
  const Ring& ring = plan[0].outline;
  Vec2 centre;
  for (const Vec2 corner : ring) {
    centre = centre + corner / static_cast<double>(ring.size());
  }
  if (!IsConvex(ring)) return std::nullopt;
  v1::Node node;
  v1::Column& column = *node.mutable_column();
  Transform pose = {{Tidy(centre.x), 0, Tidy(centre.y)}};
  if (ring.size() == 4) {
    column.set_section(v1::Column::SECTION_RECTANGULAR);
    column.set_width(Tidy(Distance(ring[0], ring[1])));
    column.set_depth(Tidy(Distance(ring[1], ring[2])));
    pose.rotation = Quaternion::Toward(Normalized(ring[1] - ring[0]));
  } else {
    if (ring.size() == 8) column.set_section(v1::Column::SECTION_OCTAGONAL);
    if (ring.size() == 16) {
      column.set_section(v1::Column::SECTION_SIXTEEN_SIDED);
    }
    column.set_radius(Tidy(Distance(centre, ring[0])));
    pose.rotation = Quaternion::Toward(Normalized(ring[0] - centre));
  }
  column.set_height(Tidy(bounds.size().y));
  column.set_base(v1::Column::BASE_NONE);
  column.set_capital(v1::Column::CAPITAL_NONE);
  column.set_shaft_foot_scale(1);
  column.set_shaft_top_scale(1);
  column.mutable_support()->set_ground(true);
  if (Tidy(bounds.min.y) != 0) {
    column.mutable_support()->set_offset(Tidy(bounds.min.y));
  }
  *node.mutable_transform() = ToProto(pose);
  return node;
}

std::optional<v1::Node> GuessBeam(const Faceted& surface) {
  const Vec3 first = LargestNormal(surface, {});
  const Vec3 second = LargestNormal(surface, first);
  std::array axes = {first, second, Normalized(Cross(first, second))};
  const auto size_along = [&](const Vec3& axis) {
    return ExtentAlong(surface, axis).length();
  };
  std::ranges::sort(axes, std::greater(), size_along);
  if (std::abs(axes[1].y) > std::abs(axes[2].y)) std::swap(axes[1], axes[2]);
  if (VolumeOf(surface) <
      0.99 * size_along(axes[0]) * size_along(axes[1]) * size_along(axes[2])) {
    return std::nullopt;
  }
  Vec3 centre = surface.points.front();
  for (const Vec3& axis : axes) {
    const auto [from, to] = ExtentAlong(surface, axis);
    centre = centre + axis * ((from + to) / 2);
  }
  const Vec3 half = axes[0] * (size_along(axes[0]) / 2);
  v1::Node node;
  v1::Beam& beam = *node.mutable_beam();
  *beam.mutable_start() = TidyVector(centre - half);
  *beam.mutable_end() = TidyVector(centre + half);
  beam.set_width(Tidy(size_along(axes[1])));
  beam.set_depth(Tidy(size_along(axes[2])));
  beam.set_reference(v1::Beam::REFERENCE_CENTRE);
  return node;
}

}  // namespace lintel::ifc
