#ifndef LINTEL_SYSTEMS_SHAPES_SUPPLIED_H_
#define LINTEL_SYSTEMS_SHAPES_SUPPLIED_H_

#include <optional>
#include <string_view>

#include "kernel/geometry/mesh_builder.h"
#include "kernel/scene/fault.h"
#include "lintel/v1/shapes.pb.h"

namespace lintel {

// Whether the mesh's lists fit each other.
std::optional<Fault> CheckSupplied(const v1::TriangleMesh& supplied);

// Adds a mesh that passes that check, relative to the point that it returns.
Vec3 AddSupplied(const v1::TriangleMesh& supplied, std::string_view slot,
                 MeshBuilder& mesh);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SHAPES_SUPPLIED_H_
