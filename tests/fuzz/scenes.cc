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
  namespace v1 = lintel::v1;
  using lintel::StandardEngine;
  lintel::Diagnostics warnings;
  absl::StatusOr<lintel::Scene> scene = lintel::ReadScene(
      StandardEngine(), std::string(data, data + size), warnings);
  if (!scene.ok()) return 0;
  lintel::World world(StandardEngine(), *std::move(scene),
                      /*parallel_threshold=*/SIZE_MAX);
  world.Update();
  const lintel::Model model = lintel::Model::Capture(world);
  CHECK_OK(lintel::WriteModel(model, v1::FORMAT_GLB));
  // These may refuse a scene that has nothing for them.
  for (const v1::Format format :
       {v1::FORMAT_IFC, v1::FORMAT_SVG, v1::FORMAT_OBJ, v1::FORMAT_MTL,
        v1::FORMAT_STL, v1::FORMAT_CSV, v1::FORMAT_PDF, v1::FORMAT_DXF}) {
    lintel::WriteModel(model, format).IgnoreError();
  }
  // What Lintel saves, it must be able to open.
  for (const v1::Format format :
       {v1::FORMAT_LINTEL, v1::FORMAT_LINTEL_JSON, v1::FORMAT_PASCAL_JSON}) {
    CHECK_OK(lintel::ReadScene(
        StandardEngine(), lintel::WriteModel(model, format).value(), warnings));
  }
  return 0;
}
