#include "systems/roof/joint.h"

#include <cmath>
#include <utility>

#include "systems/common/surface.h"
#include "systems/roof/slopes.h"

namespace lintel {
namespace {

// Marks the faces of an attic that are not the roof's own.
constexpr FaceLabel kNotOwnFace = 1U << 31;

// Returns the bounds of the roof's own segments, once `frame` has moved them.
Box3 OwnBoundsOf(const RoofJoint& roof, const Matrix& frame) {
  Box3 bounds;
  for (const PlacedSegment& segment : roof.segments) {
    if (segment.sibling != 0) continue;
    bounds.Add(segment.shape->bounds().Placed(frame * segment.matrix));
  }
  return bounds;
}

// Returns the facets that look up if `sense` is 1, or down if it is -1.
std::vector<Underside::Facet> FacetsFacing(const Polyhedron& solid,
                                           double sense, const Vec3& origin) {
  std::vector<Underside::Facet> facets;
  for (const Polyhedron::Face& face : solid.faces) {
    if (sense * face.normal.y < 1e-3) continue;
    const auto at = [&](uint32_t corner) {
      return origin + solid.points[face.corners[corner]];
    };
    for (const auto [a, b, c] : face.triangles) {
      facets.push_back({{at(a), at(b), at(c)}, face.normal});
    }
  }
  return facets;
}

// Adds the edges that the roof's own faces of `attic` have at the height `y`.
void AddEdgesAt(const Polyhedron& attic, double y, Vec2 origin,
                std::vector<AtticEdge>& edges) {
  for (const Polyhedron::Face& face : attic.faces) {
    if ((face.label & kNotOwnFace) != 0) continue;
    for (const Edge& edge : face.edges) {
      const Vec3& a = attic.points[face.corners[edge.from]];
      const Vec3& b = attic.points[face.corners[edge.to]];
      if (std::max(std::abs(a.y - y), std::abs(b.y - y)) > 1e-4) continue;
      AtticEdge found = {origin + InPlan(a), origin + InPlan(b)};
      if (Cross(found.to - found.from, InPlan(face.normal)) > 0) {
        std::swap(found.from, found.to);
      }
      edges.push_back(found);
    }
  }
}

}  // namespace

std::vector<Underside> UndersidesOf(const RoofJoint& roof) {
  const Box3 bounds = OwnBoundsOf(roof, {});
  const Vec3 origin = AtHeight(NearbyOrigin(bounds.plan()), 0);
  const Matrix to_local = {.origin = origin * -1};
  Csg csg(bounds.Placed(to_local).Grown(1));
  const std::vector<SegmentSolids> solids =
      SolidsToJoin(roof.segments, to_local, csg);
  std::vector<Underside> undersides;
  for (size_t i = 0; i < solids.size() && roof.segments[i].sibling == 0; ++i) {
    const SegmentSolids& own = solids[i];
    Solid deck =
        csg.Difference(csg.Union(own.envelope, own.plugs), own.under_deck);
    for (size_t k = 0; k < solids.size(); ++k) {
      if (k != i) deck = csg.Difference(std::move(deck), solids[k].interior);
    }
    const Solid body = csg.Intersection(own.envelope, own.under_deck);
    undersides.push_back({FacetsFacing(csg.Boundary(deck), -1, origin),
                          FacetsFacing(csg.Boundary(body), 1, origin),
                          roof.segments[i].Bounds(),
                          roof.segments[i].matrix.origin});
  }
  return undersides;
}

std::vector<AtticEdge> AtticEdgesAt(const RoofJoint& roof, double y) {
  constexpr double kHighestFoot = 0.5;
  if (roof.foot > y + kHighestFoot || roof.bounds.max.y <= y) return {};
  const Vec2 origin = NearbyOrigin(roof.bounds.plan());
  const Matrix to_local = {.origin = AtHeight(-origin, 0)};
  Csg csg(roof.bounds.Placed(to_local).Grown(2 * kHighestFoot));
  std::vector<SegmentSolids> solids =
      SolidsToJoin(roof.segments, to_local * roof.placement, csg);
  std::vector<Solid> interiors;
  for (size_t i = 0; i < solids.size(); ++i) {
    const PlacedSegment& segment = roof.segments[i];
    if (roof.placement.Apply(segment.matrix.origin).y > y + kHighestFoot) {
      continue;
    }
    interiors.push_back(std::move(solids[i].interior));
    if (segment.sibling != 0) interiors.back().AddToLabels(kNotOwnFace);
  }
  const Solid attic = csg.Union(std::move(interiors));
  const Solid below = csg.Within(Below(y, kNotOwnFace));
  std::vector<AtticEdge> edges;
  AddEdgesAt(csg.Boundary(csg.Intersection(below, attic)), y, origin, edges);
  return edges;
}

Solid UnderDecks(const RoofJoint& roof, const Matrix& frame, Csg& csg) {
  std::vector<Solid> under;
  std::vector<Solid> decks;
  for (const PlacedSegment& segment : roof.segments) {
    if (segment.sibling != 0) continue;
    SegmentSolids solids = segment.shape->Build(frame * segment.matrix, csg);
    decks.push_back(
        csg.Difference(std::move(solids.envelope), solids.under_deck));
    under.push_back(std::move(solids.under_deck));
  }
  Solid all = csg.Union(std::move(under));
  return csg.Difference(std::move(all), csg.Union(std::move(decks)));
}

}  // namespace lintel
