#ifndef LINTEL_FORMATS_IFC_MODEL_OPERATIONS_H_
#define LINTEL_FORMATS_IFC_MODEL_OPERATIONS_H_

#include <algorithm>
#include <string_view>

#include "absl/types/span.h"

namespace lintel::ifc {

// One of IFC4's words for how a door opens or a window is divided.
struct Operation {
  std::string_view word;
  // The word for the node that stands in for it, or "" if Lintel has none.
  std::string_view nearest;
};

inline constexpr Operation kDoorOperations[] = {
    {"NOTDEFINED", "SINGLE_SWING_LEFT"},
    {"SINGLE_SWING_LEFT", "SINGLE_SWING_LEFT"},
    {"SINGLE_SWING_RIGHT", "SINGLE_SWING_RIGHT"},
    {"DOUBLE_SWING_LEFT", "SINGLE_SWING_LEFT"},
    {"DOUBLE_SWING_RIGHT", "SINGLE_SWING_RIGHT"},
    {"SWING_FIXED_LEFT", "SINGLE_SWING_LEFT"},
    {"SWING_FIXED_RIGHT", "SINGLE_SWING_RIGHT"},
    {"DOUBLE_DOOR_SINGLE_SWING", "DOUBLE_DOOR_SINGLE_SWING"},
    {"DOUBLE_DOOR_SINGLE_SWING_OPPOSITE_LEFT", "DOUBLE_DOOR_SINGLE_SWING"},
    {"DOUBLE_DOOR_SINGLE_SWING_OPPOSITE_RIGHT", "DOUBLE_DOOR_SINGLE_SWING"},
    {"DOUBLE_DOOR_DOUBLE_SWING", "DOUBLE_DOOR_SINGLE_SWING"},
    {"SLIDING_TO_LEFT", "SLIDING_TO_LEFT"},
    {"SLIDING_TO_RIGHT", "SLIDING_TO_RIGHT"},
    {"DOUBLE_DOOR_SLIDING", "SLIDING_TO_LEFT"},
    {"FOLDING_TO_LEFT", "FOLDING_TO_LEFT"},
    {"FOLDING_TO_RIGHT", "FOLDING_TO_RIGHT"},
    {"DOUBLE_DOOR_FOLDING", "FOLDING_TO_LEFT"},
    {"ROLLINGUP", "ROLLINGUP"},
    {"REVOLVING", ""},
    {"USERDEFINED", "SINGLE_SWING_LEFT"}};

// A window that stands in for another is a fixed one, with its panes.
inline constexpr Operation kWindowOperations[] = {
    {"NOTDEFINED", "SINGLE_PANEL"},
    {"SINGLE_PANEL", "SINGLE_PANEL"},
    {"DOUBLE_PANEL_VERTICAL", "SINGLE_PANEL"},
    {"DOUBLE_PANEL_HORIZONTAL", "SINGLE_PANEL"},
    {"TRIPLE_PANEL_VERTICAL", "SINGLE_PANEL"},
    {"TRIPLE_PANEL_HORIZONTAL", "SINGLE_PANEL"},
    {"TRIPLE_PANEL_BOTTOM", "SINGLE_PANEL"},
    {"TRIPLE_PANEL_TOP", "SINGLE_PANEL"},
    {"TRIPLE_PANEL_LEFT", "SINGLE_PANEL"},
    {"TRIPLE_PANEL_RIGHT", "SINGLE_PANEL"},
    {"USERDEFINED", "SINGLE_PANEL"}};

// Returns null if `word` is none of `operations`.
inline const Operation* FindOperation(absl::Span<const Operation> operations,
                                      std::string_view word) {
  const auto* const found =
      std::ranges::find(operations, word, &Operation::word);
  return found != operations.end() ? found : nullptr;
}

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_MODEL_OPERATIONS_H_
