#ifndef LINTEL_FORMATS_ANSWERS_SURVEY_H_
#define LINTEL_FORMATS_ANSWERS_SURVEY_H_

#include <memory>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "formats/answers/placed.h"
#include "kernel/schedule/world.h"

namespace lintel {

// A model's authored scene, with other resources. `keep` may leave out nodes,
// each with its subtree.
Scene SceneOf(
    const Model& model, v1::Resources resources,
    absl::FunctionRef<bool(const ModelNode&)> keep = [](const ModelNode&) {
      return true;
    });

// What a model does not hold: its rooms, and what systems derive on the way to
// meshes. It builds the scene again, so that no session need keep these, or
// wait while they are used.
class Survey {
 public:
  // `model` must outlive this.
  explicit Survey(const Model& model);

  // Null if it has none. A copy has its source's.
  template <Derived T>
  const T* Get(const ModelNode& node) const {
    return Get<T>(node.look().id());
  }
  template <Derived T>
  const T* Get(std::string_view id) const {
    const std::optional<Handle> handle = world_.scene().Find(id);
    return handle ? world_.derived().Get<T>(*handle) : nullptr;
  }
  // The same of a node's children.
  template <Derived T>
  std::vector<std::pair<const v1::Node*, const T*>> GetChildren(
      const ModelNode& node) const {
    std::vector<std::pair<const v1::Node*, const T*>> found;
    ForEachChild(node, [&](Handle child) {
      if (const T* value = world_.derived().Get<T>(child)) {
        found.emplace_back(world_.scene().node(child).get(), value);
      }
    });
    return found;
  }
  // Whether the model hides the node itself, or leaves it out.
  bool Hides(std::string_view id) const { return hidden_.contains(id); }
  // From the least z to the greatest, and then likewise by x.
  std::vector<const v1::Node*> RoomsOn(const ModelNode& level) const;

 private:
  void ForEachChild(const ModelNode& node,
                    absl::FunctionRef<void(Handle)> visit) const;

  const bool omits_rooms_;
  absl::flat_hash_set<std::string_view> hidden_;
  World world_;
};

}  // namespace lintel

#endif  // LINTEL_FORMATS_ANSWERS_SURVEY_H_
