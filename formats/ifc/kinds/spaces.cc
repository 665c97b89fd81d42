#include "formats/ifc/kinds/spaces.h"

#include <cmath>
#include <vector>

#include "formats/ifc/kinds/figures.h"
#include "systems/common/convert.h"

namespace lintel::ifc {
namespace {

// How far a zone may be from its space, in metres and as a share of its size.
constexpr double kZoneTolerance = 2e-3;

v1::Shell ShellOf(const Faceted& surface, double floor) {
  v1::Shell shell;
  for (const auto [x, y, z] : surface.points) {
    for (const double each : {x, y - floor, z}) shell.add_positions(Tidy(each));
  }
  for (const Triangle& triangle : surface.triangles) {
    shell.mutable_indices()->Add(triangle.begin(), triangle.end());
  }
  return shell;
}

// Returns no triangles if an index is out of range.
Faceted SurfaceOf(const v1::Shell& shell) {
  Faceted surface;
  for (int i = 0; i + 2 < shell.positions_size(); i += 3) {
    surface.points.push_back(
        {shell.positions(i), shell.positions(i + 1), shell.positions(i + 2)});
  }
  for (const uint32_t index : shell.indices()) {
    if (index >= surface.points.size()) return {};
  }
  for (int i = 0; i + 2 < shell.indices_size(); i += 3) {
    surface.triangles.push_back(
        {shell.indices(i), shell.indices(i + 1), shell.indices(i + 2)});
  }
  surface.paints.resize(surface.triangles.size());
  return surface;
}

bool AreAlike(RingView a, RingView b) {
  const double area = std::abs(SignedArea(a));
  return std::abs(area - std::abs(SignedArea(b))) < kZoneTolerance * area &&
         Distance(BoundsOf(a).min, BoundsOf(b).min) < kZoneTolerance &&
         Distance(BoundsOf(a).max, BoundsOf(b).max) < kZoneTolerance;
}

}  // namespace

std::optional<v1::Node> GuessZone(const Faceted& surface) {
  const Box3 bounds = surface.Bounds();
  const std::vector<Shape> plan = PlanOf(surface, LooksUp);
  if (plan.empty()) return std::nullopt;
  v1::Node node;
  *node.mutable_zone()->mutable_outline() = PolygonOf(Tidy(plan[0].outline));
  if (Tidy(bounds.min.y) != 0) {
    node.mutable_transform()->mutable_position()->set_y(Tidy(bounds.min.y));
  }
  const double height = Tidy(bounds.size().y);
  if (height == 0) return node;
  node.mutable_zone()->set_height(height);
  const double prism = std::abs(SignedArea(plan[0].outline)) * height;
  if (std::abs(VolumeOf(surface) - prism) > kZoneTolerance / 2 * prism) {
    *node.mutable_ifc()->mutable_shape() = ShellOf(surface, Tidy(bounds.min.y));
  }
  return node;
}

std::optional<Faceted> KeptShapeOf(const v1::Node& zone) {
  Faceted surface = SurfaceOf(zone.ifc().shape());
  if (surface.empty()) return std::nullopt;
  const std::vector<Shape> plan = PlanOf(surface, LooksUp);
  if (plan.empty() ||
      !AreAlike(plan[0].outline, ToRing(zone.zone().outline())) ||
      std::abs(surface.Bounds().size().y - zone.zone().height()) >
          kZoneTolerance) {
    return std::nullopt;
  }
  return surface;
}

}  // namespace lintel::ifc
