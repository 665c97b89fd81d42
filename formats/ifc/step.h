#ifndef LINTEL_FORMATS_IFC_STEP_H_
#define LINTEL_FORMATS_IFC_STEP_H_

#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace lintel::ifc {

// Writes a STEP file (ISO 10303-21), the text form of IFC. Each line is an
// entity, such as #12=IFCDIRECTION((0.,0.,1.)); Values are passed around as the
// text that they have in the file.

// A reference to an entity, such as "#12".
using Ref = std::string;

// The value of an attribute that is not set.
inline constexpr char kNone[] = "$";

// Returns a quoted and escaped string, cut to the 255 characters that an IFC
// label may have. Returns kNone for an empty one.
std::string Text(std::string_view utf8);
// Returns a number with at most nine decimals, and always a point: 2 gives
// "2.".
std::string Real(double number);
// Returns a quoted GlobalId, which depends only on `role` and `id`. The role
// tells apart the entities that are written for one node.
std::string Guid(std::string_view role, std::string_view id);

template <typename Range>
std::string ListOf(const Range& values) {
  return absl::StrCat("(", absl::StrJoin(values, ","), ")");
}
template <typename... Values>
std::string List(const Values&... values) {
  return ListOf(std::initializer_list<std::string_view>{values...});
}

// Collects the entities of one file.
class Step {
 public:
  // Appends an entity with these attributes, and returns a reference to it.
  template <typename... Values>
  Ref Add(std::string_view type, const Values&... values) {
    return AddLine(absl::StrCat(type, List(values...)));
  }
  // Like Add, but returns the earlier entity if Share has made an equal one.
  template <typename... Values>
  Ref Share(std::string_view type, const Values&... values) {
    const auto [entry, added] =
        shared_.try_emplace(absl::StrCat(type, List(values...)));
    if (added) entry->second = AddLine(entry->first);
    return entry->second;
  }

  // Returns the whole file, with its header.
  std::string Finish() const;

 private:
  Ref AddLine(std::string_view entity);

  std::string data_;
  size_t count_ = 0;
  absl::flat_hash_map<std::string, Ref> shared_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_STEP_H_
