#ifndef LINTEL_SYSTEMS_COMMON_ASSEMBLY_H_
#define LINTEL_SYSTEMS_COMMON_ASSEMBLY_H_

#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "kernel/geometry/mesh_pool.h"
#include "kernel/geometry/sketch.h"
#include "systems/common/display.h"

namespace lintel {

// Collects the parts of one node. A part is drawn only if no node with the same
// recipe has it already, so a thousand equal doors cost one.
class Assembly {
 public:
  // `recipe` must encode all that the meshes depend on, such as a door's sizes.
  // It leaves out the parts' poses.
  Assembly(MeshPool& meshes, std::string recipe)
      : meshes_(meshes), recipe_(std::move(recipe)) {}

  // Adds the part that `draw` draws, at `pose` in the node's frame, unless it
  // is empty. Parts with the same name share one mesh, and `draw` is skipped if
  // that exists, so a name must always stand for the same drawing. The sketch
  // starts with the material slot `slot`.
  void Add(std::string_view name, std::string_view slot, const Transform& pose,
           absl::FunctionRef<void(const Sketch&)> draw);

  Parts Finish() && { return std::move(parts_); }

 private:
  MeshPool& meshes_;
  std::string recipe_;
  Parts parts_;
};

// Returns the pose that turns a part about `pivot`.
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

// Gives `node` the assembly's parts; or a warning, if it has none.
template <typename Node>
void SetParts(Node& node, Assembly assembly) {
  Parts parts = std::move(assembly).Finish();
  if (parts.list.empty()) return SetMesh(node, {});
  node.Set(std::move(parts));
}

// Gives `node` one part at `pose`, which `draw` draws starting with `slot`.
// Nodes with an equal `message` and `more` share it, and it is drawn once.
template <typename Node, typename Message>
void SetSharedSketch(Node& node, const Message& message, std::string_view slot,
                     absl::FunctionRef<void(const Sketch&)> draw,
                     std::string_view more = "", const Transform& pose = {}) {
  Assembly parts(node.meshes(), absl::StrCat(message.GetTypeName(), more,
                                             message.SerializeAsString()));
  parts.Add("", slot, pose, draw);
  SetParts(node, std::move(parts));
}

// Calls SetMesh with what `draw(const Sketch&)` draws. The sketch starts with
// the material slot `slot`.
template <typename Node, typename Draw>
void SetSketch(Node& node, std::string_view slot, const Vec3& origin,
               Draw draw) {
  MeshBuilder builder;
  draw(Sketch(builder, slot));
  SetMesh(node, std::move(builder).Build(), origin);
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_ASSEMBLY_H_
