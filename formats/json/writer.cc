#include "formats/json/writer.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace lintel {
namespace {

bool NeedsEscape(unsigned char c) { return c < ' ' || c == '"' || c == '\\'; }

}  // namespace

void JsonWriter::Separate() {
  if (std::exchange(after_value_, true)) text_ += ',';
}

JsonWriter& JsonWriter::Open(char bracket) {
  Separate();
  text_ += bracket;
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::Close(char bracket) {
  text_ += bracket;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::Key(std::string_view key) {
  Value(key);
  text_ += ':';
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::Value(std::string_view text) {
  Separate();
  text_ += '"';
  for (;;) {
    const size_t plain =
        std::ranges::find_if(text, [](char c) { return NeedsEscape(c); }) -
        text.begin();
    text_ += text.substr(0, plain);
    if (plain == text.size()) break;
    const char c = text[plain];
    if (c == '"' || c == '\\') {
      text_ += {'\\', c};
    } else {
      absl::StrAppend(&text_, "\\u", absl::Hex(c, absl::kZeroPad4));
    }
    text.remove_prefix(plain + 1);
  }
  text_ += '"';
  return *this;
}

JsonWriter& JsonWriter::Raw(std::string_view json) {
  Separate();
  text_ += json;
  return *this;
}

}  // namespace lintel
