#ifndef LINTEL_KERNEL_SCENE_SCHEMA_H_
#define LINTEL_KERNEL_SCENE_SCHEMA_H_

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "google/protobuf/descriptor.h"
#include "kernel/scene/component.h"
#include "kernel/scene/fault.h"
#include "kernel/scene/handle.h"
#include "kernel/scene/limit.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// A kind is named by the component that defines it. This one is the root's.
using SceneRoot = v1::Resources;

template <Authored... Kinds>
std::vector<ComponentId> KindsOf() {
  return {IdOf<Kinds>()...};
}

// The rules for one kind of node.
struct Archetype {
  // The kinds that its parent may have. Empty: any.
  std::vector<ComponentId> parents;
  // The system that alone places it, if any. It then refuses an authored
  // transform, and whatever else would move it.
  std::string_view placed_by;
  // What a server bounds, beyond what it does for every node.
  std::vector<Gauge> gauges;
  // It may hold whatever this other kind may. A plugin's own kinds always hold
  // what a Custom node does.
  std::optional<ComponentId> holds_like;
  // Only systems make such nodes.
  bool derived = false;
  // True for a node that may have slots beyond its kind's, as an item has those
  // of its model. It may be null.
  bool (*has_own_slots)(const v1::Node&) = nullptr;
};

// What the .proto file cannot say of a component. Each may be null.
template <typename T>
struct Rules {
  // It sees only values that pass the rules on their fields. The fault's path
  // starts within the component.
  std::function<std::optional<Fault>(const T&)> check;
  // Whether a node with this value is moved by it, and so no longer by clients.
  std::function<bool(const T&)> owns_transform;
};

// A type of authored component.
struct ComponentType {
  // Its field's name, such as "wall"; or its full name, for an extension.
  std::string_view name() const {
    return field != nullptr ? field->name()
                            : prototype->GetDescriptor()->full_name();
  }

  ComponentId id;
  const google::protobuf::Message* prototype;
  Rules<google::protobuf::Message> rules;
  // In Node or Resources. Null for an extension.
  const google::protobuf::FieldDescriptor* field = nullptr;
};

// What a plugin says of one message.
struct Declaration {
  enum class Role { kKind, kComponent, kResource };

  Role role;
  ComponentType type;
  // Of a kind.
  Archetype archetype;
};

// The kinds of node and the authored components. It learns them from the
// descriptors of Node and Resources, and from plugins. Immutable.
class Schema {
 public:
  struct Kind {
    // That of its component's type.
    std::string_view name;
    ComponentId component;
    Archetype archetype;
    // Where its nodes keep their components: the root's are the resources.
    std::vector<ComponentType> fields;
    std::vector<ComponentType> extensions;
  };

  // What Node and Resources have fields for exists even if it is not declared,
  // with the default rules.
  static absl::StatusOr<Schema> Create(
      absl::Span<const Declaration> declarations);

  size_t kind_count() const { return kinds_.size(); }
  const Kind& kind(KindId kind) const { return kinds_[kind]; }

  // Whether its nodes are Custom ones, to a server without that plugin.
  bool IsCustom(KindId kind) const { return kind >= built_in_count_; }

  std::optional<KindId> FindKind(ComponentId component) const;
  // Nothing if the node has no kind.
  std::optional<KindId> KindOf(const v1::Node& node) const;
  // Null unless nodes of some kind, or the root, can have it.
  const ComponentType* FindType(ComponentId component) const;

  bool MayHold(KindId parent, KindId child) const;

 private:
  Schema();

  absl::Status AddKind(const Declaration& declaration);
  absl::Status AddComponent(const Declaration& declaration);
  absl::Status CheckParents() const;

  std::vector<Kind> kinds_;
  // The rest are plugins' own.
  size_t built_in_count_;
  // By the number of the kind's field.
  std::vector<std::optional<KindId>> kind_of_case_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_SCHEMA_H_
