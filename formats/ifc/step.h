#ifndef LINTEL_FORMATS_IFC_STEP_H_
#define LINTEL_FORMATS_IFC_STEP_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace lintel::ifc {

// An ISO 10303-21 file. Values are passed as the text that they have in it.

// Of an entity, such as "#12".
using Ref = std::string;

inline constexpr char kNone[] = "$";

// A label, cut to the 255 characters that one may have. Empty is kNone.
std::string Text(std::string_view utf8);
std::string Real(double number);
// The same for the same role and id, in every file.
std::string Guid(std::string_view role, std::string_view id);

template <typename Range>
std::string ListOf(const Range& values) {
  return absl::StrCat("(", absl::StrJoin(values, ","), ")");
}
template <typename... Values>
std::string List(const Values&... values) {
  return ListOf(std::initializer_list<std::string_view>{values...});
}

class Step {
 public:
  template <typename... Values>
  Ref Add(std::string_view type, const Values&... values) {
    return AddLine(absl::StrCat(type, List(values...)));
  }
  // The same, but an equal entity that was shared before is used again.
  template <typename... Values>
  Ref Share(std::string_view type, const Values&... values) {
    const auto [entry, added] =
        shared_.try_emplace(absl::StrCat(type, List(values...)));
    if (added) entry->second = AddLine(entry->first);
    return entry->second;
  }

  std::string Finish() const;

 private:
  Ref AddLine(std::string_view entity);

  std::string data_;
  size_t count_ = 0;
  absl::flat_hash_map<std::string, Ref> shared_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_STEP_H_
