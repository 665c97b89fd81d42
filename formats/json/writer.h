#ifndef LINTEL_FORMATS_JSON_WRITER_H_
#define LINTEL_FORMATS_JSON_WRITER_H_

#include <charconv>
#include <concepts>
#include <string>
#include <string_view>
#include <utility>

namespace lintel {

// Writes compact JSON straight into a string, supplying commas and escapes.
class JsonWriter {
 public:
  // `bracket` is one of {, }, [ and ].
  JsonWriter& Open(char bracket);
  JsonWriter& Close(char bracket);
  JsonWriter& Key(std::string_view key);

  // Text must be UTF-8.
  JsonWriter& Value(std::string_view text);

  // The shortest form that reads back the same. It must be finite.
  template <typename Number>
    requires std::integral<Number> || std::floating_point<Number>
  JsonWriter& Value(Number number) {
    char digits[32];
    return Raw({digits, std::to_chars(digits, std::end(digits), number).ptr});
  }

  // Something that is already JSON.
  JsonWriter& Raw(std::string_view json);

  template <typename T>
  JsonWriter& Field(std::string_view key, const T& value) {
    return Key(key).Value(value);
  }

  template <typename... Ts>
  JsonWriter& List(std::string_view key, const Ts&... values) {
    Key(key).Open('[');
    (Value(values), ...);
    return Close(']');
  }

  void Reserve(size_t bytes) { text_.reserve(bytes); }
  const std::string& text() const { return text_; }

 private:
  void Separate();

  std::string text_;
  bool after_value_ = false;
};

}  // namespace lintel

#endif  // LINTEL_FORMATS_JSON_WRITER_H_
