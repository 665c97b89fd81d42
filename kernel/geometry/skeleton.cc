#include "kernel/geometry/skeleton.h"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Polygon_2.h>
#include <CGAL/create_offset_polygons_2.h>
#include <CGAL/create_straight_skeleton_2.h>

#include <algorithm>
#include <exception>
#include <type_traits>

namespace lintel {
namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Polygon = CGAL::Polygon_2<Kernel>;

// Calls `build` if CGAL can take the ring.
template <typename Build>
std::invoke_result_t<Build, Polygon> With(RingView ring, Build build) {
  Polygon polygon;
  for (const Vec2 point : ring) polygon.push_back({point.x, point.y});
  try {
    if (ring.size() >= 3 && polygon.is_simple() &&
        polygon.is_counterclockwise_oriented()) {
      return build(polygon);
    }
  } catch (const std::exception&) {
    return std::nullopt;
  }
  return std::nullopt;
}

// It starts at its least point, wherever CGAL began it.
Ring ToRing(const Polygon& polygon) {
  Ring ring;
  for (const Kernel::Point_2& point : polygon) {
    ring.push_back({point.x(), point.y()});
  }
  if (SignedArea(ring) < 0) std::ranges::reverse(ring);
  std::ranges::rotate(ring, std::ranges::min_element(ring, {}, [](Vec2 p) {
                        return std::pair(p.x, p.y);
                      }));
  return ring;
}

}  // namespace

std::optional<std::vector<std::vector<Vec3>>> HipFaces(RingView ring) {
  using Faces = std::vector<std::vector<Vec3>>;
  return With(ring, [](const Polygon& polygon) -> std::optional<Faces> {
    const auto skeleton =
        CGAL::create_interior_straight_skeleton_2(polygon, Kernel());
    if (!skeleton) return std::nullopt;
    Faces faces;
    for (auto face = skeleton->faces_begin(); face != skeleton->faces_end();
         ++face) {
      std::vector<Vec3>& corners = faces.emplace_back();
      auto edge = face->halfedge();
      do {
        const auto vertex = edge->vertex();
        corners.push_back(
            {vertex->point().x(), vertex->time(), vertex->point().y()});
        edge = edge->next();
      } while (edge != face->halfedge());
    }
    return faces;
  });
}

// CGAL offsets the space between the ring and a frame round it. The frame's own
// offset is the largest result, and the ring's is the next.
std::optional<Ring> Grow(RingView ring, double distance) {
  return With(ring, [&](const Polygon& polygon) -> std::optional<Ring> {
    std::vector<Ring> rings;
    for (const auto& each :
         CGAL::create_exterior_skeleton_and_offset_polygons_2(
             distance, polygon, Kernel(), Kernel())) {
      rings.push_back(ToRing(*each));
    }
    std::ranges::sort(rings, std::greater(),
                      [](const Ring& each) { return SignedArea(each); });
    return rings.size() < 2 ? std::nullopt : std::optional(rings[1]);
  });
}

std::optional<std::vector<Ring>> Shrink(RingView ring, double distance) {
  return With(ring, [&](const Polygon& polygon) {
    std::vector<Ring> rings;
    for (const auto& each :
         CGAL::create_interior_skeleton_and_offset_polygons_2(
             distance, polygon, Kernel(), Kernel())) {
      rings.push_back(ToRing(*each));
    }
    return std::optional(rings);
  });
}

}  // namespace lintel
