#ifndef LINTEL_FORMATS_IFC_MODEL_LINTEL_PROPERTIES_H_
#define LINTEL_FORMATS_IFC_MODEL_LINTEL_PROPERTIES_H_

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

// How a node's properties are named in an IFC file, and those that Lintel adds.

namespace lintel::ifc {

// The set of a property whose name has no dot.
inline constexpr std::string_view kPlainSet = "Properties";

// The set in which an export says what Lintel made an element from. A reader
// takes that only as a guess, which must give the element's shape.
inline constexpr std::string_view kLintelSet = "Lintel";
// The JSON of a Node with only its kind and its transform.
inline constexpr std::string_view kDefinition = "Definition";
// The definition of an element that is a mesh, and is to stay one.
inline constexpr std::string_view kDefinitionOfMesh = R"({"element":{}})";
// The GlobalId of the element that this one is the trim of.
inline constexpr std::string_view kTrimOf = "TrimOf";

// True if a set of quantities of this name is one that Lintel measures itself.
inline bool AreBaseQuantities(std::string_view set) {
  return set == "BaseQuantities" || set.starts_with("Qto_");
}

// Returns the name that a node has for a property. A dot in the name of the set
// is escaped with a backslash.
inline std::string NameOfProperty(std::string_view set, std::string_view name) {
  if (set == kPlainSet && name.find('.') == std::string_view::npos) {
    return std::string(name);
  }
  if (set.find('.') == std::string_view::npos) {
    return absl::StrCat(set, ".", name);
  }
  return absl::StrCat(absl::StrReplaceAll(set, {{".", "\\."}}), ".", name);
}

// Returns the set and the name that NameOfProperty was given.
inline std::pair<std::string, std::string> SetAndNameOf(
    std::string_view whole) {
  for (size_t dot = 1; dot + 1 < whole.size(); ++dot) {
    if (whole[dot] != '.' || whole[dot - 1] == '\\') continue;
    return {absl::StrReplaceAll(whole.substr(0, dot), {{"\\.", "."}}),
            std::string(whole.substr(dot + 1))};
  }
  return {std::string(kPlainSet), std::string(whole)};
}

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_MODEL_LINTEL_PROPERTIES_H_
