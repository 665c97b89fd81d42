#ifndef LINTEL_FORMATS_DXF_RECORDS_H_
#define LINTEL_FORMATS_DXF_RECORDS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "kernel/geometry/vector.h"

namespace lintel::dxf {

// One group of a DXF file. It has a `text` or a `number`, as its code says.
struct Tag {
  int code;
  std::string_view text;
  double number = 0;
};

// An entity, or any other run of tags that starts with the code 0.
struct Record {
  // These return the first value with that code.
  std::string_view Text(int code) const;
  double Number(int code, double absent = 0) const;
  Vec2 Point(int code) const { return {Number(code), Number(code + 10)}; }

  // Such as "LINE".
  std::string_view type;
  absl::Span<const Tag> tags;
};

// The records of a DXF file, as text or binary.
class Records {
 public:
  // The file's bytes must outlive the result. Fails, with the line, for a group
  // that cannot be read, and for a file that ends before its entities do.
  static absl::StatusOr<Records> Read(std::string_view file);

  // Returns the records of the section with that name, or none.
  absl::Span<const Record> Section(std::string_view name) const;
  // Returns the value of a header variable such as "$INSUNITS", or an empty
  // tag.
  Tag Variable(std::string_view name) const;
  // Returns a text of this file as UTF-8, with its escapes resolved.
  std::string Decoded(std::string_view text) const;

  Records(Records&&) = default;
  Records& operator=(Records&&) = default;

 private:
  Records() = default;

  std::vector<Tag> tags_;
  std::vector<Record> records_;
  // ICU's name for the code page of a file from before AutoCAD 2007.
  std::string encoding_ = "UTF-8";
};

// True if `file` starts as a DXF file does.
bool LooksLikeDxf(std::string_view file);

}  // namespace lintel::dxf

#endif  // LINTEL_FORMATS_DXF_RECORDS_H_
