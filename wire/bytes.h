#ifndef LINTEL_WIRE_BYTES_H_
#define LINTEL_WIRE_BYTES_H_

#include <string_view>
#include <vector>

namespace lintel {

// Returns a view of an array's bytes, as the protocol and glTF store them.
template <typename T>
std::string_view BytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()),
          values.size() * sizeof(T)};
}

}  // namespace lintel

#endif  // LINTEL_WIRE_BYTES_H_
