#include "kernel/geometry/measure.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "kernel/geometry/triangles.h"

namespace lintel {
namespace {

void MeasureTopology(const Mesh& mesh, Measures& measures) {
  absl::flat_hash_map<std::array<float, 3>, int> vertices;
  absl::flat_hash_map<std::pair<int, int>, int> balance;
  const auto welded = [&](size_t i) {
    return vertices
        .try_emplace(mesh.positions[mesh.indices[i]], vertices.size())
        .first->second;
  };
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const int from = welded(i);
    const int to = welded(i % 3 == 2 ? i - 2 : i + 1);
    measures.collapsed_triangles += from == to;
    balance[std::minmax(from, to)] += from < to ? 1 : -1;
  }
  for (const auto& [edge, uses] : balance) measures.open_edges += uses != 0;
  measures.euler += vertices.size() - balance.size() + mesh.indices.size() / 3;
}

// True if the triangle faces away from its normal. A sliver has no reliable
// direction, and never counts.
bool IsFlipped(const Mesh& mesh, size_t first) {
  const auto at = [&](size_t k) {
    return ToVec3(mesh.positions[mesh.indices[first + k]]);
  };
  const Vec3 facing = Cross(at(1) - at(0), at(2) - at(0));
  const Vec3 normal = ToVec3(mesh.normals[mesh.indices[first]]);
  return Length(facing) > 1e-5 && !(Dot(normal, facing) > 0.5 * Length(facing));
}

}  // namespace

void Measures::Add(const Mesh& mesh, const Matrix& placement) {
  MeasureTopology(mesh, *this);
  const auto at = [&](size_t i) {
    return placement.ApplyLinear(ToVec3(mesh.positions[mesh.indices[i]]));
  };
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const Vec3 p = at(i) + placement.origin;
    min = {std::min(min.x, p.x), std::min(min.y, p.y), std::min(min.z, p.z)};
    max = {std::max(max.x, p.x), std::max(max.y, p.y), std::max(max.z, p.z)};
    if (i % 3 != 0) continue;
    const Vec3 facing = Cross(at(i + 1) - at(i), at(i + 2) - at(i));
    area += Length(facing) / 2;
    volume += Dot(at(i) - at(0), facing) / 6;
    flipped_triangles += IsFlipped(mesh, i);
  }
}

std::string Measures::Faults(bool solid) const {
  std::string faults;
  const auto note = [&](size_t count, const char* what) {
    if (count > 0) absl::StrAppend(&faults, count, " ", what, "; ");
  };
  note(collapsed_triangles, "collapsed triangles");
  note(flipped_triangles, "flipped triangles");
  note(solid ? open_edges : 0, "open edges");
  note(solid && !(volume > 0), "solid without volume");
  return faults;
}

}  // namespace lintel
