#ifndef LINTEL_SERVER_ASSETS_PRIMITIVE_H_
#define LINTEL_SERVER_ASSETS_PRIMITIVE_H_

#include <vector>

#include "kernel/geometry/triangulate.h"
#include "server/assets/glb_file.h"

namespace lintel::assets {

// A glTF primitive, decoded and checked.
struct Primitive {
  std::vector<Vec3> points;
  // Each is empty, or has one for each point.
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  // None for points and lines.
  std::vector<Triangle> triangles;
};

// With the given set of texture coordinates. It is empty if the file is at
// fault.
Primitive ReadPrimitive(GlbFile& file, const Json& json, size_t uv_set);

}  // namespace lintel::assets

#endif  // LINTEL_SERVER_ASSETS_PRIMITIVE_H_
