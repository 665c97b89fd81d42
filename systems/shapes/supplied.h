#ifndef LINTEL_SYSTEMS_SHAPES_SUPPLIED_H_
#define LINTEL_SYSTEMS_SHAPES_SUPPLIED_H_

#include <optional>
#include <string_view>

#include "kernel/geometry/mesh_builder.h"
#include "kernel/scene/fault.h"
#include "lintel/v1/shapes.pb.h"

namespace lintel {

// Returns a fault if the lengths of the mesh's lists do not agree, or an index
// is out of range.
std::optional<Fault> CheckSupplied(const v1::TriangleMesh& supplied);

// Adds a mesh that passes CheckSupplied. Triangles with no area are left out.
// Returns the origin that the added vertices are relative to.
Vec3 AddSupplied(const v1::TriangleMesh& supplied, std::string_view slot,
                 MeshBuilder& mesh);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SHAPES_SUPPLIED_H_
