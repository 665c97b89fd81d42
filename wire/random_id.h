#ifndef LINTEL_WIRE_RANDOM_ID_H_
#define LINTEL_WIRE_RANDOM_ID_H_

#include <random>
#include <string>

#include "absl/strings/str_cat.h"

namespace lintel {

// Returns 16 hexadecimal digits from the system's source of randomness.
inline std::string RandomId() {
  std::random_device source;
  return absl::StrCat(absl::Hex(source(), absl::kZeroPad8),
                      absl::Hex(source(), absl::kZeroPad8));
}

}  // namespace lintel

#endif  // LINTEL_WIRE_RANDOM_ID_H_
