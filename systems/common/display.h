#ifndef LINTEL_SYSTEMS_COMMON_DISPLAY_H_
#define LINTEL_SYSTEMS_COMMON_DISPLAY_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kernel/geometry/mesh.h"
#include "kernel/geometry/transform.h"
#include "kernel/scene/effect.h"
#include "kernel/scene/handle.h"
#include "lintel/v1/figures.pb.h"

// The derived components that viewers and exports draw.

namespace lintel {

// A mesh, placed in its node's frame. The mesh is never null or empty.
struct Part {
  enum class Role {
    // The part is the body of the node itself.
    kStructure,
    // A finish that is counted and exported by itself, such as a skirting
    // board.
    kTrim,
    // A marking that is made of nothing, such as a zone's fill. No ray hits it.
    kAnnotation,
    // An annotation that stands upright, such as a zone's border. It would poke
    // through roofs, so a GLB has it only on request.
    kBorder,
  };
  // Says which of its node's layers a part is. See layers.h.
  struct Layer {
    friend bool operator==(const Layer&, const Layer&) = default;

    // The layer's place in the node's list, from 0.
    int index;
    double thickness;
  };
  struct Summary {
    std::string mesh;
    size_t triangles;
    Transform transform;
  };
  Summary Shown() const {
    return {std::to_string(mesh->id), mesh->indices.size() / 3, transform};
  }

  bool is_annotation() const { return role >= Role::kAnnotation; }

  friend bool operator==(const Part& a, const Part& b) {
    return a.mesh->id == b.mesh->id && a.transform == b.transform &&
           a.role == b.role && a.layer == b.layer;
  }

  MeshPtr mesh;
  Transform transform;
  Role role = Role::kStructure;
  // Set if the part is one layer of the node's structure. It is then a closed
  // solid, whose volume counts toward the material of the layer's slot.
  std::optional<Layer> layer;
};

// The material of a slot for which the node names none.
struct DefaultMaterial {
  std::string slot;
  // The name of another slot. If the node names a material for that slot, this
  // slot takes it. A slot may have several entries, which are tried in order.
  // Otherwise it takes the last one's `material_id` or, if that is empty, the
  // other slot's default.
  std::string like;
  std::string material_id;
  v1::Material material;
};

// All the meshes that a node is drawn with.
struct Parts {
  static constexpr std::string_view kName = "_Mesh";
  static constexpr bool kIsGeometry = true;

  const std::vector<Part>& Shown() const { return list; }

  static Parts Of(MeshPtr mesh, const Vec3& position = {}) {
    Parts parts;
    parts.list.push_back({std::move(mesh), {.position = position}});
    return parts;
  }

  friend bool operator==(const Parts&, const Parts&) = default;

  std::vector<Part> list;
  // The materials of slots for which the node names none, or null if there is
  // none.
  std::shared_ptr<const std::vector<DefaultMaterial>> default_materials;
};

// The model file that an item's parts show, or stand in for.
struct ModelReference {
  static constexpr std::string_view kName = "_Model";

  friend bool operator==(const ModelReference&,
                         const ModelReference&) = default;

  std::string id;
  std::string uri;
  std::string category;
  // The correction applies to the model first, and `scale` after it.
  Transform correction;
  Vec3 scale;
  bool loaded = false;
};

// A camera, a label or a sprite, for viewers to draw. `value` is never null.
struct Figure {
  static constexpr std::string_view kName = "_Figure";

  friend bool operator==(const Figure& a, const Figure& b) {
    return a.value == b.value ||
           a.value->SerializeAsString() == b.value->SerializeAsString();
  }

  std::shared_ptr<const v1::Figure> value;
};

// True if two nodes name the same material for every slot.
bool SameSlots(const v1::Node& a, const v1::Node& b);

// Makes a derived node, such as a copy in an array, appear with the name and
// the material slots of the node `model`.
struct AppearanceSource {
  static constexpr std::string_view kName = "_AppearanceSource";

  const std::string& Shown() const { return model->id(); }

  friend bool operator==(const AppearanceSource& a, const AppearanceSource& b) {
    return a.kind == b.kind && a.hidden == b.hidden &&
           a.model->id() == b.model->id() &&
           a.model->name() == b.model->name() && SameSlots(*a.model, *b.model);
  }

  NodePtr model;
  // The kind that the node appears as. If it is absent, the node's own applies.
  std::optional<KindId> kind;
  bool hidden = false;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_DISPLAY_H_
