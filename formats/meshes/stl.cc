#include "analysis/placed.h"
#include "analysis/takeoff.h"
#include "formats/meshes/meshes.h"
#include "kernel/geometry/box3.h"
#include "kernel/geometry/work.h"

namespace lintel {
namespace {

constexpr size_t kHeaderBytes = 80;
constexpr size_t kTriangleBytes = 50;
constexpr size_t kMostTriangles = 40'000'000;

struct Solid {
  const Mesh* mesh;
  Matrix placement;
};

std::vector<Solid> SolidsOf(const Model& model, double millimetres) {
  const Matrix z_up = {{Vec3{millimetres, 0, 0}, Vec3{0, 0, millimetres},
                        Vec3{0, -millimetres, 0}}};
  Volumes volumes;
  std::vector<Solid> solids;
  for (const PlacedNode& placed : PlaceVisible(model)) {
    for (const Part& part : placed.node->parts.list) {
      const Matrix placement =
          z_up * (placed.world * Matrix::Of(part.transform));
      if (volumes.Of(*part.mesh) * std::abs(DeterminantOf(placement)) > 0) {
        solids.push_back({part.mesh.get(), placement});
      }
    }
  }
  return solids;
}

Vec3 LeastCornerOf(absl::Span<const Solid> solids) {
  Box3 bounds;
  for (const auto& [mesh, placement] : solids) {
    if (Work::Halted()) break;
    for (const auto& position : mesh->positions) {
      bounds.Add(placement.Apply(ToVec3(position)));
    }
  }
  return bounds.min;
}

template <typename T>
void Append(T value, std::string& out) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void AppendTriangle(const Vec3& a, const Vec3& b, const Vec3& c,
                    std::string& out) {
  for (const Vec3& v : {Normalized(Cross(b - a, c - a)), a, b, c}) {
    for (const double number : {v.x, v.y, v.z}) Append<float>(number, out);
  }
  Append<uint16_t>(0, out);
}

}  // namespace

absl::Status WriteStl(const Model& model, const v1::ExportOptions& options,
                      Diagnostics& warnings, Sink& sink) {
  const double scale = options.scale() == 0 ? 1 : options.scale();
  if (std::isnan(scale) || scale < 1e-3 || scale > 1e6) {
    return absl::InvalidArgumentError("scale must be from 0.001 to 1,000,000");
  }
  const std::vector<Solid> solids = SolidsOf(model, 1000 / scale);
  size_t count = 0;
  for (const Solid& solid : solids) count += solid.mesh->indices.size() / 3;
  if (count > kMostTriangles) {
    return absl::OutOfRangeError(
        "the STL would be over 2 GB; choose fewer levels, or omit items");
  }
  if (count == 0) {
    warnings.push_back(
        {"nothing-solid", {}, "the STL is empty: nothing is a closed solid"});
  }

  std::string out = "Lintel, in millimetres";
  out.resize(kHeaderBytes);
  Append<uint32_t>(count, out);
  sink.Expect(out.size() + kTriangleBytes * count);
  sink.Append(out);
  const Vec3 least = LeastCornerOf(solids);
  for (const auto& [mesh, placement] : solids) {
    if (Work::Halted()) break;
    out.clear();
    for (const Mesh::Section& section : mesh->sections) {
      ForEachTriangle(*mesh, section, placement, [&](auto... corners) {
        AppendTriangle(
            (placement.Apply(ToVec3(mesh->positions[corners])) - least)...,
            out);
      });
    }
    sink.Append(out);
  }
  return absl::OkStatus();
}

}  // namespace lintel
