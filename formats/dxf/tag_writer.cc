#include "formats/dxf/tag_writer.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "formats/decimal.h"
#include "formats/json/text.h"

namespace lintel::dxf {

TagWriter& TagWriter::Tag(int code, std::string_view value) {
  absl::StrAppendFormat(&text_, "%3d\n%s\n", code, value);
  return *this;
}

TagWriter& TagWriter::Tag(int code, double value) {
  return Tag(code, Decimal(value, 6));
}

TagWriter& TagWriter::Point2(int code, Vec2 point) {
  return Tag(code, point.x).Tag(code + 10, point.y);
}

TagWriter& TagWriter::Point3(int code, Vec2 point) {
  return Point2(code, point).Tag(code + 20, 0);
}

// A dimension style has the code 5 for something else.
TagWriter& TagWriter::Begin(std::string_view type, std::string_view owner,
                            std::string_view handle) {
  return Tag(0, type)
      .Tag(type == "DIMSTYLE" ? 105 : 5, handle.empty() ? NewHandle() : handle)
      .Tag(330, owner);
}

std::string Escaped(std::string_view text) {
  constexpr size_t kLongest = 250;
  std::string escaped = absl::StrReplaceAll(
      Truncated(text, kLongest),
      {{"\\", "\\U+005C"}, {"^", "^ "}, {"%%", "%%%%%%"}, {"%<", "%\\U+003C"}});
  std::ranges::replace_if(escaped, absl::ascii_iscntrl, ' ');
  return escaped;
}

}  // namespace lintel::dxf
