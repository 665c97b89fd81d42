#ifndef LINTEL_FORMATS_JSON_WRITER_H_
#define LINTEL_FORMATS_JSON_WRITER_H_

#include <algorithm>
#include <charconv>
#include <concepts>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace lintel {

// Writes compact JSON into a buffer, and supplies the commas and escapes:
//
//   json.Open('{').Field("id", "w1").List("at", 1, 2).Close('}');
//
// gives {"id":"w1","at":[1,2]}. The caller must balance the brackets. Most
// tokens are only a few bytes long, so the common paths are inline.
class JsonWriter {
 public:
  // Open takes '{' or '[', and Close takes '}' or ']'.
  JsonWriter& Open(char bracket) { return Separate().Lead({&bracket, 1}); }
  JsonWriter& Close(char bracket) {
    after_value_ = true;
    return Put({&bracket, 1});
  }
  JsonWriter& Key(std::string_view key) { return Value(key).Lead(":"); }
  // Writes a key that is a string literal. It must need no escapes.
  template <size_t kSize>
  JsonWriter& Key(const char (&key)[kSize]) {
    char* out = RoomFor(kSize + 3);
    *out = ',';
    out += std::exchange(after_value_, false);
    *out++ = '"';
    out = std::copy_n(key, kSize - 1, out);
    size_ = std::copy_n("\":", 2, out) - buffer_.get();
    return *this;
  }

  // Writes a string. `text` must be UTF-8.
  JsonWriter& Value(std::string_view text) {
    const bool plain = std::ranges::none_of(text, NeedsEscape);
    Separate().Put("\"");
    return (plain ? Put(text) : PutEscaped(text)).Put("\"");
  }

  // Writes a finite number, in the shortest form that parses to the same value.
  template <typename Number>
    requires std::integral<Number> || std::floating_point<Number>
  JsonWriter& Value(Number number) {
    constexpr size_t kLongest = 32;
    char* const start = Separate().RoomFor(kLongest);
    size_ += std::to_chars(start, start + kLongest, number).ptr - start;
    return *this;
  }

  // Writes a value that is already JSON text.
  JsonWriter& Raw(std::string_view json) { return Separate().Put(json); }

  // Writes `text` unchanged, with no comma before it or before the next value.
  JsonWriter& Lead(std::string_view text) {
    after_value_ = false;
    return Put(text);
  }

  template <typename Name, typename T>
  JsonWriter& Field(const Name& key, const T& value) {
    return Key(key).Value(value);
  }

  template <typename Name, typename... Ts>
  JsonWriter& List(const Name& key, const Ts&... values) {
    Key(key).Open('[');
    (Value(values), ...);
    return Close(']');
  }
  // Writes `values` as a list, or nothing at all if there are none.
  template <typename Range>
  void ListIfAny(std::string_view key, const Range& values) {
    if (values.empty()) return;
    Key(key).Open('[');
    for (const auto& value : values) Value(value);
    Close(']');
  }

  void Reserve(size_t bytes);
  // Returns the JSON so far. The view is valid until the next write.
  std::string_view view() const { return {buffer_.get(), size_}; }
  std::string text() const { return std::string(view()); }

 private:
  static bool NeedsEscape(unsigned char c) {
    return c < ' ' || c == '"' || c == '\\';
  }

  char* RoomFor(size_t bytes) {
    if (size_ + bytes > capacity_) Reserve(2 * size_ + bytes + 64);
    return buffer_.get() + size_;
  }
  JsonWriter& Put(std::string_view bytes) {
    std::ranges::copy(bytes, RoomFor(bytes.size()));
    size_ += bytes.size();
    return *this;
  }
  JsonWriter& PutEscaped(std::string_view text);
  JsonWriter& Separate() {
    return std::exchange(after_value_, true) ? Put(",") : *this;
  }

  std::unique_ptr<char[]> buffer_;
  size_t capacity_ = 0;
  size_t size_ = 0;
  bool after_value_ = false;
};

}  // namespace lintel

#endif  // LINTEL_FORMATS_JSON_WRITER_H_
