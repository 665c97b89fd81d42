#ifndef LINTEL_ANALYSIS_MODEL_H_
#define LINTEL_ANALYSIS_MODEL_H_

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "kernel/geometry/transform.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/effect.h"
#include "kernel/scene/handle.h"
#include "kernel/schedule/snapshot.h"
#include "systems/common/display.h"
#include "systems/common/traits.h"

namespace lintel {

// All that the outside sees of one node. It shares the node's authored state
// and meshes, which never change, so it outlives later edits at little cost.
struct ModelNode {
  // The world must be up to date.
  static ModelNode Capture(const World& world, Handle node);

  // Returns the kind that the node is shown as. A copy has that of its source.
  static KindId KindOf(const World& world, Handle node);

  // If so, its subtree is not drawn either.
  bool hidden() const {
    return left_out || authored->hidden() || authored->disabled() ||
           (appearance && appearance->hidden);
  }
  // Its name and slots are this node's.
  const v1::Node& look() const {
    return appearance ? *appearance->model : *authored;
  }

  // The id of the material that it, or a default material of its parts, names
  // for a slot. Empty if neither does.
  std::string ChoiceFor(std::string_view slot) const;
  // Every such choice.
  google::protobuf::Map<std::string, std::string> Slots() const;
  // The material of one of its default_materials. Null if none has that id.
  const v1::Material* FindDefaultMaterial(std::string_view id) const;
  // These two return its parts that have the role, and those that have another.
  std::vector<Part> PartsWith(Part::Role role) const;
  std::vector<Part> PartsBut(Part::Role role) const;
  // Leaves only what places its descendants.
  void MakeCarrier();

  // For a derived node, what its system gave it.
  NodePtr authored;
  std::string_view kind;
  Handle handle;
  Handle parent;
  double order = 0;
  // Relative to the parent.
  Transform transform;
  Parts parts;
  std::optional<ModelReference> reference;
  std::optional<Figure> figure;
  std::optional<AppearanceSource> appearance;
  // The traits of `kind`. Never null.
  const Traits* traits = &kPlainTraits;
  Diagnostics diagnostics;
  bool derived = false;
  bool carrier = false;
  // True if the export's options exclude this node.
  bool left_out = false;
};

// The nodes of one snapshot, as answers and exports see them. A copy is cheap,
// and all models of one snapshot share their list of nodes. Thread-safe.
struct Model {
  static Model Of(std::shared_ptr<const Snapshot> snapshot);
  // Returns the list that all such models share.
  static absl::Span<const ModelNode> NodesOf(const Snapshot& snapshot);
  // Takes a snapshot of a world that is up to date.
  static Model Capture(const World& world) {
    return Of(std::make_shared<Snapshot>(world));
  }
  // Returns a model with no geometry and no snapshot, which is enough for the
  // formats that hold only authored state.
  static Model OfAuthored(const Engine& engine, const Scene& scene);

  // Replaces the list of nodes with one of the model's own.
  void SetNodes(std::vector<ModelNode> list);

  // Returns the node as its kind's traits see it.
  NodeView ViewOf(const ModelNode& node) const;

  // What paints one of a node's slots. Never fails: there is always a default.
  const v1::Material& MaterialOf(const ModelNode& node,
                                 std::string_view slot) const {
    return *PaintOf(node, slot).second;
  }
  // The same, with its id.
  std::pair<std::string, const v1::Material*> PaintOf(
      const ModelNode& node, std::string_view slot) const;
  // All that clients have set.
  v1::Scene Authored() const;

  const Engine* engine;
  ResourcesPtr resources;
  std::shared_ptr<const Snapshot> snapshot;
  // Each node comes before its children, and siblings are in order.
  absl::Span<const ModelNode> nodes;
  // Holds `nodes`, if the snapshot does not.
  std::shared_ptr<const std::vector<ModelNode>> own_nodes;
  // These two say what an export's scope excludes.
  absl::flat_hash_set<Handle> left_out;
  bool omits_rooms = false;
};

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_MODEL_H_
