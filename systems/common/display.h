#ifndef LINTEL_SYSTEMS_COMMON_DISPLAY_H_
#define LINTEL_SYSTEMS_COMMON_DISPLAY_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kernel/geometry/mesh.h"
#include "kernel/geometry/transform.h"

// The derived components that viewers and exports draw.

namespace lintel {

// A mesh, placed in its node's frame. The mesh is never null or empty.
struct Part {
  friend bool operator==(const Part& a, const Part& b) {
    return a.mesh->id == b.mesh->id && a.transform == b.transform;
  }

  MeshPtr mesh;
  Transform transform;
};

struct Parts {
  static constexpr std::string_view kName = "_Mesh";

  static Parts Of(MeshPtr mesh, const Vec3& position = {}) {
    Parts parts;
    parts.list.push_back({std::move(mesh), {.position = position}});
    return parts;
  }

  friend bool operator==(const Parts&, const Parts&) = default;

  std::vector<Part> list;
};

// A model that a viewer may draw in place of the node's parts.
struct ModelReference {
  static constexpr std::string_view kName = "_Model";

  friend bool operator==(const ModelReference&,
                         const ModelReference&) = default;

  std::string id;
  std::string uri;
  std::string category;
  // Applies to the model first, and `scale` after it.
  Transform correction;
  Vec3 scale;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_DISPLAY_H_
