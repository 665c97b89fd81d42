#include "analysis/drawing/notation.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace lintel::drawing {
namespace {

// Returns "3 1/4" for 13 and 4, and "1/4" for 1 and 4.
std::string MixedNumber(int64_t parts, int64_t in_one) {
  const int64_t rest = parts % in_one;
  if (rest == 0) return absl::StrCat(parts / in_one);
  const int64_t common = std::gcd(rest, in_one);
  return absl::StrCat(parts < in_one ? "" : absl::StrCat(parts / in_one, " "),
                      rest / common, "/", in_one / common);
}

std::string FeetAndInches(double metres) {
  constexpr int kEighthsInFoot = 96;
  const int64_t eighths =
      std::llround(std::min(std::abs(metres), 1e12) / kInch * 8);
  const int64_t rest = eighths % kEighthsInFoot;
  const bool has_feet = eighths >= kEighthsInFoot;
  return absl::StrCat(
      metres < 0 && eighths > 0 ? "-" : "",
      has_feet ? absl::StrCat(eighths / kEighthsInFoot, "'-") : "",
      has_feet && rest > 0 && rest < 8 ? "0 " : "", MixedNumber(rest, 8), "\"");
}

double Millimetres(double metres) { return std::round(metres * 1000) + 0.0; }

}  // namespace

std::string Notation::Figure(double metres) const {
  return feet ? FeetAndInches(metres)
              : absl::StrFormat("%.0f", Millimetres(metres));
}

std::string Notation::Amount(double value, int power) const {
  if (power == 1) {
    return feet ? FeetAndInches(value)
                : absl::StrFormat("%.3f m", Millimetres(value) / 1000);
  }
  const char* const exponent = power == 2 ? "²" : "³";
  return feet ? absl::StrFormat("%.1f ft%s", value / std::pow(kFoot, power),
                                exponent)
              : absl::StrFormat("%.2f m%s", value, exponent);
}

std::string Notation::Height(double metres) const {
  const double rounded = Millimetres(metres) / 1000;
  return absl::StrCat(rounded == 0  ? "±"
                      : rounded > 0 ? "+"
                                    : "-",
                      feet ? FeetAndInches(std::abs(metres))
                           : absl::StrFormat("%.3f", std::abs(rounded)));
}

std::string Notation::Scale(double ratio) const {
  const double parts = 12 * 32 / ratio;
  if (feet && parts == std::round(parts)) {
    return absl::StrCat(MixedNumber(parts, 32), "\" = 1'-0\"");
  }
  return absl::StrFormat("1:%.10g", ratio);
}

std::vector<double> Notation::UsualRatios() const {
  std::vector<double> ratios;
  if (feet) ratios = {48, 96, 192, 384};
  for (int power = 0; power < 9; ++power) {
    const double decade = (feet ? 1200 : 100) * std::pow(10, power);
    ratios.insert(ratios.end(), {decade / 2, decade, 2 * decade});
  }
  return ratios;
}

}  // namespace lintel::drawing
