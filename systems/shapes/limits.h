#ifndef LINTEL_SYSTEMS_SHAPES_LIMITS_H_
#define LINTEL_SYSTEMS_SHAPES_LIMITS_H_

#include "kernel/scene/limit.h"

namespace lintel {

inline constexpr Limit kMaxMeshTriangles = {"mesh-triangles", 2e6,
                                            "triangles in a supplied mesh"};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SHAPES_LIMITS_H_
