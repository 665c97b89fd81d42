#include "kernel/scene/patch.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/util/field_mask_util.h"
#include "google/protobuf/util/message_differencer.h"
#include "kernel/scene/bindings.h"

namespace lintel {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::util::FieldMaskUtil;
using google::protobuf::util::MessageDifferencer;
using Fields = std::vector<const FieldDescriptor*>;

Fields SetFields(const Message& message) {
  Fields fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

void ClearPath(const Fields& path, Message& root) {
  Message* message = &root;
  for (size_t i = 0; i + 1 < path.size(); ++i) {
    if (!message->GetReflection()->HasField(*message, path[i])) return;
    message = message->GetReflection()->MutableMessage(message, path[i]);
  }
  message->GetReflection()->ClearField(message, path.back());
}

// Clears from `target` each field that is set in `part`, which is the message
// at `path` in a patch. Where one of the `masked` paths leads into such a
// field, this clears only those of its own fields that the patch sets.
void ClearReplaced(const Message& part, const Fields& path,
                   const std::vector<Fields>& masked, Message& target) {
  for (const FieldDescriptor* field : SetFields(part)) {
    Fields inner = path;
    inner.push_back(field);
    const auto leads_into = [&inner](const Fields& other) {
      return other.size() > inner.size() &&
             std::equal(inner.begin(), inner.end(), other.begin());
    };
    if (absl::c_any_of(masked, leads_into)) {
      ClearReplaced(part.GetReflection()->GetMessage(part, field), inner,
                    masked, target);
    } else {
      ClearPath(inner, target);
    }
  }
}

// Clears what the mask names, and every field that the patch sets in one of its
// components. Protobuf's merge then replaces those whole, where it would
// otherwise blend points and append to lists.
std::optional<Fault> Merge(const Message& patch,
                           const google::protobuf::FieldMask& mask,
                           Message& target) {
  std::vector<Fields> masked;
  for (const std::string& text : mask.paths()) {
    Fields path;
    if (!FieldMaskUtil::GetFieldDescriptors(target.GetDescriptor(), text,
                                            &path) ||
        path.empty()) {
      constexpr size_t kLongestEcho = 200;
      return Fault{
          "mask",
          absl::StrCat("names no field: \"",
                       absl::CHexEscape(text.substr(0, kLongestEcho)), "\"")};
    }
    ClearPath(path, target);
    if (path.size() > 2 && !absl::c_linear_search(masked, path)) {
      masked.push_back(std::move(path));
    }
  }
  for (const FieldDescriptor* component : SetFields(patch)) {
    if (component->message_type() == nullptr || component->is_repeated()) {
      continue;
    }
    ClearReplaced(patch.GetReflection()->GetMessage(patch, component),
                  {component}, masked, target);
  }
  target.MergeFrom(patch);
  return std::nullopt;
}

// Compares doubles by their bits, so -0 differs from 0 and a NaN equals itself.
// That makes undo exact.
class BitwiseComparator final
    : public google::protobuf::util::SimpleFieldComparator {
 public:
  ComparisonResult Compare(
      const Message& a, const Message& b, const FieldDescriptor* field,
      int a_index, int b_index,
      const google::protobuf::util::FieldContext* context) override {
    if (field->cpp_type() != FieldDescriptor::CPPTYPE_DOUBLE) {
      return SimpleCompare(a, b, field, a_index, b_index, context);
    }
    const auto bits = [field](const Message& owner, int index) {
      const auto& values = *owner.GetReflection();
      return std::bit_cast<uint64_t>(
          field->is_repeated() ? values.GetRepeatedDouble(owner, field, index)
                               : values.GetDouble(owner, field));
    };
    return bits(a, a_index) == bits(b, b_index) ? SAME : DIFFERENT;
  }
};

// True if the messages are equal in `field`, or in all fields if it is null.
bool Identical(const Message& a, const Message& b,
               const FieldDescriptor* field = nullptr) {
  BitwiseComparator bitwise;
  MessageDifferencer differencer;
  differencer.set_field_comparator(&bitwise);
  return field == nullptr
             ? differencer.Compare(a, b)
             : differencer.CompareWithFields(a, b, {field}, {field});
}

bool Same(const Message& a, const Message& b) { return Identical(a, b); }

// Masks the fields that only `from` has, and takes from `patch` those that it
// shares with `from`. Maps are left alone.
void Subtract(const Message& from, const std::string& prefix, Message& patch,
              google::protobuf::FieldMask& mask) {
  const auto& values = *from.GetReflection();
  const Fields wanted = SetFields(patch);
  for (const FieldDescriptor* field : SetFields(from)) {
    if (field->is_map()) continue;
    const std::string path = absl::StrCat(prefix, field->name());
    if (!absl::c_linear_search(wanted, field)) {
      mask.add_paths(path);
    } else if (Identical(from, patch, field)) {
      values.ClearField(&patch, field);
    } else if (prefix.empty() && field->message_type() != nullptr) {
      Subtract(values.GetMessage(from, field), path + ".",
               *values.MutableMessage(&patch, field), mask);
    }
  }
}

// `prefix` is the path of the two messages in their nodes, with its last dot.
void LimitListsWithin(const Message& from, const Message& to,
                      const std::string& prefix, v1::Edit::Update& update) {
  const auto& values = *from.GetReflection();
  for (int i = 0; i < from.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = from.GetDescriptor()->field(i);
    if (field->is_repeated()) {
      if (field->is_map() || Identical(from, to, field)) continue;
      auto& limit = *update.add_only_if_within();
      limit.set_path(absl::StrCat(prefix, field->name()));
      limit.set_max_entries(values.FieldSize(from, field));
    } else if (field->message_type() != nullptr &&
               values.HasField(from, field)) {
      LimitListsWithin(values.GetMessage(from, field),
                       values.GetMessage(to, field),
                       absl::StrCat(prefix, field->name(), "."), update);
    }
  }
}

// Takes from `patch` the entries that it shares with `from`, and returns the
// keys that only `from` has.
template <typename Map, typename Equal = std::equal_to<>>
std::vector<std::string> SubtractMap(const Map& from, Map& patch,
                                     Equal equal = {}) {
  std::vector<std::string> surplus;
  for (const auto& [key, value] : from) {
    const auto wanted = patch.find(key);
    if (wanted == patch.end()) {
      surplus.push_back(key);
    } else if (equal(value, wanted->second)) {
      patch.erase(wanted);
    }
  }
  return surplus;
}

}  // namespace

std::optional<Fault> Patch(const v1::Edit::Update& update, v1::Node& node) {
  for (const std::string& type : update.remove_extensions()) {
    node.mutable_extensions()->erase(type);
  }
  if (auto fault = Merge(update.node(), update.mask(), node)) return fault;
  for (const auto& [slot, material] : update.node().slots()) {
    if (material.empty()) node.mutable_slots()->erase(slot);
  }
  for (const auto& [name, property] : update.node().properties()) {
    if (property.value_case() == v1::Property::VALUE_NOT_SET) {
      node.mutable_properties()->erase(name);
    }
  }
  NormalizeBindings(node);
  return std::nullopt;
}

std::optional<Fault> Patch(const v1::Edit::Configure& configure,
                           v1::Resources& resources) {
  for (const std::string& id : configure.remove_materials()) {
    resources.mutable_materials()->erase(id);
  }
  for (const std::string& type : configure.remove_extensions()) {
    resources.mutable_extensions()->erase(type);
  }
  for (const std::string& name : configure.remove_parameters()) {
    resources.mutable_parameters()->erase(name);
  }
  return Merge(configure.resources(), configure.mask(), resources);
}

std::optional<Fault> CheckListLimits(const v1::Edit::Update& update,
                                     const v1::Node& node) {
  for (const auto& limit : update.only_if_within()) {
    Fields path;
    if (!FieldMaskUtil::GetFieldDescriptors(node.GetDescriptor(), limit.path(),
                                            &path) ||
        path.empty() || !path.back()->is_repeated()) {
      return Fault{"only_if_within", "has a path that names no list"};
    }
    const Message* owner = &node;
    for (size_t i = 0; i + 1 < path.size(); ++i) {
      owner = &owner->GetReflection()->GetMessage(*owner, path[i]);
    }
    const int size = owner->GetReflection()->FieldSize(*owner, path.back());
    if (size > limit.max_entries()) {
      return Fault{
          limit.path(),
          absl::StrCat("has since grown from ", limit.max_entries(), " to ",
                       size, " entries, and the new ones would be lost")};
    }
  }
  return std::nullopt;
}

void LimitLists(const v1::Node& from, const v1::Node& to,
                v1::Edit::Update& update) {
  LimitListsWithin(from, to, "", update);
}

v1::Edit::Update Diff(const v1::Node& from, const v1::Node& to) {
  v1::Edit::Update update;
  v1::Node& patch = *update.mutable_node() = to;
  Subtract(from, "", patch, *update.mutable_mask());
  for (const std::string& type :
       SubtractMap(from.extensions(), *patch.mutable_extensions())) {
    update.add_remove_extensions(type);
  }
  for (const std::string& slot :
       SubtractMap(from.slots(), *patch.mutable_slots())) {
    (*patch.mutable_slots())[slot] = "";
  }
  for (const std::string& path :
       SubtractMap(from.bindings(), *patch.mutable_bindings())) {
    (*patch.mutable_bindings())[path] = "";
  }
  for (const std::string& name :
       SubtractMap(from.properties(), *patch.mutable_properties(), Same)) {
    (*patch.mutable_properties())[name] = {};
  }
  patch.set_id(to.id());
  if (update.mask().paths().empty()) update.clear_mask();
  return update;
}

v1::Edit::Configure Diff(const v1::Resources& from, const v1::Resources& to) {
  v1::Edit::Configure configure;
  v1::Resources& patch = *configure.mutable_resources() = to;
  Subtract(from, "", patch, *configure.mutable_mask());
  for (const std::string& type :
       SubtractMap(from.extensions(), *patch.mutable_extensions())) {
    configure.add_remove_extensions(type);
  }
  for (const std::string& id :
       SubtractMap(from.materials(), *patch.mutable_materials(), Same)) {
    configure.add_remove_materials(id);
  }
  for (const std::string& name :
       SubtractMap(from.parameters(), *patch.mutable_parameters(), Same)) {
    configure.add_remove_parameters(name);
  }
  if (configure.mask().paths().empty()) configure.clear_mask();
  return configure;
}

}  // namespace lintel
