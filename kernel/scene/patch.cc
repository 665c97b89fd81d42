#include "kernel/scene/patch.h"

#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/util/field_mask_util.h"

namespace lintel {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::util::FieldMaskUtil;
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

// Clears what the mask names, and every field that the patch sets in one of its
// components. Protobuf's merge then replaces those whole, where it would
// otherwise blend points and append to lists.
std::optional<Fault> Merge(const Message& patch,
                           const google::protobuf::FieldMask& mask,
                           Message& target) {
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
  }
  for (const FieldDescriptor* component : SetFields(patch)) {
    if (component->message_type() == nullptr || component->is_repeated()) {
      continue;
    }
    for (const FieldDescriptor* field :
         SetFields(patch.GetReflection()->GetMessage(patch, component))) {
      ClearPath({component, field}, target);
    }
  }
  target.MergeFrom(patch);
  return std::nullopt;
}

}  // namespace

std::optional<Fault> Patch(const v1::Edit::Update& update, v1::Node& node) {
  if (auto fault = Merge(update.node(), update.mask(), node)) return fault;
  for (const auto& [slot, material] : update.node().slots()) {
    if (material.empty()) node.mutable_slots()->erase(slot);
  }
  return std::nullopt;
}

std::optional<Fault> Patch(const v1::Edit::Configure& configure,
                           v1::Resources& resources) {
  for (const std::string& id : configure.remove_materials()) {
    resources.mutable_materials()->erase(id);
  }
  return Merge(configure.resources(), configure.mask(), resources);
}

}  // namespace lintel
