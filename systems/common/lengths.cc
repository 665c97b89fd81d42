#include "systems/common/lengths.h"

#include <cmath>

namespace lintel {

std::string InMetres(double length) {
  return absl::StrCat(std::round(length * 1e3) / 1e3 + 0.0, " m");
}

std::string HintOfUnits(std::string_view field, double length, double usual,
                        double most) {
  if (length <= most) return "";
  const bool millimetres = length > 300 * usual;
  return absl::StrCat("; ", field, " is ", length, ", which looks like ",
                      millimetres ? "millimetres" : "centimetres",
                      ": did you mean ", length / (millimetres ? 1000 : 100),
                      "?");
}

}  // namespace lintel
