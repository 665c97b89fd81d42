#include "analysis/print/lumps.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "absl/container/flat_hash_map.h"

namespace lintel::print {

Box3 Lump::Bounds() const {
  Box3 bounds;
  for (const Vec3& point : points) bounds.Add(point);
  return bounds;
}

double Lump::Volume() const {
  const Vec3 centre = Bounds().centre();
  double volume = 0;
  for (const auto [a, b, c] : triangles) {
    volume +=
        Dot(points[a] - centre, Cross(points[b] - centre, points[c] - centre)) /
        6;
  }
  return volume;
}

double Lump::Area() const {
  double area = 0;
  for (const auto [a, b, c] : triangles) {
    area += Length(Cross(points[b] - points[a], points[c] - points[a])) / 2;
  }
  return area;
}

std::vector<ConvexFace> Lump::Faces() const {
  std::vector<ConvexFace> faces;
  faces.reserve(triangles.size());
  for (const auto [a, b, c] : triangles) {
    faces.push_back({{points[a], points[b], points[c]}});
  }
  return faces;
}

Lump LumpOf(const Topology& surface, const Topology::Shell& shell,
            const Matrix& placement) {
  Lump lump = {.closed = shell.closed};
  absl::flat_hash_map<uint32_t, uint32_t> places;
  for (const uint32_t index : shell.triangles) {
    Triangle triangle = surface.triangles[index];
    for (uint32_t& corner : triangle) {
      const auto [entry, added] = places.try_emplace(corner, places.size());
      if (added) lump.points.push_back(placement.Apply(surface.points[corner]));
      corner = entry->second;
    }
    if (DeterminantOf(placement) < 0) std::swap(triangle[1], triangle[2]);
    lump.triangles.push_back(triangle);
  }
  return lump;
}

Lump BoxLump(const Matrix& placement, const PlacedNode* owner) {
  // The three bits of a corner's index say on which side of each axis it is.
  constexpr std::array<uint32_t, 4> kFaces[] = {{0, 4, 6, 2}, {1, 3, 7, 5},
                                                {0, 1, 5, 4}, {2, 6, 7, 3},
                                                {0, 2, 3, 1}, {4, 5, 7, 6}};
  Lump lump = {.owner = owner};
  for (int i = 0; i < 8; ++i) {
    lump.points.push_back(
        placement.Apply({(i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5}));
  }
  for (auto [a, b, c, d] : kFaces) {
    if (DeterminantOf(placement) < 0) std::swap(b, d);
    lump.triangles.insert(lump.triangles.end(), {{a, b, c}, {a, c, d}});
  }
  return lump;
}

}  // namespace lintel::print
