#ifndef LINTEL_KERNEL_SCENE_SCHEMA_H_
#define LINTEL_KERNEL_SCENE_SCHEMA_H_

#include <functional>
#include <optional>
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

// A kind is named by the component that defines it, such as v1::Wall. This
// component defines the kind of the root.
using SceneRoot = v1::Resources;

template <Authored... Kinds>
std::vector<ComponentId> KindsOf() {
  return {IdOf<Kinds>()...};
}

// The rules for one kind of node.
struct Archetype {
  // The kinds that the node's parent may have. If empty, any kind will do.
  std::vector<ComponentId> parents;
  // The name of the system that alone places such nodes, if any. They then
  // refuse an authored transform, and any component that would move them.
  std::string_view placed_by;
  // The limits that apply to this kind, besides those that apply to every node.
  std::vector<Gauge> gauges;
  // Another kind, whose allowed children this kind may hold too. A plugin's own
  // kinds may always hold what a Custom node may.
  std::optional<ComponentId> holds_like;
  // True if only systems may make such nodes.
  bool derived = false;
  // Returns true for a node that may have material slots beyond its kind's, as
  // an item has those of its model. The pointer may be null.
  bool (*has_own_slots)(const v1::Node&) = nullptr;
  // Returns the materials that the node names outside its slots, so that one
  // that does not exist gets a warning. Each is a field's path and an id.
  std::vector<std::pair<std::string, std::string>> (*named_materials)(
      const v1::Node&) = nullptr;
};

// The rules for a component that its .proto file cannot express. Either
// function may be null.
template <typename T>
struct Rules {
  // Returns what is wrong with a value, if anything. It is given only values
  // that pass the rules on their fields. The fault's path starts within the
  // component.
  std::function<std::optional<Fault>(const T&)> check;
  // Returns true if this value moves its node, so that clients may not.
  std::function<bool(const T&)> owns_transform;
};

// A type of authored component.
struct ComponentType {
  // Returns the name of the component's field, such as "wall", or the full name
  // of its message if it is an extension.
  std::string_view name() const {
    return field != nullptr ? field->name()
                            : prototype->GetDescriptor()->full_name();
  }

  ComponentId id;
  const google::protobuf::Message* prototype;
  Rules<google::protobuf::Message> rules;
  // The field of Node or Resources that holds the component, or null for an
  // extension.
  const google::protobuf::FieldDescriptor* field = nullptr;
};

// A plugin's declaration of one message as a kind, a component or a resource.
struct Declaration {
  enum class Role { kKind, kComponent, kResource };

  Role role;
  ComponentType type;
  // The rules of the kind. Used only if `role` is kKind.
  Archetype archetype;
};

// Lists the kinds of node and the authored components, which it learns from the
// descriptors of Node and Resources, and from plugins. Immutable.
class Schema {
 public:
  struct Kind {
    // The name of the component that defines the kind, such as "wall".
    std::string_view name;
    ComponentId component;
    Archetype archetype;
    // The components that such a node may have: those in fields of Node, and
    // those in its map of extensions. The root's are in Resources instead.
    std::vector<ComponentType> fields;
    std::vector<ComponentType> extensions;
  };

  // Builds a schema, or fails if the declarations conflict or name an unknown
  // kind. A component that has a field in Node or Resources exists even if it
  // is not declared, with the default rules.
  static absl::StatusOr<Schema> Create(
      absl::Span<const Declaration> declarations);

  size_t kind_count() const { return kinds_.size(); }
  const Kind& kind(KindId kind) const { return kinds_[kind]; }

  // True for a plugin's own kind. A server without that plugin sees its nodes
  // as Custom ones.
  bool IsCustom(KindId kind) const { return kind >= built_in_count_; }

  // Returns the kind that `component` defines, if it defines one.
  std::optional<KindId> FindKind(ComponentId component) const;
  // Returns the node's kind, or nothing if it has none set.
  std::optional<KindId> KindOf(const v1::Node& node) const;
  // Returns the component's type, or null if neither the root nor any kind of
  // node can have it.
  const ComponentType* FindType(ComponentId component) const;

  bool MayHold(KindId parent, KindId child) const;

 private:
  Schema();

  absl::Status AddKind(const Declaration& declaration);
  absl::Status AddComponent(const Declaration& declaration);
  absl::Status CheckParents() const;

  std::vector<Kind> kinds_;
  // The number of built-in kinds, which come before plugins' kinds in `kinds_`.
  size_t built_in_count_;
  // The built-in kinds, indexed by the number of their field in Node.
  std::vector<std::optional<KindId>> kind_of_case_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_SCHEMA_H_
