#include "systems/slab/support.h"

#include <cmath>

#include "absl/algorithm/container.h"

namespace lintel {
namespace {

// Each side moves in this far, in metres, so that what merely touches a slab's
// edge is not lifted onto it.
constexpr double kInset = 0.01;

}  // namespace

SupportRectangle SupportRectangle::Of(const Transform& transform, Vec2 size) {
  const Vec2 centre = InPlan(transform.position);
  const Vec2 axis = Normalized(InPlan(transform.rotation.Rotate({1, 0, 0})));
  const auto inset = [](double side) {
    return std::max(std::abs(side) - 2 * kInset, 0.0);
  };
  // The Pascal Editor turns this rectangle the opposite way to the node, and
  // scenes made there rely on the heights that it gave.
  return {centre, Rectangle(centre,
                            {inset(size.x * transform.scale.x),
                             inset(size.y * transform.scale.z)},
                            {axis.x, -axis.y})};
}

Box BoundsOf(absl::Span<const SupportRectangle> rectangles) {
  Box bounds;
  for (const SupportRectangle& rectangle : rectangles) {
    for (const Vec2 corner : rectangle.corners) bounds.Add(corner);
  }
  return bounds;
}

bool Carries(const SlabTop& slab,
             absl::Span<const SupportRectangle> rectangles) {
  return absl::c_any_of(rectangles, [&](const SupportRectangle& rectangle) {
    return Overlap(slab.shape.outline, rectangle.corners) &&
           absl::c_none_of(slab.shape.holes, [&](const Ring& hole) {
             return Encloses(hole, rectangle.centre);
           });
  });
}

}  // namespace lintel
