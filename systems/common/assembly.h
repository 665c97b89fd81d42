#ifndef LINTEL_SYSTEMS_COMMON_ASSEMBLY_H_
#define LINTEL_SYSTEMS_COMMON_ASSEMBLY_H_

#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "kernel/geometry/mesh_pool.h"
#include "kernel/geometry/sketch.h"
#include "systems/common/display.h"

namespace lintel {

// Collects the parts of one node. A part is drawn only if no node with the same
// recipe has it already, so a thousand equal doors cost one.
class Assembly {
 public:
  // `recipe` is all that the meshes depend on. Poses are no part of it.
  Assembly(MeshPool& meshes, std::string recipe)
      : meshes_(meshes), recipe_(std::move(recipe)) {}

  // Parts with one name have one mesh. The sketch is painted `slot` to begin
  // with.
  void Add(std::string_view name, std::string_view slot, const Transform& pose,
           absl::FunctionRef<void(const Sketch&)> draw);

  Parts Finish() && { return std::move(parts_); }

 private:
  MeshPool& meshes_;
  std::string recipe_;
  Parts parts_;
};

// The pose that turns a part about `pivot`.
Transform TurnedAbout(const Vec3& pivot, const Quaternion& turn);

// Gives `node` one part at `origin`; or a warning, if the mesh is empty.
template <typename Node>
void SetMesh(Node& node, Mesh mesh, const Vec3& origin = {}) {
  if (mesh.empty()) {
    return node.Warn("nothing-left",
                     "its sizes leave nothing to build; check them");
  }
  node.Set(Parts::Of(node.meshes().Intern(std::move(mesh)), origin));
}

// The same for what `draw(const Sketch&)` draws.
template <typename Node, typename Draw>
void SetSketch(Node& node, std::string_view slot, const Vec3& origin,
               Draw draw) {
  MeshBuilder builder;
  draw(Sketch(builder, slot));
  SetMesh(node, std::move(builder).Build(), origin);
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_ASSEMBLY_H_
