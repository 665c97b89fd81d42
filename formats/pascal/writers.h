#ifndef LINTEL_FORMATS_PASCAL_WRITERS_H_
#define LINTEL_FORMATS_PASCAL_WRITERS_H_

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <string_view>

#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// Each writer adds to an object that holds the fields which were imported and
// not used. What a node sets replaces those, and a default does not.

using Object = boost::json::object;

// The member of that name, made an object if it is not one.
inline Object& ObjectIn(Object& json, std::string_view key) {
  boost::json::value& member = json[key];
  return member.is_object() ? member.get_object() : member.emplace_object();
}

// What the reader left of an object means nothing once the rest of it has been
// removed.
inline void EraseUnlessItHas(std::string_view key, std::string_view field,
                             Object& json) {
  const boost::json::value* const member = json.if_contains(key);
  if (member != nullptr && member->is_object() &&
      !member->get_object().contains(field)) {
    json.erase(key);
  }
}

// Empty unless it is text.
inline std::string_view TextIn(const Object& json, std::string_view key) {
  const boost::json::value* const member = json.if_contains(key);
  return member != nullptr && member->is_string()
             ? std::string_view(member->get_string())
             : "";
}

// The fields of `message` that differ from the editor's only in name.
void WritePlainFields(const google::protobuf::Message& message, Object& json);
// One field, if it is set or has a default.
void WriteField(const google::protobuf::Message& message,
                std::string_view field, std::string_view key, Object& json);

// The pose and all that belongs to the node's kind. `parent` may be null.
void WriteElement(const v1::Node& node, const v1::Node* parent, Object& json);
void WritePose(const v1::Node& node, const v1::Node* parent, Object& json);
void WriteCorrection(const v1::Transform& correction, Object& asset);

void WriteMaterials(const v1::Resources& resources, Object& graph);
void WriteSlots(const v1::Node& node, const v1::Resources& resources,
                Object& json);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_WRITERS_H_
