#ifndef LINTEL_SYSTEMS_SLAB_OUTLINE_H_
#define LINTEL_SYSTEMS_SLAB_OUTLINE_H_

#include "absl/functional/function_ref.h"
#include "kernel/geometry/polygon.h"
#include "kernel/schedule/context.h"
#include "systems/slab/components.h"
#include "systems/wall/components.h"

namespace lintel {

// The outline of a slab that rests on its level. Each stretch of each edge
// moves parallel to itself:
//
//   Along the stretch                 It moves to
//   nothing                           (it stays)
//   a wall, and no slab or a lower    the wall's far face
//   a wall, and a slab as high        the wall's centreline
//   a wall, and a higher slab         the wall's near face
//   another slab only                 halfway to that slab's edge
//
// So floors meet under walls with no gap and no overlap. The result may cross
// itself. Slabs that are floating() are ignored. An edge is along a wall if it
// is within 60 mm of its faces, and along another slab if within 50 mm. The
// callbacks find the level's walls and other slabs in a box.
Ring DrawOutline(const SlabPlan& slab,
                 absl::FunctionRef<RelatedList<WallAxis>(const Box&)> walls_in,
                 absl::FunctionRef<RelatedList<SlabPlan>(const Box&)> slabs_in);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SLAB_OUTLINE_H_
