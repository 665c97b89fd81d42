#ifndef LINTEL_KERNEL_GEOMETRY_TOPOLOGY_H_
#define LINTEL_KERNEL_GEOMETRY_TOPOLOGY_H_

#include <array>
#include <cstdint>
#include <vector>

#include "kernel/geometry/mesh.h"
#include "kernel/geometry/triangulate.h"
#include "kernel/geometry/vector.h"

namespace lintel {

// Says how the triangles of a surface join. Side `k` of triangle `t` runs from
// its corner `k` to the next, and is the half-edge `3 * t + k`.
struct Topology {
  // Triangles that are connected through their edges.
  struct Shell {
    std::vector<uint32_t> triangles;
    // True if each edge is used as often in one direction as in the other.
    bool closed = true;
  };

  static constexpr uint32_t kNoTwin = ~0U;

  // Welds the mesh's vertices where their positions are equal. The triangles
  // keep their order.
  static Topology Of(const Mesh& mesh);
  // Takes points that are already welded.
  static Topology Of(std::vector<Vec3> points, std::vector<Triangle> triangles);

  std::array<Vec3, 3> CornersOf(uint32_t triangle) const {
    const auto [a, b, c] = triangles[triangle];
    return {points[a], points[b], points[c]};
  }
  Edge EndsOf(uint32_t half_edge) const {
    const Triangle& corners = triangles[half_edge / 3];
    return {corners[half_edge % 3], corners[(half_edge + 1) % 3]};
  }

  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
  // For each half-edge, the one that runs back along it. It is kNoTwin unless
  // exactly those two use the edge.
  std::vector<uint32_t> twins;
  // The shells, in the order of their first triangles.
  std::vector<Shell> shells;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_TOPOLOGY_H_
