#include "kernel/geometry/bands.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernel/geometry/mesh_builder.h"

namespace lintel {
namespace {

struct Vertex {
  Vec3 position;
  Vec3 normal;
  Vec2 uv;
};

// Holds the triangles of one section, and cuts bands off them from the bottom
// up.
class Splitter {
 public:
  Splitter(const Mesh& mesh, const Mesh::Section& section) {
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
      const auto [x, y, z] = mesh.positions[i];
      const auto [a, b, c] = mesh.normals[i];
      vertices_.push_back(
          {{x, y, z}, {a, b, c}, {mesh.uvs[i][0], mesh.uvs[i][1]}});
    }
    for (uint32_t i = 0; i < section.index_count; i += 3) {
      const uint32_t* const corners = &mesh.indices[section.first_index + i];
      triangles_.push_back({corners[0], corners[1], corners[2]});
    }
  }

  void MoveBelow(double height, std::string_view slot, MeshBuilder& mesh) {
    height_ = height;
    crossings_.clear();
    std::vector<Triangle> below;
    for (const Triangle& triangle : std::exchange(triangles_, {})) {
      const bool rises = std::ranges::any_of(
          triangle, [&](uint32_t v) { return SideOf(v) > 0; });
      Clip(triangle, -1, below);
      if (rises) Clip(triangle, 1, triangles_);
    }
    Add(std::move(below), slot, mesh);
  }

 private:
  // Returns 1 for a vertex above the cut and -1 for one below. A vertex within
  // 0.2 mm counts as on it, which leaves no slivers.
  int SideOf(uint32_t vertex) const {
    constexpr double kNear = 2e-4;
    const double above = vertices_[vertex].position.y - height_;
    return above > kNear ? 1 : above < -kNear ? -1 : 0;
  }

  // Returns the vertex where an edge crosses the cut. It is always computed
  // from the lower end, so that faces which share the edge agree.
  uint32_t CrossingOf(uint32_t low, uint32_t high) {
    if (SideOf(low) > 0) std::swap(low, high);
    const auto [entry, added] =
        crossings_.try_emplace({low, high}, vertices_.size());
    if (!added) return entry->second;
    const Vertex a = vertices_[low];
    const Vertex b = vertices_[high];
    const double t = (height_ - a.position.y) / (b.position.y - a.position.y);
    vertices_.push_back(
        {AtHeight(InPlan(Lerp(a.position, b.position, t)), height_),
         Normalized(Lerp(a.normal, b.normal, t)), Lerp(a.uv, b.uv, t)});
    return entry->second;
  }

  void Clip(const Triangle& triangle, int side, std::vector<Triangle>& kept) {
    absl::InlinedVector<uint32_t, 4> corners;
    for (int i = 0; i < 3; ++i) {
      const uint32_t from = triangle[i];
      const uint32_t to = triangle[(i + 1) % 3];
      if (SideOf(from) != -side) corners.push_back(from);
      if (SideOf(from) * SideOf(to) < 0) {
        corners.push_back(CrossingOf(from, to));
      }
    }
    for (size_t i = 2; i < corners.size(); ++i) {
      kept.push_back({corners[0], corners[i - 1], corners[i]});
    }
  }

  // Adds `triangles` to `mesh`, with only the vertices that they use.
  void Add(std::vector<Triangle> triangles, std::string_view slot,
           MeshBuilder& mesh) const {
    absl::flat_hash_map<uint32_t, uint32_t> places;
    std::vector<Vec3> points;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    for (Triangle& triangle : triangles) {
      for (uint32_t& corner : triangle) {
        const auto [entry, added] = places.try_emplace(corner, points.size());
        if (added) {
          points.push_back(vertices_[corner].position);
          normals.push_back(vertices_[corner].normal);
          uvs.push_back(vertices_[corner].uv);
        }
        corner = entry->second;
      }
    }
    mesh.AddShadedFace({slot, {0, 1, 0}}, points, triangles, normals, uvs);
  }

  std::vector<Vertex> vertices_;
  std::vector<Triangle> triangles_;
  double height_ = 0;
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, uint32_t> crossings_;
};

}  // namespace

Mesh SplitIntoBands(
    const Mesh& mesh, absl::Span<const double> heights,
    absl::FunctionRef<std::string_view(std::string_view, size_t)> slot_of) {
  MeshBuilder banded;
  for (const Mesh::Section& section : mesh.sections) {
    Splitter splitter(mesh, section);
    for (size_t band = 0; band <= heights.size(); ++band) {
      splitter.MoveBelow(band < heights.size() ? heights[band] : Box::kFar,
                         slot_of(section.slot, band), banded);
    }
  }
  return std::move(banded).Build();
}

}  // namespace lintel
