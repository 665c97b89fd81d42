#include "formats/json/extensions.h"

#include <memory>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/json/json.h"
#include "google/protobuf/struct.pb.h"

namespace lintel {
namespace {

namespace pb = google::protobuf;

// Replaces `value`, the JSON of a message of the type `name`, with the base64
// of that message's bytes.
absl::Status Encode(const std::string& name, pb::Value& value) {
  const pb::Descriptor* type =
      pb::DescriptorPool::generated_pool()->FindMessageTypeByName(name);
  if (type == nullptr) {
    return absl::InvalidArgumentError(absl::StrCat(
        "extensions[", name,
        "] is of a type that this program lacks; give it as base64"));
  }
  const std::unique_ptr<pb::Message> message(
      pb::MessageFactory::generated_factory()->GetPrototype(type)->New());
  std::string json;
  absl::Status status = pb::json::MessageToJsonString(value, &json);
  status.Update(pb::json::JsonStringToMessage(json, message.get()));
  value.set_string_value(absl::Base64Escape(message->SerializeAsString()));
  return status;
}

// Encodes each extension within `value` that is written as a JSON object, and
// returns true if there was one. `status` keeps the first error.
bool EncodeAll(pb::Value& value, absl::Status& status,
               bool are_extensions = false) {
  bool found = false;
  if (value.has_list_value()) {
    for (pb::Value& item : *value.mutable_list_value()->mutable_values()) {
      found |= EncodeAll(item, status);
    }
  }
  if (!value.has_struct_value()) return found;
  for (auto& [key, field] : *value.mutable_struct_value()->mutable_fields()) {
    if (are_extensions && field.has_struct_value()) {
      status.Update(Encode(key, field));
      found = true;
    } else {
      found |= EncodeAll(field, status, key == "extensions");
    }
  }
  return found;
}

}  // namespace

absl::Status ParseWithExtensions(std::string_view json, pb::Message& message) {
  absl::Status plain = pb::json::JsonStringToMessage(json, &message);
  if (plain.ok()) return plain;
  pb::Value document;
  absl::Status status = pb::json::JsonStringToMessage(json, &document);
  if (!status.ok() || !EncodeAll(document, status)) return plain;
  std::string encoded;
  status.Update(pb::json::MessageToJsonString(document, &encoded));
  message.Clear();
  return status.ok() ? pb::json::JsonStringToMessage(encoded, &message)
                     : status;
}

}  // namespace lintel
