#ifndef LINTEL_FORMATS_DECIMAL_H_
#define LINTEL_FORMATS_DECIMAL_H_

#include <charconv>
#include <cmath>
#include <string>

namespace lintel {

// Formats a number with at most `places` decimals (1 to 16), no exponent and no
// trailing zeros: Decimal(2.5, 3) is "2.5". NaN and infinities give "0".
inline std::string Decimal(double number, int places) {
  char digits[336];
  char* end = std::to_chars(digits, std::end(digits),
                            std::isfinite(number) ? number : 0,
                            std::chars_format::fixed, places)
                  .ptr;
  while (end[-1] == '0') --end;
  const std::string text(digits, end[-1] == '.' ? end - 1 : end);
  return text == "-0" ? "0" : text;
}

}  // namespace lintel

#endif  // LINTEL_FORMATS_DECIMAL_H_
