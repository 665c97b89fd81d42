#include "formats/json/writer.h"

#include "absl/strings/str_cat.h"

namespace lintel {

void JsonWriter::Reserve(size_t bytes) {
  if (bytes <= capacity_) return;
  auto larger = std::make_unique_for_overwrite<char[]>(bytes);
  std::ranges::copy(view(), larger.get());
  buffer_ = std::move(larger);
  capacity_ = bytes;
}

JsonWriter& JsonWriter::PutEscaped(std::string_view text) {
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      Put("\\").Put({&c, 1});
    } else if (NeedsEscape(c)) {
      Put(absl::StrCat("\\u", absl::Hex(c, absl::kZeroPad4)));
    } else {
      Put({&c, 1});
    }
  }
  return *this;
}

}  // namespace lintel
