#ifndef LINTEL_FORMATS_DXF_TAG_WRITER_H_
#define LINTEL_FORMATS_DXF_TAG_WRITER_H_

#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "kernel/geometry/vector.h"

namespace lintel::dxf {

// Appends the tags of a DXF file to a text: each a group code and a value.
class TagWriter {
 public:
  // Writers of one file share `handles`, the count of the handles given out. It
  // must outlive them.
  explicit TagWriter(int& handles) : handles_(handles) {}

  // `value` must not have a line break; see Escaped.
  TagWriter& Tag(int code, std::string_view value);
  TagWriter& Tag(int code, double value);
  // Writes x under `code`, y under `code + 10`, and in three dimensions a z of
  // 0.
  TagWriter& Point2(int code, Vec2 point);
  TagWriter& Point3(int code, Vec2 point);

  // Returns a handle that no object has yet.
  std::string NewHandle() { return absl::StrFormat("%X", ++handles_); }
  // Starts an object with this handle, or with a new one.
  TagWriter& Begin(std::string_view type, std::string_view owner,
                   std::string_view handle = "");

  const std::string& text() const { return text_; }

 private:
  int& handles_;
  std::string text_;
};

// Returns UTF-8 text as a value in which no CAD program finds a code of its
// own.
std::string Escaped(std::string_view text);

}  // namespace lintel::dxf

#endif  // LINTEL_FORMATS_DXF_TAG_WRITER_H_
