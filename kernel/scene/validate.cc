#include "kernel/scene/validate.h"

#include <cmath>
#include <numbers>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lintel/v1/rules.pb.h"

namespace lintel {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;
using MaybeFault = std::optional<Fault>;

constexpr size_t kMaxIdBytes = 256;

MaybeFault CheckMessage(const Message& message);

template <typename... Parts>
Fault Because(const Parts&... parts) {
  return {"", absl::StrCat(parts...)};
}

// Puts `outer` before the fault's path. Paths are built only once there is a
// fault.
Fault Within(std::string_view outer, Fault fault) {
  fault.field =
      absl::StrCat(outer, fault.field.empty() ? "" : ".", fault.field);
  return fault;
}

// Returns a hint that `value` may be in degrees, or an empty string unless it
// would be within bounds as degrees.
std::string HintOfDegrees(double value, const v1::Rule& rule) {
  const double radians = value * std::numbers::pi / 180;
  if (rule.unit() != "rad" || radians < rule.min() || radians > rule.max()) {
    return "";
  }
  return absl::StrCat(", which looks like degrees; in radians it is ", radians);
}

MaybeFault CheckNumber(double value, const v1::Rule& rule) {
  if (!std::isfinite(value)) return Because("must be finite, but is ", value);
  if (std::abs(value) > kLargestNumber && !rule.unbounded()) {
    return Because("must be within ±", kLargestNumber, ", but is ", value);
  }
  if (rule.has_above() && value <= rule.above()) {
    return Because("must be above ", rule.above(), ", but is ", value);
  }
  if (rule.has_min() && value < rule.min()) {
    return Because("must be at least ", rule.min(), ", but is ", value,
                   HintOfDegrees(value, rule));
  }
  if (rule.has_max() && value > rule.max()) {
    return Because("must be at most ", rule.max(), ", but is ", value,
                   HintOfDegrees(value, rule));
  }
  return std::nullopt;
}

bool IsColor(std::string_view text) {
  return text.size() == 7 && text[0] == '#' &&
         absl::c_all_of(text.substr(1), absl::ascii_isxdigit);
}

bool IsAllZero(const Message& message) {
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE &&
        message.GetReflection()->GetDouble(message, field) != 0) {
      return false;
    }
  }
  return true;
}

MaybeFault CheckSingular(const Reflection& values, const Message& message,
                         const FieldDescriptor* field, const v1::Rule& rule) {
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return CheckNumber(values.GetDouble(message, field), rule);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return CheckNumber(values.GetFloat(message, field), rule);
    case FieldDescriptor::CPPTYPE_INT32:
      return CheckNumber(values.GetInt32(message, field), rule);
    case FieldDescriptor::CPPTYPE_ENUM: {
      const int value = values.GetEnumValue(message, field);
      if (field->enum_type()->FindValueByNumber(value) != nullptr) break;
      return Because("has the unknown value ", value);
    }
    case FieldDescriptor::CPPTYPE_STRING:
      if (!rule.color() || IsColor(values.GetString(message, field))) break;
      return Because("must be a colour such as #a0b1c2");
    case FieldDescriptor::CPPTYPE_MESSAGE: {
      const Message& inner = values.GetMessage(message, field);
      if (rule.nonzero() && IsAllZero(inner)) {
        return Because("must not be all zero");
      }
      return CheckMessage(inner);
    }
    default:
      break;
  }
  return std::nullopt;
}

MaybeFault CheckList(const Reflection& values, const Message& message,
                     const FieldDescriptor* field, const v1::Rule& rule) {
  const int size = values.FieldSize(message, field);
  if (size < rule.min_items()) {
    return Within(field->name(), Because("needs at least ", rule.min_items(),
                                         " entries, but has ", size));
  }
  if (rule.has_max_items() && size > rule.max_items()) {
    return Within(field->name(), Because("may have at most ", rule.max_items(),
                                         " entries, but has ", size));
  }
  for (int i = 0; i < size; ++i) {
    MaybeFault fault;
    if (field->message_type() != nullptr) {
      fault = CheckMessage(values.GetRepeatedMessage(message, field, i));
    } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE) {
      fault = CheckNumber(values.GetRepeatedDouble(message, field, i), rule);
    } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_FLOAT) {
      fault = CheckNumber(values.GetRepeatedFloat(message, field, i), rule);
    } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_INT32) {
      fault = CheckNumber(values.GetRepeatedInt32(message, field, i), rule);
    }
    if (fault) {
      return Within(absl::StrCat(field->name(), "[", i, "]"), *fault);
    }
  }
  return std::nullopt;
}

// `values` is the message's reflection, which is too slow to look up for each
// field.
MaybeFault CheckField(const Reflection& values, const Message& message,
                      const FieldDescriptor* field) {
  const v1::Rule& rule = field->options().GetExtension(v1::rule);
  if (field->is_repeated()) return CheckList(values, message, field, rule);
  MaybeFault fault;
  // In a proto3 file, a zero cannot be told from no value.
  if (!field->has_presence() || values.HasField(message, field)) {
    fault = CheckSingular(values, message, field, rule);
  } else if (rule.required()) {
    fault = Because("is required");
  }
  return fault ? Within(field->name(), *fault) : fault;
}

MaybeFault CheckMessage(const Message& message) {
  const auto& descriptor = *message.GetDescriptor();
  const Reflection& values = *message.GetReflection();
  for (int i = 0; i < descriptor.field_count(); ++i) {
    if (auto fault = CheckField(values, message, descriptor.field(i))) {
      return fault;
    }
  }
  return std::nullopt;
}

MaybeFault CheckRules(const ComponentType& type, const Message& value) {
  return type.rules.check ? type.rules.check(value) : std::nullopt;
}

template <typename Owner>
MaybeFault CheckComponents(const Schema::Kind& kind, const Owner& owner,
                           const Owner* before) {
  const Reflection& values = *Owner::GetReflection();
  for (const ComponentType& type : kind.fields) {
    if (!values.HasField(owner, type.field)) continue;
    const Message& value = values.GetMessage(owner, type.field);
    MaybeFault fault = CheckMessage(value);
    if (!fault) fault = CheckRules(type, value);
    if (fault) return Within(type.name(), *fault);
  }
  for (const ComponentType& type : kind.extensions) {
    const auto bytes_in = [&](const Owner& each) {
      const auto entry = each.extensions().find(type.name());
      return entry == each.extensions().end()
                 ? std::optional<std::string_view>()
                 : entry->second;
    };
    if (before != nullptr && bytes_in(*before) == bytes_in(owner)) continue;
    MaybeFault fault = Extension::Read(kind, type, owner.extensions()).fault;
    if (fault) return fault;
  }
  return std::nullopt;
}

// Returns the fault of the property with the least name, so that it does not
// depend on the map's order. A number is no length, and may be of any size.
MaybeFault CheckProperties(const v1::Node& node) {
  MaybeFault first;
  for (const auto& [name, property] : node.properties()) {
    std::string_view reason;
    if (name.empty()) {
      reason = "needs a name";
    } else if (property.value_case() == v1::Property::VALUE_NOT_SET) {
      reason = "needs a text, a number or a flag";
    } else if (!std::isfinite(property.number())) {
      reason = "must be finite";
    } else {
      continue;
    }
    Fault fault =
        Within(absl::StrCat("properties[", name, "]"), Because(reason));
    if (!first || fault.field < first->field) first = std::move(fault);
  }
  return first;
}

// A component that owns a node's transform.
struct Mover {
  friend bool operator==(const Mover&, const Mover&) = default;

  std::string_view name;
  std::string value;
};

std::optional<Mover> MoverOf(const Schema::Kind& kind, const v1::Node& node) {
  const Reflection& values = *v1::Node::GetReflection();
  for (const ComponentType& type : kind.fields) {
    if (!type.rules.owns_transform || !values.HasField(node, type.field)) {
      continue;
    }
    const Message& value = values.GetMessage(node, type.field);
    if (!type.rules.owns_transform(value)) continue;
    return Mover{type.name(), value.SerializeAsString()};
  }
  for (const ComponentType& type : kind.extensions) {
    if (!type.rules.owns_transform) continue;
    const auto value = Extension::Read(kind, type, node.extensions()).value;
    if (value == nullptr || !type.rules.owns_transform(*value)) continue;
    return Mover{type.name(), value->SerializeAsString()};
  }
  return std::nullopt;
}

}  // namespace

Extension Extension::Read(
    const Schema::Kind& kind, const ComponentType& type,
    const google::protobuf::Map<std::string, std::string>& extensions) {
  const auto bytes = extensions.find(type.name());
  if (bytes == extensions.end() && type.id != kind.component) return {};
  std::unique_ptr<Message> value(type.prototype->New());
  MaybeFault fault;
  if (bytes != extensions.end() && !value->ParseFromString(bytes->second)) {
    fault = Because("is not a serialised message of that type");
  }
  if (!fault) fault = CheckMessage(*value);
  if (!fault) fault = CheckRules(type, *value);
  if (!fault) return {std::move(value)};
  return {nullptr,
          Within(absl::StrCat("extensions[", type.name(), "]"), *fault)};
}

MaybeFault CheckId(std::string_view id) {
  if (!id.empty() && id.size() <= kMaxIdBytes) return std::nullopt;
  return Within("id", Because("must be 1 to ", kMaxIdBytes, " bytes long"));
}

MaybeFault CheckNodeId(std::string_view id) {
  if (!id.starts_with(kDerivedMark)) return CheckId(id);
  return Fault{"id", "must not begin with @, which marks derived nodes"};
}

MaybeFault CheckValues(const Schema& schema, const v1::Node& node,
                       const v1::Node* before) {
  const std::optional<KindId> kind = schema.KindOf(node);
  if (!kind) return Fault{"kind", "is required: set one, such as \"group\""};
  if (auto fault = CheckProperties(node)) return fault;
  return CheckComponents(schema.kind(*kind), node, before);
}

MaybeFault CheckOwners(const Schema& schema, const v1::Node& node,
                       const v1::Node* before) {
  const Schema::Kind& kind = schema.kind(*schema.KindOf(node));
  if (kind.archetype.derived) {
    return Within(kind.name, Because("is a kind that only systems make"));
  }
  const std::optional<Mover> mover = MoverOf(kind, node);
  if (!kind.archetype.placed_by.empty() && (mover || node.has_transform())) {
    return Within(
        mover ? mover->name : "transform",
        Because("cannot be set: the system ", kind.archetype.placed_by,
                " owns the transform of a ", kind.name));
  }
  if (!mover || before == nullptr || MoverOf(kind, *before) != mover ||
      before->transform().SerializeAsString() ==
          node.transform().SerializeAsString()) {
    return std::nullopt;
  }
  return Within("transform",
                Because("is owned by the node's ", mover->name,
                        ": clear that first, or change both in one update"));
}

MaybeFault CheckParent(const Schema& schema, KindId parent, KindId child) {
  if (schema.MayHold(parent, child)) return std::nullopt;
  const auto describe = [&](KindId kind) {
    return kind == Handle::Root().kind() ? "the top of the scene"
                                         : schema.kind(kind).name;
  };
  std::vector<std::string_view> allowed;
  for (const ComponentId component : schema.kind(child).archetype.parents) {
    allowed.push_back(describe(*schema.FindKind(component)));
  }
  return Within("parent", Because("must be ", absl::StrJoin(allowed, " or "),
                                  " for a ", schema.kind(child).name,
                                  ", but is ", describe(parent)));
}

MaybeFault CheckMaterial(std::string_view id, const v1::Material& material) {
  if (auto fault = CheckId(id)) return Within("materials", *fault);
  const MaybeFault fault = CheckMessage(material);
  return fault ? Within(absl::StrCat("materials[", id, "]"), *fault) : fault;
}

MaybeFault CheckNumbers(const v1::Parameter& parameter) {
  return CheckMessage(parameter);
}

MaybeFault CheckResources(const Schema& schema, const v1::Resources& resources,
                          const v1::Resources& before) {
  return CheckComponents(schema.kind(Handle::Root().kind()), resources,
                         &before);
}

}  // namespace lintel
