#ifndef LINTEL_FORMATS_MODEL_H_
#define LINTEL_FORMATS_MODEL_H_

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "kernel/geometry/transform.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/effect.h"
#include "kernel/scene/handle.h"
#include "kernel/schedule/world.h"
#include "systems/common/display.h"
#include "systems/roof/skin.h"

namespace lintel {

// All that the outside sees of one node. It shares the node's authored state
// and meshes, which never change, so it outlives later edits at little cost.
struct ModelNode {
  // The world must be up to date.
  static ModelNode Capture(const World& world, Handle node);

  // If so, its subtree is not drawn either.
  bool hidden() const {
    return left_out || authored->hidden() || authored->disabled() ||
           (guise && guise->hidden);
  }
  // Its name and slots are this node's.
  const v1::Node& look() const { return guise ? *guise->model : *authored; }

  // The id of the material that it, or its undercoat, names for a slot. Empty
  // if neither does.
  std::string ChoiceFor(std::string_view slot) const;
  // Every such choice.
  google::protobuf::Map<std::string, std::string> Slots() const;
  // The material of one of its undercoats. Null if none has that id.
  const v1::Material* FindUndercoat(std::string_view id) const;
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
  std::optional<Guise> guise;
  // Null unless it is a roof that has a mesh, or a copy of one.
  std::shared_ptr<const RoofSkin> skin;
  Diagnostics diagnostics;
  bool derived = false;
  bool carrier = false;
  // Of an export.
  bool left_out = false;
};

// One revision of a scene, for writing out on any thread.
struct Model {
  // The world must be up to date.
  static Model Capture(const World& world);
  // With no geometry: enough for the formats that hold only authored state.
  static Model OfAuthored(const Engine& engine, const Scene& scene);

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
  // Each before its children, and siblings in order.
  std::vector<ModelNode> nodes;
  // Whether a writer that finds the rooms for itself is to leave them out.
  bool omits_rooms = false;
};

}  // namespace lintel

#endif  // LINTEL_FORMATS_MODEL_H_
