#include "kernel/geometry/topology.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "kernel/geometry/triangles.h"

namespace lintel {
namespace {

// Tracks which triangles have been found to be connected.
class Components {
 public:
  explicit Components(size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  // Returns the least triangle that is connected to this one.
  uint32_t RootOf(uint32_t triangle) {
    while (parents_[triangle] != triangle) {
      triangle = parents_[triangle] = parents_[parents_[triangle]];
    }
    return triangle;
  }
  void Join(uint32_t a, uint32_t b) {
    const auto [low, high] = std::minmax({RootOf(a), RootOf(b)});
    parents_[high] = low;
  }

 private:
  std::vector<uint32_t> parents_;
};

// Returns each half-edge after a key that all uses of its edge share, sorted.
std::vector<std::pair<uint64_t, uint32_t>> UsesOfEdges(
    const Topology& surface) {
  std::vector<std::pair<uint64_t, uint32_t>> uses(3 * surface.triangles.size());
  for (uint32_t i = 0; i < uses.size(); ++i) {
    const auto [from, to] = surface.EndsOf(i);
    uses[i] = {uint64_t{std::min(from, to)} << 32 | std::max(from, to), i};
  }
  std::ranges::sort(uses);
  return uses;
}

}  // namespace

Topology Topology::Of(const Mesh& mesh) {
  absl::flat_hash_map<std::array<float, 3>, uint32_t> places;
  std::vector<Vec3> points;
  std::vector<uint32_t> welded;
  welded.reserve(mesh.positions.size());
  for (const auto& position : mesh.positions) {
    const auto [entry, added] = places.try_emplace(position, points.size());
    if (added) points.push_back(ToVec3(position));
    welded.push_back(entry->second);
  }
  std::vector<Triangle> triangles(mesh.indices.size() / 3);
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    triangles[i / 3][i % 3] = welded[mesh.indices[i]];
  }
  return Of(std::move(points), std::move(triangles));
}

Topology Topology::Of(std::vector<Vec3> points,
                      std::vector<Triangle> triangles) {
  const size_t count = triangles.size();
  Topology surface = {std::move(points), std::move(triangles),
                      std::vector(3 * count, kNoTwin)};
  const auto uses = UsesOfEdges(surface);
  Components components(count);
  std::vector<bool> borders_gap(count);
  for (size_t first = 0, end = 0; first < uses.size(); first = end) {
    const uint32_t half_edge = uses[first].second;
    int balance = 0;
    for (; end < uses.size() && uses[end].first == uses[first].first; ++end) {
      const auto [from, to] = surface.EndsOf(uses[end].second);
      if (from != to) balance += from < to ? 1 : -1;
      components.Join(half_edge / 3, uses[end].second / 3);
    }
    if (balance != 0) borders_gap[half_edge / 3] = true;
    if (balance != 0 || end - first != 2) continue;
    surface.twins[half_edge] = uses[first + 1].second;
    surface.twins[uses[first + 1].second] = half_edge;
  }
  std::vector<uint32_t> shell_of_root(count);
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t root = components.RootOf(i);
    if (root == i) {
      shell_of_root[i] = surface.shells.size();
      surface.shells.emplace_back();
    }
    Shell& shell = surface.shells[shell_of_root[root]];
    shell.triangles.push_back(i);
    shell.closed &= !borders_gap[i];
  }
  return surface;
}

}  // namespace lintel
