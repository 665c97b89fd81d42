#ifndef LINTEL_SERVER_ASSETS_PRIMITIVE_H_
#define LINTEL_SERVER_ASSETS_PRIMITIVE_H_

#include <vector>

#include "kernel/geometry/triangulate.h"
#include "server/assets/glb_file.h"

namespace lintel::assets {

// A glTF primitive, decoded and checked.
struct Primitive {
  std::vector<Vec3> points;
  // `normals` and `uvs` are each empty, or have one entry for each point.
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  // Empty for a primitive of points or lines.
  std::vector<Triangle> triangles;
};

// Reads a primitive with the texture coordinates TEXCOORD_`uv_set`. The result
// is empty if the file has a fault.
Primitive ReadPrimitive(GlbFile& file, const Json& json, size_t uv_set);

}  // namespace lintel::assets

#endif  // LINTEL_SERVER_ASSETS_PRIMITIVE_H_
