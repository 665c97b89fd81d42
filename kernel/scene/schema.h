#ifndef LINTEL_KERNEL_SCENE_SCHEMA_H_
#define LINTEL_KERNEL_SCENE_SCHEMA_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "google/protobuf/descriptor.h"
#include "kernel/scene/component.h"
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
  // Whether systems alone place it, so that it refuses an authored transform.
  bool derives_frame = false;
  // What a server bounds, beyond what it does for every node.
  std::vector<Gauge> gauges;
};

// The kinds of node and the authored components. It learns them from the
// descriptors of Node and Resources, and knows none by name. Immutable.
class Schema {
 public:
  struct Kind {
    // The name of its field in Node, such as "wall".
    std::string_view name;
    ComponentId component;
    Archetype archetype;
  };

  struct ComponentField {
    const google::protobuf::FieldDescriptor* field;
    ComponentId component;
  };

  // Kinds that `archetypes` leaves out get the default rules. Fails if it names
  // a component that is no kind, or names one twice.
  static absl::StatusOr<Schema> Create(
      absl::Span<const std::pair<ComponentId, Archetype>> archetypes);

  size_t kind_count() const { return kinds_.size(); }
  const Kind& kind(KindId kind) const { return kinds_[kind]; }

  std::optional<KindId> FindKind(ComponentId component) const;
  // Nothing if the node has no kind.
  std::optional<KindId> KindOf(const v1::Node& node) const;

  bool MayHold(KindId parent, KindId child) const;

  // Where nodes of a kind keep their components: in Node, or for the root in
  // Resources.
  absl::Span<const ComponentField> FieldsOf(KindId kind) const {
    return fields_[kind];
  }

 private:
  Schema();

  std::vector<Kind> kinds_;
  std::vector<std::vector<ComponentField>> fields_;
  // By the number of the kind's field.
  std::vector<std::optional<KindId>> kind_of_case_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_SCHEMA_H_
