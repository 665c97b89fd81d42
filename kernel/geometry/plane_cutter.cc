#include "kernel/geometry/plane_cutter.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/algorithm/container.h"
#include "kernel/geometry/triangles.h"

namespace lintel {

PlaneCutter::PlaneCutter(const Mesh& mesh) : mesh_(mesh) {
  absl::flat_hash_map<std::array<float, 3>, uint32_t> welded;
  welded.reserve(mesh.positions.size() / 2);
  vertices_.reserve(2 * mesh.positions.size());
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    const auto [entry, added] =
        welded.try_emplace(mesh.positions[i], points_.size());
    if (added) points_.push_back(ToVec3(mesh.positions[i]));
    vertices_.push_back({entry->second,
                         ToVec3(mesh.normals[i]),
                         {mesh.uvs[i][0], mesh.uvs[i][1]}});
  }
  double highest = -Box::kFar;
  for (uint32_t section = 0; section < mesh.sections.size(); ++section) {
    const auto& [slot, first, count] = mesh.sections[section];
    for (uint32_t i = first; i < first + count; ++i) {
      const Vertex& vertex = vertices_[mesh.indices[i]];
      if (vertex.normal.y < 0.1 || points_[vertex.point].y <= highest) continue;
      highest = points_[vertex.point].y;
      top_section_ = section;
    }
  }
}

PlaneCutter::Piece PlaneCutter::Whole() const {
  Piece piece;
  piece.reserve(mesh_.indices.size() / 3);
  for (uint32_t section = 0; section < mesh_.sections.size(); ++section) {
    ForEachTriangle(mesh_, mesh_.sections[section], {},
                    [&](uint32_t a, uint32_t b, uint32_t c) {
                      piece.push_back({{a, b, c}, section});
                    });
  }
  return piece;
}

Box3 PlaneCutter::BoundsOf(const Piece& piece) const {
  Box3 bounds;
  for (const Face& face : piece) {
    for (const uint32_t vertex : face.vertices) {
      bounds.Add(points_[vertices_[vertex].point]);
    }
  }
  return bounds;
}

void PlaneCutter::Count(uint32_t from, uint32_t to, Balance& balance) {
  if (from != to) balance[std::minmax(from, to)] += from < to ? 1 : -1;
}

void PlaneCutter::SetPlane(const Vec3& point, const Vec3& normal) {
  normal_ = normal;
  offset_ = Dot(normal, point);
  point_crossings_.clear();
  vertex_crossings_.clear();
}

double PlaneCutter::Beyond(uint32_t vertex) const {
  const double distance =
      Dot(normal_, points_[vertices_[vertex].point]) - offset_;
  return std::abs(distance) <= kOnPlane ? 0 : distance;
}

// Two planes that meet at a seam cross its edges at the same points, but for
// rounding. Those must be one point, if the seam is to close again.
uint32_t PlaneCutter::PointNear(const Vec3& position) {
  constexpr double kSame = 2e-5;
  const double key = Dot(position, {0.48, 0.6, 0.64});
  for (auto at = new_points_.lower_bound(key - kSame);
       at != new_points_.end() && at->first <= key + kSame; ++at) {
    if (Length(points_[at->second] - position) <= kSame) return at->second;
  }
  new_points_.emplace(key, points_.size());
  points_.push_back(position);
  return points_.size() - 1;
}

uint32_t PlaneCutter::CrossingOf(uint32_t a, uint32_t b) {
  if (Beyond(a) > 0) std::swap(a, b);
  const auto [crossing, added] =
      vertex_crossings_.try_emplace({a, b}, vertices_.size());
  if (!added) return crossing->second;
  const Vertex from = vertices_[a];
  const Vertex to = vertices_[b];
  const double t = Beyond(a) / (Beyond(a) - Beyond(b));
  const auto [point, first] =
      point_crossings_.try_emplace({from.point, to.point});
  if (first) {
    point->second = PointNear(Lerp(points_[from.point], points_[to.point], t));
  }
  vertices_.push_back({point->second,
                       Normalized(Lerp(from.normal, to.normal, t)),
                       Lerp(from.uv, to.uv, t)});
  return crossing->second;
}

// A face that lies in the plane is dropped, and comes back as part of the cap.
// So every edge that has lost its twin is in the plane.
PlaneCutter::Piece PlaneCutter::Keep(const Piece& piece, double side,
                                     uint32_t seam) {
  Piece kept;
  kept.reserve(piece.size());
  Balance rim;
  const auto is_kept = [&](uint32_t v) { return side * Beyond(v) < 0; };
  for (const Face& face : piece) {
    if (absl::c_none_of(face.vertices, is_kept)) continue;
    Face& part = kept.emplace_back(Face{{}, face.section, face.seam});
    for (uint32_t from = face.vertices.back();
         const uint32_t to : face.vertices) {
      if (Beyond(from) * Beyond(to) < 0) {
        part.vertices.push_back(CrossingOf(from, to));
      }
      if (side * Beyond(to) <= 0) part.vertices.push_back(to);
      from = to;
    }
    for (uint32_t from = part.vertices.back();
         const uint32_t to : part.vertices) {
      if (Beyond(from) == 0 && Beyond(to) == 0) {
        Count(vertices_[to].point, vertices_[from].point, rim);
      }
      from = to;
    }
  }
  AddCap(rim, side, seam, kept);
  return kept;
}

uint32_t PlaneCutter::AddFlatVertex(uint32_t point, const Vec3& normal) {
  const Vec3 right = TextureRight(normal);
  const Vec3& at = points_[point];
  vertices_.push_back(
      {point, normal, {Dot(at, right), Dot(at, Cross(right, normal))}});
  return vertices_.size() - 1;
}

// The two caps of a split are tiled alike, so that later cuts meet them at the
// same points.
void PlaneCutter::AddCap(const Balance& rim, double side, uint32_t seam,
                         Piece& piece) {
  // A cap that looks up is tiled in plan, where the points of an upright face
  // are in line even if they are not quite on the plane.
  const Vec3 view = normal_.y > 0 ? Vec3{0, 1, 0} : normal_;
  const Vec3 right = TextureRight(view);
  const Vec3 up = Cross(view, right);
  const uint32_t first = vertices_.size();
  Ring flat;
  absl::flat_hash_map<uint32_t, uint32_t> places;
  const auto place_of = [&](uint32_t point) {
    const auto [entry, added] = places.try_emplace(point, flat.size());
    if (added) {
      flat.push_back({Dot(points_[point], right), Dot(points_[point], up)});
      AddFlatVertex(point, normal_ * side);
    }
    return entry->second;
  };
  std::vector<Edge> edges;
  for (const auto& [ends, count] : rim) {
    if (count == 0) continue;
    Edge edge = {place_of(ends.first), place_of(ends.second)};
    if (count * side < 0) std::swap(edge.from, edge.to);
    edges.insert(edges.end(), std::abs(count), edge);
  }
  std::vector<Triangle> triangles;
  Triangulate(flat, edges, triangles);
  for (auto [a, b, c] : triangles) {
    if (side < 0) std::swap(b, c);
    piece.push_back({{first + a, first + b, first + c}, top_section_, seam});
  }
}

bool PlaneCutter::Cut(const Vec3& point, const Vec3& normal, Piece& piece) {
  SetPlane(point, normal);
  const bool reaches = absl::c_any_of(piece, [&](const Face& face) {
    return absl::c_any_of(face.vertices,
                          [&](uint32_t v) { return Beyond(v) > 0; });
  });
  if (reaches) piece = Keep(piece, 1, 0);
  return reaches;
}

PlaneCutter::Piece PlaneCutter::Split(const Vec3& point, const Vec3& normal,
                                      Piece& piece) {
  SetPlane(point, normal);
  Piece beyond = Keep(piece, -1, ++seams_);
  piece = Keep(piece, 1, seams_);
  return beyond;
}

Mesh PlaneCutter::Join(Piece pieces) const {
  std::vector<Balance> seams(seams_ + 1);
  for (const Face& face : pieces) {
    if (face.seam == 0) continue;
    for (uint32_t from = face.vertices.back();
         const uint32_t to : face.vertices) {
      Count(vertices_[from].point, vertices_[to].point, seams[face.seam]);
      from = to;
    }
  }
  for (Balance& seam : seams) {
    std::erase_if(seam, [](const auto& edge) { return edge.second == 0; });
  }
  std::erase_if(pieces, [&](const Face& face) {
    return face.seam != 0 && seams[face.seam].empty();
  });
  MeshBuilder mesh;
  for (uint32_t section = 0; section < mesh_.sections.size(); ++section) {
    AddSection(pieces, section, mesh);
  }
  return std::move(mesh).Build();
}

void PlaneCutter::AddSection(const Piece& piece, uint32_t section,
                             MeshBuilder& mesh) const {
  const std::string_view slot = mesh_.sections[section].slot;
  constexpr uint32_t kUnused = UINT32_MAX;
  std::vector<uint32_t> places(vertices_.size(), kUnused);
  std::vector<Vec3> points;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  const auto at = [&](uint32_t v) { return points_[vertices_[v].point]; };
  const auto place_of = [&](uint32_t v) {
    if (places[v] != kUnused) return places[v];
    points.push_back(at(v));
    normals.push_back(vertices_[v].normal);
    uvs.push_back(vertices_[v].uv);
    return places[v] = points.size() - 1;
  };
  std::vector<Triangle> triangles;
  for (const auto& [fan, own_section, seam] : piece) {
    for (size_t i = 2; own_section == section && i < fan.size(); ++i) {
      const auto [a, b, c] = Triangle{fan[0], fan[i - 1], fan[i]};
      const Vec3 facing = Cross(at(b) - at(a), at(c) - at(a));
      // A sliver can tilt out of its face. It then has its own normal.
      if (Dot(facing, vertices_[a].normal) >= 0.6 * Length(facing)) {
        triangles.push_back({place_of(a), place_of(b), place_of(c)});
      } else {
        mesh.AddFace({slot, Normalized(facing)}, {at(a), at(b), at(c)},
                     {{0, 1, 2}});
      }
    }
  }
  if (triangles.empty()) return;
  mesh.AddShadedFace({slot, {0, 1, 0}}, points, triangles, normals, uvs);
}

}  // namespace lintel
