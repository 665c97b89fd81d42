#ifndef LINTEL_SYSTEMS_SHAPES_ROUND_H_
#define LINTEL_SYSTEMS_SHAPES_ROUND_H_

#include <string_view>

#include "kernel/geometry/mesh_builder.h"

namespace lintel {

// AddSphere and AddCylinder add a closed solid, centred on the origin, with its
// axis along Y. One with eight sides or more is shaded as round.

void AddSphere(double radius, int sides, std::string_view slot,
               MeshBuilder& mesh);
void AddCylinder(double radius, double height, int sides, std::string_view slot,
                 MeshBuilder& mesh);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SHAPES_ROUND_H_
