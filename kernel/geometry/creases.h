#ifndef LINTEL_KERNEL_GEOMETRY_CREASES_H_
#define LINTEL_KERNEL_GEOMETRY_CREASES_H_

#include <string_view>

#include "absl/types/span.h"
#include "kernel/geometry/mesh_builder.h"

namespace lintel {

// Adds triangles that have no normals, and shades them as their maker meant:
// small ones that share a point and meet at under 25 degrees as one curved
// surface, and all others flat. Triangles with no area are kept, so that a
// closed surface stays closed.
void AddCreased(std::string_view slot, absl::Span<const Vec3> points,
                absl::Span<const Triangle> triangles, MeshBuilder& mesh);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_CREASES_H_
