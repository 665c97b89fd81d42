#include "formats/json/parse.h"

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <boost/json/stream_parser.hpp>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "utf8_validity.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

std::string PlaceOf(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return absl::StrCat("line ", std::ranges::count(before, '\n') + 1,
                      ", column ", before.size() - before.rfind('\n'));
}

// Returns `text` as Boost.JSON writes it, or says where it is not JSON.
// Boost.JSON is slower than simdjson, but it reads all that JavaScript writes,
// and it tells where it stopped.
absl::StatusOr<std::string> Normalize(std::string_view text) {
  boost::json::stream_parser parser(
      {}, {.max_depth = simdjson::DEFAULT_MAX_DEPTH,
           .numbers = boost::json::number_precision::precise,
           .allow_invalid_utf16 = true});
  boost::system::error_code error;
  const size_t read = parser.write(text, error);
  if (!error && parser.done()) return boost::json::serialize(parser.release());
  if (!error) {
    return absl::InvalidArgumentError(
        "the file is cut short: its JSON stops at " + PlaceOf(text, read));
  }
  const size_t utf8 = utf8_range::SpanStructurallyValid(text);
  return absl::InvalidArgumentError(
      utf8 <= read && utf8 < text.size()
          ? absl::StrCat("not UTF-8 at ", PlaceOf(text, utf8),
                         "; save it as UTF-8")
          : absl::StrCat("not valid JSON at ", PlaceOf(text, read), ": ",
                         error.message()));
}

}  // namespace

absl::StatusOr<simdjson::dom::element> ParseJson(
    const std::string& text, simdjson::dom::parser& parser) {
  simdjson::dom::element document;
  if (parser.parse(text).get(document) == simdjson::SUCCESS) return document;
  ASSIGN_OR_RETURN(const std::string normal, Normalize(text));
  if (parser.parse(normal).get(document) == simdjson::SUCCESS) return document;
  return absl::InvalidArgumentError(
      "its JSON holds a number too large to read, or is nested too deeply");
}

}  // namespace lintel
