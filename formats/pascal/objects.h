#ifndef LINTEL_FORMATS_PASCAL_OBJECTS_H_
#define LINTEL_FORMATS_PASCAL_OBJECTS_H_

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <string_view>
#include <utility>

namespace lintel::pascal {

// A JSON object that is being written. It starts out with the fields that were
// imported and that Lintel does not use. A value that the node sets replaces an
// imported one, but a default does not.
using Object = boost::json::object;

// Writes `value` if the node sets it (`is_set`), or if `json` lacks the key.
inline void Put(Object& json, std::string_view key, boost::json::value value,
                bool is_set) {
  if (is_set || !json.contains(key)) json[key] = std::move(value);
}

// Returns the object under `key`, which is created if there is none.
inline Object& ObjectIn(Object& json, std::string_view key) {
  boost::json::value& member = json[key];
  return member.is_object() ? member.get_object() : member.emplace_object();
}

// Returns the list under `key`. One that does not have `count` entries is
// replaced by one of that many nulls.
inline boost::json::array& ListIn(Object& json, std::string_view key,
                                  size_t count) {
  boost::json::value& member = json[key];
  if (!member.is_array() || member.get_array().size() != count) {
    member = boost::json::array(count);
  }
  return member.get_array();
}

// Erases the object under `key` unless it has `field`. For example, the unused
// fields of an imported texture mean nothing once it has no "url".
inline void EraseUnlessItHas(std::string_view key, std::string_view field,
                             Object& json) {
  const boost::json::value* const member = json.if_contains(key);
  if (member != nullptr && member->is_object() &&
      !member->get_object().contains(field)) {
    json.erase(key);
  }
}

// Returns the string under `key`, or "" if there is no string there.
inline std::string_view TextIn(const Object& json, std::string_view key) {
  const boost::json::value* const member = json.if_contains(key);
  return member != nullptr && member->is_string()
             ? std::string_view(member->get_string())
             : "";
}

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_OBJECTS_H_
