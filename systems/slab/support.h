#ifndef LINTEL_SYSTEMS_SLAB_SUPPORT_H_
#define LINTEL_SYSTEMS_SLAB_SUPPORT_H_

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"
#include "kernel/scene/spelling.h"
#include "kernel/schedule/context.h"
#include "lintel/v1/elements.pb.h"
#include "systems/common/convert.h"
#include "systems/level/level.h"
#include "systems/slab/components.h"
#include "systems/terrain/terrain.h"
#include "systems/transform/transform.h"

// Finds the height at which a node, such as a column or an item, stands on the
// slabs of its level.

namespace lintel {

// A rectangle that something stands on, in its level's plan.
struct SupportRectangle {
  // Returns the rectangle under a box of `size` in plan, centred on the origin
  // of `transform`. Each side is moved in by 10 mm. The rectangle is turned by
  // the opposite of the yaw of `transform`, as in the Pascal Editor, so at a
  // yaw such as 30 degrees it does not match the box.
  static SupportRectangle Of(const Transform& transform, Vec2 size);

  Vec2 centre;
  Ring corners;
};

Box BoundsOf(absl::Span<const SupportRectangle> rectangles);

// True if some rectangle overlaps the slab's outline and has its centre in none
// of the slab's holes.
bool Carries(const SlabTop& slab,
             absl::Span<const SupportRectangle> rectangles);

// Warns if `field` names a slab that is not on the node's level. Its system
// must read Nearby<Top>.
template <typename Top, typename Node>
void CheckSlabExists(Node& node, std::string_view field,
                     std::string_view slab) {
  if (slab.empty()) return;
  std::vector<std::string_view> ids;
  for (const auto& each : node.template GetNearby<Top>(kEverywhere)) {
    if (each.id == slab) return;
    ids.push_back(each.id);
  }
  node.Warn("slab-missing",
            absl::StrCat(field, " names \"", slab,
                         "\", which is no slab on its level",
                         ids.empty() ? "; clear it" : DidYouMean(slab, ids)));
}

// Returns the height at which `rectangles` stand, plus the support's offset: on
// the slab that `support` names if that carries any of them, else on the
// highest slab that does, else on the ground under the first rectangle's
// centre. With `support.ground()`, slabs are ignored. Returns zero unless the
// node is a direct child of a level. The node's system must read
// OfParent<Storey>, OfParent<Ground> and Nearby<Top>.
template <typename Top = SlabFloor, typename Node>
double LiftOf(Node& node, absl::Span<const SupportRectangle> rectangles,
              const v1::Support& support) {
  if (node.template GetParent<Storey>() == nullptr || rectangles.empty()) {
    return 0;
  }
  std::optional<double> highest;
  for (const auto& slab : node.template GetNearby<Top>(BoundsOf(rectangles))) {
    if (support.ground() || !Carries(*slab.value, rectangles)) continue;
    if (slab.id == support.slab()) return slab->elevation + support.offset();
    highest = std::max(highest, std::optional(slab->elevation));
  }
  CheckSlabExists<Top>(node, "support.slab", support.slab());
  return (highest ? *highest : GroundAt(node, rectangles.front().centre)) +
         support.offset();
}

// Returns the placement that stands the node on its floor, if its footprint is
// a rectangle of `size` about its origin. Its system must also read
// Own<v1::Transform>.
template <typename Node>
Placement StandingOnFloor(Node& node, Vec2 size, const v1::Support& support) {
  const SupportRectangle rectangle = SupportRectangle::Of(
      ToTransform(node.template Get<v1::Transform>()), size);
  return {Frame::At({0, LiftOf(node, {&rectangle, 1}, support), 0})};
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SLAB_SUPPORT_H_
