#ifndef LINTEL_KERNEL_GEOMETRY_CSG_ROUND_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_ROUND_H_

#include <optional>

#include "kernel/geometry/csg/merge.h"
#include "kernel/geometry/csg/polyhedron.h"

namespace lintel::csg {

// Rounds an exact surface to floats, and triangulates its faces. Points within
// `feature_size` of each other become one, and an edge that passes within half
// of that of a corner of its face is led through it. Slivers thus vanish, and
// since each step treats a half-edge and its twin alike, the surface stays
// closed. Where a face would cross itself, the feature size is doubled, up to
// four times; a face that still does has triangles that overlap. The result is
// empty if the thread's Work is halted.
Polyhedron Round(const Wireframe& exact, double feature_size);

}  // namespace lintel::csg

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_ROUND_H_
