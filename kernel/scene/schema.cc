#include "kernel/scene/schema.h"

#include <limits>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::MessageFactory;

ComponentType TypeOf(const FieldDescriptor* field) {
  const Descriptor* type = field->message_type();
  return {.id = InternComponent(type->full_name()),
          .prototype = MessageFactory::generated_factory()->GetPrototype(type),
          .field = field};
}

// Returns the components of `message` that do not define a kind.
std::vector<ComponentType> CommonFields(const Descriptor& message) {
  std::vector<ComponentType> fields;
  for (int i = 0; i < message.field_count(); ++i) {
    const FieldDescriptor* field = message.field(i);
    if (field->message_type() != nullptr && !field->is_repeated() &&
        field->containing_oneof() == nullptr) {
      fields.push_back(TypeOf(field));
    }
  }
  return fields;
}

// Adds a component to `kind` as an extension, or only sets its rules if the
// kind has a field for it.
void AddToKind(const ComponentType& type, Schema::Kind& kind) {
  const auto field =
      std::ranges::find(kind.fields, type.id, &ComponentType::id);
  if (field == kind.fields.end()) return kind.extensions.push_back(type);
  field->rules = type.rules;
}

absl::Status Refuse(ComponentId component, std::string_view why) {
  return absl::InvalidArgumentError(
      absl::StrCat(ComponentName(component), " ", why));
}

}  // namespace

Schema::Schema() {
  kinds_.push_back({.name = "scene",
                    .component = IdOf<SceneRoot>(),
                    .fields = CommonFields(*SceneRoot::descriptor())});
  const auto& cases = *v1::Node::descriptor()->FindOneofByName("kind");
  for (int i = 0; i < cases.field_count(); ++i) {
    const ComponentType defining = TypeOf(cases.field(i));
    const size_t number = defining.field->number();
    if (number >= kind_of_case_.size()) kind_of_case_.resize(number + 1);
    kind_of_case_[number] = kinds_.size();
    kinds_.push_back({.name = defining.name(),
                      .component = defining.id,
                      .fields = CommonFields(*v1::Node::descriptor())});
    kinds_.back().fields.push_back(defining);
  }
  built_in_count_ = kinds_.size();
}

absl::StatusOr<Schema> Schema::Create(
    absl::Span<const Declaration> declarations) {
  Schema schema;
  absl::Status status;
  absl::flat_hash_set<ComponentId> seen;
  for (const Declaration& each : declarations) {
    if (!seen.insert(each.type.id).second) {
      return Refuse(each.type.id, "is declared twice");
    }
    if (each.role == Declaration::Role::kKind) {
      status.Update(schema.AddKind(each));
    }
  }
  for (const Declaration& each : declarations) {
    if (each.role == Declaration::Role::kKind) continue;
    status.Update(schema.AddComponent(each));
  }
  status.Update(schema.CheckParents());
  RETURN_IF_ERROR(status);
  return schema;
}

absl::Status Schema::AddKind(const Declaration& declaration) {
  const ComponentType& type = declaration.type;
  if (!FindKind(type.id)) {
    if (FindType(type.id) != nullptr) {
      return Refuse(type.id, "cannot be a kind");
    }
    if (kinds_.size() > std::numeric_limits<KindId>::max()) {
      return Refuse(type.id, "is one kind too many");
    }
    kinds_.push_back({.name = type.name(),
                      .component = type.id,
                      .fields = kinds_[*FindKind(IdOf<v1::Custom>())].fields});
  }
  Kind& kind = kinds_[*FindKind(type.id)];
  kind.archetype = declaration.archetype;
  AddToKind(type, kind);
  return absl::OkStatus();
}

absl::Status Schema::AddComponent(const Declaration& declaration) {
  if (FindKind(declaration.type.id)) {
    return Refuse(declaration.type.id, "is a kind of node");
  }
  const bool is_resource = declaration.role == Declaration::Role::kResource;
  for (Kind& kind : kinds_) {
    if (is_resource == (&kind == &kinds_.front())) {
      AddToKind(declaration.type, kind);
    }
  }
  return absl::OkStatus();
}

absl::Status Schema::CheckParents() const {
  for (const Kind& kind : kinds_) {
    std::vector<ComponentId> named = kind.archetype.parents;
    named.push_back(kind.archetype.holds_like.value_or(kind.component));
    for (const ComponentId other : named) {
      if (!FindKind(other)) return Refuse(other, "is not a kind of node");
    }
  }
  return absl::OkStatus();
}

std::optional<KindId> Schema::FindKind(ComponentId component) const {
  for (size_t kind = 0; kind < kinds_.size(); ++kind) {
    if (kinds_[kind].component == component) return kind;
  }
  return std::nullopt;
}

std::optional<KindId> Schema::KindOf(const v1::Node& node) const {
  for (size_t kind = built_in_count_; node.has_custom() && kind < kinds_.size();
       ++kind) {
    if (kinds_[kind].name == node.custom().type()) return kind;
  }
  return kind_of_case_[node.kind_case()];
}

const ComponentType* Schema::FindType(ComponentId component) const {
  for (const Kind& kind : kinds_) {
    for (const auto* types : {&kind.fields, &kind.extensions}) {
      for (const ComponentType& type : *types) {
        if (type.id == component) return &type;
      }
    }
  }
  return nullptr;
}

// A plugin's kind may hold what Custom may, so that its children can still be
// edited on a server without the plugin.
bool Schema::MayHold(KindId parent, KindId child) const {
  const std::vector<ComponentId>& allowed = kinds_[child].archetype.parents;
  const auto allows = [&](KindId kind) {
    const Kind& holder = kinds_[kind];
    return absl::c_linear_search(allowed, holder.component) ||
           absl::c_linear_search(allowed, holder.archetype.holds_like);
  };
  return allowed.empty() || allows(parent) ||
         (IsCustom(parent) && allows(*FindKind(IdOf<v1::Custom>())));
}

}  // namespace lintel
