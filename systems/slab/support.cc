#include "systems/slab/support.h"

#include <cmath>
#include <optional>

#include "absl/algorithm/container.h"

namespace lintel {
namespace {

// So that what merely touches a slab's edge is not lifted onto it.
constexpr double kInset = 0.01;

bool Carries(const SlabFloor& slab, const Stance& stance) {
  return Overlap(slab.shape.outline, stance.corners) &&
         absl::c_none_of(slab.shape.holes, [&](const Ring& hole) {
           return Encloses(hole, stance.centre);
         });
}

}  // namespace

Stance Stance::Of(const Transform& transform, Vec2 size) {
  const Vec2 centre = InPlan(transform.position);
  const Vec2 axis = Normalized(InPlan(transform.rotation.Rotate({1, 0, 0})));
  const auto inset = [](double side) {
    return std::max(std::abs(side) - 2 * kInset, 0.0);
  };
  // The Pascal Editor turns this rectangle against the visible turn, and scenes
  // made there rely on the heights that it gave.
  return {centre, Rectangle(centre,
                            {inset(size.x * transform.scale.x),
                             inset(size.y * transform.scale.z)},
                            {axis.x, -axis.y})};
}

Box BoundsOf(absl::Span<const Stance> stances) {
  Box bounds;
  for (const Stance& stance : stances) {
    for (const Vec2 corner : stance.corners) bounds.Add(corner);
  }
  return bounds;
}

double Lift(absl::Span<const Stance> stances, const v1::Support& support,
            absl::Span<const Related<SlabFloor>> slabs) {
  if (support.ground()) return support.offset();
  std::optional<double> highest;
  for (const Related<SlabFloor>& slab : slabs) {
    if (absl::c_none_of(stances, [&](const Stance& stance) {
          return Carries(*slab.value, stance);
        })) {
      continue;
    }
    if (slab.id == support.slab()) return slab->elevation + support.offset();
    highest = std::max(highest.value_or(slab->elevation), slab->elevation);
  }
  return highest.value_or(0) + support.offset();
}

}  // namespace lintel
