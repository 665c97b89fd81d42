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

// Writes compact JSON straight into a buffer, supplying commas and escapes.
// Most of a GLB's tokens are a few bytes long, so the common paths are inline.
class JsonWriter {
 public:
  // `bracket` is one of {, }, [ and ].
  JsonWriter& Open(char bracket) { return Separate().Lead({&bracket, 1}); }
  JsonWriter& Close(char bracket) {
    after_value_ = true;
    return Put({&bracket, 1});
  }
  JsonWriter& Key(std::string_view key) { return Value(key).Lead(":"); }
  // The same for a literal, which must need no escapes.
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

  // Text must be UTF-8.
  JsonWriter& Value(std::string_view text) {
    const bool plain = std::ranges::none_of(text, NeedsEscape);
    Separate().Put("\"");
    return (plain ? Put(text) : PutEscaped(text)).Put("\"");
  }

  // The shortest form that reads back the same. It must be finite.
  template <typename Number>
    requires std::integral<Number> || std::floating_point<Number>
  JsonWriter& Value(Number number) {
    constexpr size_t kLongest = 32;
    char* const start = Separate().RoomFor(kLongest);
    size_ += std::to_chars(start, start + kLongest, number).ptr - start;
    return *this;
  }

  // Something that is already JSON.
  JsonWriter& Raw(std::string_view json) { return Separate().Put(json); }

  // Puts text as it is, with no comma before it or after it.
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

  void Reserve(size_t bytes);
  // It holds until the next write.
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
