#ifndef LINTEL_WIRE_BYTES_H_
#define LINTEL_WIRE_BYTES_H_

#include <string_view>
#include <vector>

namespace lintel {

// An array as the wire and glTF hold it.
template <typename T>
std::string_view BytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()),
          values.size() * sizeof(T)};
}

}  // namespace lintel

#endif  // LINTEL_WIRE_BYTES_H_
