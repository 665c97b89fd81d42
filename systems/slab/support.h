#ifndef LINTEL_SYSTEMS_SLAB_SUPPORT_H_
#define LINTEL_SYSTEMS_SLAB_SUPPORT_H_

#include <algorithm>
#include <optional>

#include "absl/types/span.h"
#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"
#include "kernel/schedule/context.h"
#include "lintel/v1/elements.pb.h"
#include "systems/level/level.h"
#include "systems/slab/components.h"
#include "systems/terrain/terrain.h"

// What slabs do for other nodes: carry those on them, and cap those below.

namespace lintel {

// A rectangle that something stands on, in its level's plan.
struct Stance {
  // Of a box of `size` in plan, centred on the origin of `transform`.
  static Stance Of(const Transform& transform, Vec2 size);

  Vec2 centre;
  Ring corners;
};

Box BoundsOf(absl::Span<const Stance> stances);

bool Carries(const SlabTop& slab, absl::Span<const Stance> stances);

// The height at which `stances` stand: on the slab that `support` names, else
// on the highest slab that carries any of them, else on the ground. Only a
// direct child of a level is lifted. The node's system must read
// OfParent<Storey>, OfParent<Ground> and Nearby<Top>.
template <typename Top = SlabFloor, typename Node>
double LiftOf(Node& node, absl::Span<const Stance> stances,
              const v1::Support& support) {
  if (node.template GetParent<Storey>() == nullptr || stances.empty()) return 0;
  std::optional<double> highest;
  for (const auto& slab : node.template GetNearby<Top>(BoundsOf(stances))) {
    if (support.ground() || !Carries(*slab.value, stances)) continue;
    if (slab.id == support.slab()) return slab->elevation + support.offset();
    highest = std::max(highest, std::optional(slab->elevation));
  }
  return (highest ? *highest : GroundAt(node, stances.front().centre)) +
         support.offset();
}

// The height of the next level or, if lower, of the underside of a slab there
// that is within `bounds` and for whose shape `is_over` holds. The node's
// system must read OfParent<Storey> and Nearby<SlabPlan>.
template <typename Node, typename IsOver>
double Headroom(Node& node, const Box& bounds, IsOver is_over) {
  const Storey& storey = *node.template GetParent<Storey>();
  double headroom = storey.floor_to_floor;
  if (storey.above.empty()) return headroom;
  for (const auto& slab :
       node.template GetNearby<SlabPlan>(storey.above, bounds)) {
    const double underside = storey.floor_to_floor + slab->underside();
    if (!slab->recessed && underside < headroom && is_over(slab->shape)) {
      headroom = underside;
    }
  }
  return headroom;
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SLAB_SUPPORT_H_
