#include "systems/common/lengths.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lintel {

std::string InMetres(double length) {
  return absl::StrCat(std::round(length * 1e3) / 1e3 + 0.0, " m");
}

std::string HintOfUnits(std::string_view field, double length, double usual,
                        double most) {
  if (length <= most) return "";
  using Unit = std::pair<std::string_view, double>;
  constexpr Unit kUnits[] = {
      {"millimetres", 0.001}, {"centimetres", 0.01}, {"inches", 0.0254}};
  const auto [name, metres] =
      std::ranges::min(kUnits, {}, [&](const Unit& unit) {
        return std::abs(std::log(length * unit.second / usual));
      });
  return absl::StrCat("; ", field, " is ", length, ", which looks like ", name,
                      ": did you mean ", length * metres, "?");
}

}  // namespace lintel
