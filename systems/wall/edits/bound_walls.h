#ifndef LINTEL_SYSTEMS_WALL_EDITS_BOUND_WALLS_H_
#define LINTEL_SYSTEMS_WALL_EDITS_BOUND_WALLS_H_

#include "systems/wall/edits/plan.h"

// The transaction refuses any edit of a plan that moves a bound field. These
// checks are for a split or a merge that moves none, but whose walls would come
// apart when a parameter next changes.

namespace lintel::plan {

// Both parts of a split wall get its bindings. So this refuses a wall unless
// its two ends are bound alike, as those of a wall at x = "width" are, and its
// bulge is not bound.
Refusal CheckBindingsForSplit(const v1::Node& wall);

// A merge deletes `other`, so this refuses it if it has a binding that `kept`
// lacks.
Refusal CheckBindingsForMerge(const v1::Node& kept, const v1::Node& other);

}  // namespace lintel::plan

#endif  // LINTEL_SYSTEMS_WALL_EDITS_BOUND_WALLS_H_
