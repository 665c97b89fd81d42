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

// One node as viewers, answers and exports see it. It shares the node's
// authored state and meshes, which never change, so it outlives later edits at
// little cost.
struct ModelNode {
  // Returns the node's current state. The world must be up to date.
  static ModelNode Capture(const World& world, Handle node);

  // Returns the kind that the node is shown as. A copy has that of its source.
  static KindId KindOf(const World& world, Handle node);

  // Returns the traits of the kind that the node is shown as, or their variant.
  static const Traits& TraitsOf(const World& world, Handle node);

  // True if the node is not drawn, in which case its subtree is not either.
  bool hidden() const {
    return left_out || authored->hidden() || authored->disabled() ||
           (appearance && appearance->hidden);
  }
  // Returns the node that supplies this one's name and material slots: the
  // source of a copy, the emitter of a particle, or else the node itself.
  const v1::Node& look() const {
    return appearance ? *appearance->model : *authored;
  }

  // Returns the word under which quantities count the node, such as "wall".
  std::string_view counted_as() const {
    return traits->name.empty() ? kind : traits->name;
  }

  // Returns the id of the material that the node, or a default material of its
  // parts, names for `slot`. Returns "" if neither does.
  std::string ChoiceFor(std::string_view slot) const;
  // Returns ChoiceFor of every slot that has a choice or a default, by slot.
  google::protobuf::Map<std::string, std::string> Slots() const;
  // Returns the default material of the node's parts that has this id, or null.
  const v1::Material* FindDefaultMaterial(std::string_view id) const;
  // Returns the node's parts that have `role`.
  std::vector<Part> PartsWith(Part::Role role) const;
  // Makes the node a carrier, which only places its descendants: it loses its
  // parts, model reference, figure and diagnostics.
  void MakeCarrier();

  // The node as a client set it or, for a derived node, as its system made it.
  NodePtr authored;
  std::string_view kind;
  Handle handle;
  Handle parent;
  double order = 0;
  // The node's transform relative to its parent.
  Transform transform;
  Parts parts;
  std::optional<ModelReference> reference;
  std::optional<Figure> figure;
  std::optional<AppearanceSource> appearance;
  // The traits of `kind`, or their variant for this node. Never null.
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
  // formats that hold only authored state. Its nodes have only `authored` set,
  // and ViewOf must not be called.
  static Model OfAuthored(const Engine& engine, const Scene& scene);

  // Replaces the list of nodes with one of the model's own.
  void SetNodes(std::vector<ModelNode> list);

  // Returns the node as its kind's traits see it.
  NodeView ViewOf(const ModelNode& node) const;

  // Returns the material of one of a node's slots. There is always a default.
  const v1::Material& MaterialOf(const ModelNode& node,
                                 std::string_view slot) const {
    return *PaintOf(node, slot).second;
  }
  // Returns the id of the slot's material, and the material, which is never
  // null. A choice that names no material gives the default for the slot. With
  // no default either, the id is empty.
  std::pair<std::string, const v1::Material*> PaintOf(
      const ModelNode& node, std::string_view slot) const;
  // Returns the authored state: the resources, with the parameters among them,
  // and every node that is not derived.
  v1::Scene Authored() const;

  const Engine* engine;
  ResourcesPtr resources;
  ParametersPtr parameters;
  std::shared_ptr<const Snapshot> snapshot;
  // Each node comes before its children, and siblings are in order.
  absl::Span<const ModelNode> nodes;
  // Holds `nodes`, if the snapshot does not.
  std::shared_ptr<const std::vector<ModelNode>> own_nodes;
  // The nodes that an export's scope excludes, and whether it excludes rooms.
  absl::flat_hash_set<Handle> left_out;
  bool omits_rooms = false;
  // The project id of the model's session, if it has a session. An id in the
  // resources overrides it.
  std::optional<std::string> project_id;
};

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_MODEL_H_
