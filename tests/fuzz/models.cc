// Reads any bytes as an item's model, and checks whatever is accepted.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/log/check.h"
#include "server/assets/model_reader.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::StatusOr<lintel::assets::ModelFile> file =
      lintel::assets::ReadModel(std::string(data, data + size), "a.glb", {});
  if (!file.ok() || file->model.mesh == nullptr) return 0;
  const lintel::Mesh& mesh = *file->model.mesh;
  // A file may have materials that nothing uses, and triangles with none.
  for (const lintel::Mesh::Section& section : mesh.sections) {
    CHECK(section.slot == "body" ||
          std::ranges::count(file->model.default_materials, section.slot,
                             &lintel::DefaultMaterial::slot) > 0);
  }
  for (const uint32_t index : mesh.indices) {
    CHECK_LT(index, mesh.positions.size());
  }
  const auto check_finite = [](const auto& attribute) {
    for (const auto& vertex : attribute) {
      for (const float number : vertex) CHECK(std::isfinite(number));
    }
  };
  check_finite(mesh.positions);
  check_finite(mesh.normals);
  check_finite(mesh.uvs);
  return 0;
}
