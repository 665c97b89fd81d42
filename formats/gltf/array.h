#ifndef LINTEL_FORMATS_GLTF_ARRAY_H_
#define LINTEL_FORMATS_GLTF_ARRAY_H_

#include <string_view>

#include "formats/json/writer.h"

namespace lintel::gltf {

// One of a glTF file's top-level arrays.
class Array {
 public:
  // Opens an object, which the caller closes. Its index was `size()`.
  JsonWriter& Add() {
    ++size_;
    return items_.Open('{');
  }
  size_t size() const { return size_; }
  std::string_view text() const { return items_.view(); }
  size_t bytes() const { return text().size(); }

  // glTF forbids an empty array, so that is left out.
  void WriteTo(std::string_view key, JsonWriter& json) const {
    if (size_ > 0) json.Key(key).Open('[').Raw(items_.view()).Close(']');
  }

 private:
  JsonWriter items_;
  size_t size_ = 0;
};

}  // namespace lintel::gltf

#endif  // LINTEL_FORMATS_GLTF_ARRAY_H_
