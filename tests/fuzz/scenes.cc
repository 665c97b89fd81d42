// Reads any bytes as a scene file, and builds and writes out whatever is
// accepted.

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/log/check.h"
#include "formats/files.h"
#include "systems/standard_engine.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using lintel::StandardEngine;
  lintel::Diagnostics warnings;
  absl::StatusOr<lintel::Scene> scene = lintel::ReadScene(
      StandardEngine(), std::string(data, data + size), warnings);
  if (!scene.ok()) return 0;
  lintel::World world(StandardEngine(), *std::move(scene),
                      /*parallel_threshold=*/SIZE_MAX);
  world.Update();
  const lintel::Model model = lintel::Model::Capture(world);
  CHECK_OK(lintel::WriteModel(model, lintel::v1::FORMAT_GLB));
  // What Lintel saves, it must be able to open.
  CHECK_OK(lintel::ReadScene(
      StandardEngine(), *lintel::WriteModel(model, lintel::v1::FORMAT_LINTEL),
      warnings));
  return 0;
}
