#include "kernel/scene/schema.h"

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"

namespace lintel {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

Schema::ComponentField Describe(const FieldDescriptor* field) {
  return {field, InternComponent(field->message_type()->full_name())};
}

// The components that are not kinds.
std::vector<Schema::ComponentField> CommonFields(const Descriptor& message) {
  std::vector<Schema::ComponentField> fields;
  for (int i = 0; i < message.field_count(); ++i) {
    const FieldDescriptor* field = message.field(i);
    if (field->message_type() != nullptr && !field->is_repeated() &&
        field->containing_oneof() == nullptr) {
      fields.push_back(Describe(field));
    }
  }
  return fields;
}

}  // namespace

Schema::Schema() {
  kinds_.push_back({"scene", IdOf<SceneRoot>()});
  fields_.push_back(CommonFields(*SceneRoot::descriptor()));
  const auto& cases = *v1::Node::descriptor()->FindOneofByName("kind");
  for (int i = 0; i < cases.field_count(); ++i) {
    const ComponentField defining = Describe(cases.field(i));
    const size_t number = defining.field->number();
    if (number >= kind_of_case_.size()) kind_of_case_.resize(number + 1);
    kind_of_case_[number] = kinds_.size();
    kinds_.push_back({defining.field->name(), defining.component});
    fields_.push_back(CommonFields(*v1::Node::descriptor()));
    fields_.back().push_back(defining);
  }
}

absl::StatusOr<Schema> Schema::Create(
    absl::Span<const std::pair<ComponentId, Archetype>> archetypes) {
  Schema schema;
  absl::flat_hash_set<ComponentId> seen;
  for (const auto& [component, archetype] : archetypes) {
    if (!seen.insert(component).second) {
      return absl::InvalidArgumentError(
          absl::StrCat(ComponentName(component), " has two archetypes"));
    }
    std::vector<ComponentId> named = archetype.parents;
    named.push_back(component);
    for (const ComponentId kind : named) {
      if (schema.FindKind(kind)) continue;
      return absl::InvalidArgumentError(
          absl::StrCat(ComponentName(kind), " is not a kind of node"));
    }
    schema.kinds_[*schema.FindKind(component)].archetype = archetype;
  }
  return schema;
}

std::optional<KindId> Schema::FindKind(ComponentId component) const {
  for (size_t kind = 0; kind < kinds_.size(); ++kind) {
    if (kinds_[kind].component == component) return kind;
  }
  return std::nullopt;
}

std::optional<KindId> Schema::KindOf(const v1::Node& node) const {
  return kind_of_case_[node.kind_case()];
}

bool Schema::MayHold(KindId parent, KindId child) const {
  const std::vector<ComponentId>& allowed = kinds_[child].archetype.parents;
  return allowed.empty() ||
         absl::c_linear_search(allowed, kinds_[parent].component);
}

}  // namespace lintel
