#include "formats/json/text.h"

#include <algorithm>
#include <boost/json/stream_parser.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <cstdint>

#include "absl/strings/str_cat.h"

namespace lintel {
namespace {

absl::StatusOr<std::string> DecodeUtf16(std::string_view bytes,
                                        bool big_endian) {
  std::u16string units(bytes.size() / 2, 0);
  for (size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<uint8_t>(bytes[2 * i + int{!big_endian}]) << 8 |
               static_cast<uint8_t>(bytes[2 * i + int{big_endian}]);
  }
  try {
    return boost::locale::conv::utf_to_utf<char>(units,
                                                 boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    return absl::InvalidArgumentError(
        "the text is not valid UTF-16; save it as UTF-8");
  }
}

std::string PlaceOf(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return absl::StrCat("line ", std::ranges::count(before, '\n') + 1,
                      ", column ", before.size() - before.rfind('\n'));
}

// The offset of the first byte that is not UTF-8; else the text's size. A
// character that is only cut short does not count.
size_t ValidUtf8Size(std::string_view text) {
  namespace utf = boost::locale::utf;
  for (const char* next = text.begin(); next != text.end();) {
    const char* const start = next;
    if (utf::utf_traits<char>::decode(next, text.end()) == utf::illegal) {
      return start - text.begin();
    }
  }
  return text.size();
}

}  // namespace

absl::StatusOr<std::string> DecodeText(std::string bytes) {
  // JSON begins with an ASCII character, so UTF-16 shows even without its mark.
  const bool big = bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0');
  const bool little =
      bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == '\0');
  if (big || little) {
    absl::StatusOr<std::string> decoded = DecodeUtf16(bytes, big);
    if (!decoded.ok()) return decoded;
    bytes = *std::move(decoded);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

// simdjson is quick, but does not say where it stopped. Boost.JSON does.
absl::Status ExplainBadJson(std::string_view text) {
  const std::string_view valid = text.substr(0, ValidUtf8Size(text));
  boost::json::stream_parser parser({}, {.max_depth = 1024});
  boost::system::error_code error;
  const size_t read = parser.write(valid, error);
  if (error) {
    return absl::InvalidArgumentError(absl::StrCat(
        "not valid JSON at ", PlaceOf(text, read), ": ", error.message()));
  }
  if (valid.size() < text.size()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "not UTF-8 at ", PlaceOf(text, valid.size()), "; save it as UTF-8"));
  }
  if (!parser.done()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the file is cut short: its JSON stops at ", PlaceOf(text, read)));
  }
  return absl::InvalidArgumentError(
      "its JSON holds a number too large to read, or is nested too deeply");
}

}  // namespace lintel
