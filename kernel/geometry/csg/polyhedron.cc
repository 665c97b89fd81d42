#include "kernel/geometry/csg/polyhedron.h"

namespace lintel {

void Polyhedron::AddTo(
    MeshBuilder& mesh,
    absl::FunctionRef<std::string_view(FaceLabel)> slot_of) const {
  std::vector<Vec3> corners;
  std::vector<Triangle> flat;
  for (const Face& face : faces) {
    const std::string_view slot = slot_of(face.label);
    corners.clear();
    flat.clear();
    for (const uint32_t corner : face.corners) {
      corners.push_back(points[corner]);
    }
    for (const auto [a, b, c] : face.triangles) {
      const Vec3 facing =
          Cross(corners[b] - corners[a], corners[c] - corners[a]);
      // Rounding can tilt a sliver out of its face. It then has its own normal.
      if (Dot(facing, face.normal) >= 0.9 * Length(facing)) {
        flat.push_back({a, b, c});
      } else {
        mesh.AddFace({slot, Normalized(facing)},
                     {corners[a], corners[b], corners[c]}, {{0, 1, 2}});
      }
    }
    if (!flat.empty()) mesh.AddFace({slot, face.normal}, corners, flat);
  }
}

}  // namespace lintel
