#include "formats/json/parse.h"

#include <string_view>

#include "absl/strings/numbers.h"
#include "formats/json/text.h"

namespace lintel {
namespace {

constexpr size_t kEscapeSize = 6;

// Whether `text` starts by escaping the half of a surrogate pair that has
// `high` as its top six bits.
bool StartsWithSurrogate(std::string_view text, int high) {
  int unit = 0;
  return text.starts_with("\\u") && text.size() >= kEscapeSize &&
         absl::SimpleHexAtoi(text.substr(2, 4), &unit) &&
         (unit & 0xFC00) == high;
}

// Each of these copies one token from the start of `text`, and returns its
// size.

size_t CopyEscape(std::string_view text, std::string& out) {
  const bool first = StartsWithSurrogate(text, 0xD800);
  const bool paired =
      first && StartsWithSurrogate(text.substr(kEscapeSize), 0xDC00);
  if (!paired && (first || StartsWithSurrogate(text, 0xDC00))) {
    out += "\\ufffd";
    return kEscapeSize;
  }
  const std::string_view escape = text.substr(0, paired ? 2 * kEscapeSize : 2);
  out += escape;
  return escape.size();
}

size_t CopyNumber(std::string_view text, std::string& out) {
  constexpr size_t kSafeDigits = 18;
  const std::string_view number =
      text.substr(0, text.find_first_not_of("0123456789.eE+-"));
  out += number;
  if (number.size() > kSafeDigits &&
      number.find_first_of(".eE") == number.npos) {
    out += ".0";
  }
  return number.size();
}

std::string Repaired(std::string_view text) {
  std::string out;
  for (bool in_string = false; !text.empty();) {
    size_t size = 1;
    if (in_string && text[0] == '\\') {
      size = CopyEscape(text, out);
    } else if (!in_string && text[0] >= '0' && text[0] <= '9') {
      size = CopyNumber(text, out);
    } else {
      in_string ^= text[0] == '"';
      out += text[0];
    }
    text.remove_prefix(size);
  }
  return out;
}

}  // namespace

absl::StatusOr<simdjson::dom::element> ParseJson(
    const std::string& text, simdjson::dom::parser& parser) {
  simdjson::dom::element document;
  if (parser.parse(text).get(document) == simdjson::SUCCESS) return document;
  const std::string repaired = Repaired(text);
  if (parser.parse(repaired).get(document) == simdjson::SUCCESS) {
    return document;
  }
  return ExplainBadJson(repaired);
}

}  // namespace lintel
