#include <array>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "analysis/print/print.h"
#include "formats/prints/prints.h"
#include "kernel/geometry/triangles.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

template <typename T>
void AppendBytes(T value, std::string& out) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

absl::StatusOr<std::string> WriteStl(const Model& model,
                                     const v1::ExportOptions& options,
                                     Diagnostics& warnings) {
  constexpr size_t kHeaderBytes = 80;
  ASSIGN_OR_RETURN(const auto solids,
                   print::MakePrint(model, options, 1, warnings));
  uint32_t count = 0;
  for (const print::PrintedSolid& solid : solids) {
    count += solid.triangles.size();
  }
  std::string file = "Lintel, in millimetres";
  file.resize(kHeaderBytes);
  AppendBytes(count, file);
  for (const auto& [name, points, triangles] : solids) {
    for (const auto [a, b, c] : triangles) {
      const Vec3 normal =
          Normalized(Cross(ToVec3(points[b]) - ToVec3(points[a]),
                           ToVec3(points[c]) - ToVec3(points[a])));
      for (const double part : {normal.x, normal.y, normal.z}) {
        AppendBytes<float>(part, file);
      }
      AppendBytes(std::array{points[a], points[b], points[c]}, file);
      AppendBytes<uint16_t>(0, file);
    }
  }
  return file;
}

}  // namespace lintel
