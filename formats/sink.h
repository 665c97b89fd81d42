#ifndef LINTEL_FORMATS_SINK_H_
#define LINTEL_FORMATS_SINK_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace lintel {

// Takes the bytes of a file in order, so that a writer need not hold them all.
class Sink {
 public:
  virtual ~Sink() = default;

  // Announces the size of the whole file, before any of it is appended. It is
  // not called before Take.
  virtual void Expect(size_t /*bytes*/) {}
  virtual void Append(std::string_view bytes) = 0;
  // Takes a whole file at once, in place of any Append.
  virtual void Take(std::string&& file) { Append(file); }
};

// Collects a file in memory.
class StringSink final : public Sink {
 public:
  void Expect(size_t bytes) override { content.reserve(bytes); }
  void Append(std::string_view bytes) override { content += bytes; }
  void Take(std::string&& file) override { content = std::move(file); }

  std::string content;
};

}  // namespace lintel

#endif  // LINTEL_FORMATS_SINK_H_
