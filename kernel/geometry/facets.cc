#include "kernel/geometry/facets.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "kernel/geometry/region.h"

namespace lintel {
namespace {

Vec3 Facing(const Vec3& a, const Vec3& b, const Vec3& c) {
  return Cross(b - a, c - a);
}

double Reach(const Vec3& p) {
  return std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)});
}

// For each point, the one that stands for all those near it.
std::vector<uint32_t> Weld(const std::vector<Vec3>& points, double gap) {
  std::vector<uint32_t> sorted(points.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::vector<uint32_t> leader = sorted;
  absl::c_stable_sort(sorted, [&](uint32_t a, uint32_t b) {
    return std::tie(points[a].x, points[a].y, points[a].z) <
           std::tie(points[b].x, points[b].y, points[b].z);
  });
  for (size_t i = 0; i < sorted.size(); ++i) {
    const uint32_t point = sorted[i];
    for (size_t j = i + 1; leader[point] == point && j < sorted.size(); ++j) {
      const Vec3 offset = points[sorted[j]] - points[point];
      if (offset.x >= gap) break;
      if (Reach(offset) < gap && leader[sorted[j]] == sorted[j]) {
        leader[sorted[j]] = point;
      }
    }
  }
  return leader;
}

struct Plane {
  Vec3 origin;
  Vec3 normal;
  std::string_view slot;
};

// Triangles, counted by their corners so that a
// back-to-back pair cancels.
using Tally = std::map<Triangle, int>;

void Count(Triangle triangle, Tally& tally) {
  std::ranges::rotate(triangle, std::ranges::min_element(triangle));
  const bool reversed = triangle[1] > triangle[2];
  if (reversed) std::swap(triangle[1], triangle[2]);
  if (triangle[0] != triangle[1] && triangle[1] != triangle[2]) {
    tally[triangle] += reversed ? -1 : 1;
  }
}

// The plane that the triangle lies nearest to, or the first that it lies in.
size_t PlaneOf(const std::array<Vec3, 3>& corners,
               const std::vector<Plane>& planes, double tolerance) {
  size_t best = 0;
  double least = Box::kFar;
  for (size_t i = 0; i < planes.size() && least > tolerance; ++i) {
    double off = 0;
    for (const Vec3& corner : corners) {
      off = std::max(
          off, std::abs(Dot(corner - planes[i].origin, planes[i].normal)));
    }
    if (off < least) std::tie(best, least) = std::pair(i, off);
  }
  return best;
}

void AddSide(const Surface& surface, const std::vector<Vec3>& points,
             std::vector<Triangle> triangles, MeshBuilder& mesh) {
  std::map<uint32_t, uint32_t> index;
  std::vector<Vec3> used;
  for (Triangle& triangle : triangles) {
    for (uint32_t& corner : triangle) {
      const auto [entry, added] = index.try_emplace(corner, used.size());
      if (added) used.push_back(points[corner]);
      corner = entry->second;
    }
  }
  mesh.AddFace(surface, used, triangles);
}

}  // namespace

void AddFacets(const std::vector<Vec3>& points,
               const std::vector<Triangle>& triangles,
               const std::vector<PaintedPlane>& painted, MeshBuilder& mesh) {
  std::vector<Plane> planes;
  planes.reserve(painted.size());
  for (const auto& [p, slot] : painted) {
    planes.push_back({p[0], Normalized(Facing(p[0], p[1], p[2])), slot});
  }
  double reach = 0;
  for (const Vec3& point : points) reach = std::max(reach, Reach(point));
  const double gap = FeatureSizeAt(reach);
  const std::vector<uint32_t> leader = Weld(points, gap);

  Tally all;
  for (const auto [a, b, c] : triangles) {
    Count({leader[a], leader[b], leader[c]}, all);
  }
  std::map<std::pair<size_t, bool>, std::vector<Triangle>> sides;
  for (const auto& [key, count] : all) {
    const Triangle t = count > 0 ? key : Triangle{key[0], key[2], key[1]};
    const std::array corners = {points[t[0]], points[t[1]], points[t[2]]};
    const Vec3 normal = Normalized(Facing(corners[0], corners[1], corners[2]));
    size_t plane = PlaneOf(corners, planes, gap);
    // A sliver can lie within the tolerance of a plane that it stands across.
    if (std::abs(Dot(normal, planes[plane].normal)) < 0.9) {
      planes.push_back({corners[0], normal, planes[plane].slot});
      plane = planes.size() - 1;
    }
    const bool front = Dot(normal, planes[plane].normal) > 0;
    for (int i = 0; i < std::abs(count); ++i) {
      sides[{plane, front}].push_back(t);
    }
  }
  for (auto& [side, own] : sides) {
    const Plane& plane = planes[side.first];
    AddSide({plane.slot, plane.normal * (side.second ? 1 : -1)}, points,
            std::move(own), mesh);
  }
}

}  // namespace lintel
