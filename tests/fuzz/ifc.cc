// Reads any bytes as an IFC file, and builds whatever is accepted.

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/log/check.h"
#include "formats/ifc/read/read.h"
#include "kernel/scene/load.h"
#include "kernel/schedule/workers.h"
#include "kernel/schedule/world.h"
#include "systems/standard_engine.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const lintel::Engine& engine = lintel::StandardEngine();
  lintel::Workers(1).Run([&] {
    lintel::Diagnostics warnings;
    absl::StatusOr<lintel::v1::Scene> content = lintel::ReadIfc(
        engine, std::string_view(reinterpret_cast<const char*>(data), size),
        warnings);
    if (!content.ok()) return;
    // Whatever the file was, the reader must make a scene of it that can be
    // saved.
    lintel::v1::Scene saved;
    CHECK(saved.ParseFromString(content->SerializeAsString()));
    absl::StatusOr<lintel::Scene> scene =
        lintel::LoadScene(engine.schema, *std::move(content), warnings);
    CHECK_OK(scene);
    lintel::World(engine, *std::move(scene)).Update();
  });
  return 0;
}
