// Reads any bytes as a DXF plan. Whatever it gives must be a valid message.
#include <cstdint>
#include <string_view>

#include "absl/log/check.h"
#include "formats/dxf/read.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  lintel::Diagnostics warnings;
  const absl::StatusOr<lintel::v1::Scene> scene = lintel::ReadDxf(
      std::string_view(reinterpret_cast<const char*>(data), size), {},
      std::nullopt, warnings);
  // Parsing fails if a name is not UTF-8.
  if (scene.ok()) {
    CHECK(lintel::v1::Scene().ParseFromString(scene->SerializeAsString()));
  }
  return 0;
}
