#ifndef LINTEL_FORMATS_GLTF_ARRAY_H_
#define LINTEL_FORMATS_GLTF_ARRAY_H_

#include <string_view>

#include "formats/json/writer.h"

namespace lintel::gltf {

// One of a glTF file's top-level arrays.
class Array {
 public:
  // Opens a new element, which the caller closes. Its index is the value of
  // `size()` before the call.
  JsonWriter& Add() {
    ++size_;
    return items_.Open('{');
  }
  size_t size() const { return size_; }
  std::string_view text() const { return items_.view(); }
  size_t bytes() const { return text().size(); }

  // Writes the array under `key`, unless it is empty, which glTF forbids.
  void WriteTo(std::string_view key, JsonWriter& json) const {
    if (size_ > 0) json.Key(key).Open('[').Raw(items_.view()).Close(']');
  }

 private:
  JsonWriter items_;
  size_t size_ = 0;
};

}  // namespace lintel::gltf

#endif  // LINTEL_FORMATS_GLTF_ARRAY_H_
