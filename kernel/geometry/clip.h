#ifndef LINTEL_KERNEL_GEOMETRY_CLIP_H_
#define LINTEL_KERNEL_GEOMETRY_CLIP_H_

#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/mesh.h"
#include "kernel/geometry/surface_cell.h"
#include "kernel/geometry/transform.h"

namespace lintel {

// Returns the part of a closed solid that is under `surface`, which may be
// empty. Returns nothing if that is the whole solid. The cells must not
// overlap, and should cover the solid's plan.
//
// The result is closed. Faces keep their slots, normals and texture
// coordinates, and a new face takes the slot of the solid's top. A vertex
// within 0.2 mm of the surface counts as on it. Where the surface has a step,
// the result may be two solids that touch there.
//
// It cuts by one plane at a time, so it is far quicker than a boolean.
std::optional<Mesh> ClipUnder(const Mesh& solid,
                              absl::Span<const SurfaceCell> surface);

// Returns the plan of a closed solid where it passes the height `y`, once
// `placement` has moved it.
std::vector<Shape> SectionAt(const Mesh& solid, const Matrix& placement,
                             double y);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_CLIP_H_
