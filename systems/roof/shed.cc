#include "systems/roof/shed.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "kernel/geometry/convex.h"
#include "kernel/geometry/sketch.h"
#include "kernel/geometry/triangulate.h"
#include "systems/common/convert.h"
#include "systems/roof/bend.h"
#include "systems/roof/labels.h"

namespace lintel {
namespace {

// A flat piece of a shaped shed's slope.
struct ShedFacet {
  // The facet's plan, which is convex and counter-clockwise.
  Ring plan;
  // The space under the deck there.
  HalfSpace underside;
};

// Returns convex pieces that tile the shed's plan before it is bent.
std::vector<Ring> StraightPlanOf(const v1::RoofSegment& segment) {
  if (segment.pieces().empty()) {
    return {Rectangle({}, {segment.width(), segment.depth()})};
  }
  std::vector<Ring> convex;
  for (const v1::Polygon& piece : segment.pieces()) {
    std::ranges::move(ConvexPieces({ToRing(piece)}),
                      std::back_inserter(convex));
  }
  return convex;
}

// A bent shed is cut into strips across its width, each of which stays flat.
std::vector<ShedFacet> FacetsOfShed(const v1::RoofSegment& segment) {
  const Slopes slopes(segment);
  const PlanBend bend = PlanBend::Of(segment.bend());
  const auto under = [&](double x, double z) {
    return bend.Apply({x, slopes.UndersideAt(z - segment.depth() / 2), z});
  };
  const std::vector<Ring> pieces = StraightPlanOf(segment);
  Box all;
  for (const Ring& piece : pieces) {
    for (const Vec2 corner : piece) all.Add(corner);
  }
  if (all.empty()) return {};
  const std::vector<double> xs =
      SpreadOver({all.min.x, all.max.x}, bend.PiecesIn(all.size().x) + 1);
  std::vector<ShedFacet> facets;
  for (size_t i = 1; i < xs.size(); ++i) {
    const Vec3 corner = under(xs[i - 1], all.max.y);
    const Vec3 normal = Normalized(Cross(under(xs[i], all.max.y) - corner,
                                         under(xs[i - 1], all.min.y) - corner));
    for (const Ring& piece : pieces) {
      Ring plan = Cropped(piece, {{xs[i - 1], all.min.y}, {xs[i], all.max.y}});
      for (Vec2& point : plan) point = InPlan(under(point.x, point.y));
      plan = ConvexHull(std::move(plan));
      if (SignedArea(plan) < 1e-8 || std::abs(normal.y) < 1e-3) continue;
      facets.push_back(
          {std::move(plan),
           HalfSpace::Through(corner, normal * (1 / normal.y), kEdgeFace)});
    }
  }
  return facets;
}

Convex UprightSidesOf(const Ring& plan) {
  Convex sides;
  ForEachEdge(plan, [&](Vec2 from, Vec2 to) {
    if (Distance(from, to) < 1e-6) return;
    sides.push_back(HalfSpace::Through(
        AtHeight(from, 0), AtHeight(-Left(Normalized(to - from)), 0),
        kEdgeFace));
  });
  return sides;
}

Box3 BoundsOfFacets(const v1::RoofSegment& segment,
                    const std::vector<ShedFacet>& facets) {
  const Slopes slopes(segment);
  const double thickness = slopes.Lift(Slopes::Layer::kShingles);
  Box3 bounds;
  for (const auto& [plan, underside] : facets) {
    for (const Vec2 corner : plan) {
      const double y = underside.offset - Dot(InPlan(underside.normal), corner);
      bounds.Add(AtHeight(corner, std::min(y, 0.0)));
      bounds.Add(AtHeight(corner, y + thickness));
    }
  }
  return bounds.empty() ? bounds : bounds.Grown(segment.wall_thickness());
}

}  // namespace

bool IsShapedShed(const v1::RoofSegment& segment) {
  return segment.form() == v1::RoofSegment::FORM_SHED &&
         (!segment.pieces().empty() || PlanBend::Of(segment.bend()).curved());
}

Box3 BoundsOfShapedShed(const v1::RoofSegment& segment) {
  return BoundsOfFacets(segment, FacetsOfShed(segment));
}

SegmentSolids SolidsOfShapedShed(const v1::RoofSegment& segment,
                                 const Matrix& placement, Csg& csg) {
  const Slopes slopes(segment);
  const std::vector<ShedFacet> facets = FacetsOfShed(segment);
  const Convex floor =
      Above(BoundsOfFacets(segment, facets).min.y - 0.5, kEdgeFace);
  // Returns all that is under the surface `lift` above the deck's underside.
  const auto under = [&](double lift, FaceLabel label) {
    std::vector<Solid> prisms;
    prisms.reserve(facets.size());
    for (const auto& [plan, underside] : facets) {
      const Convex top = {{underside.normal, underside.offset + lift, label}};
      prisms.push_back(
          csg.Within(UprightSidesOf(plan) & floor & top, placement));
    }
    return csg.Union(std::move(prisms));
  };
  const bool curved = PlanBend::Of(segment.bend()).curved();
  const Solid whole = under(slopes.Lift(Slopes::Layer::kShingles),
                            curved ? kTopFace | kCurvedFace : kTopFace);
  const Solid open = under(0, kEdgeFace);
  const Solid sides = ShedSides(
      segment, slopes.Under(Slopes::Layer::kUnderside).front(), placement, csg);
  SegmentSolids solids = {
      .envelope = csg.Union(csg.Difference(whole, open), sides),
      .under_deck = csg.Union(open, sides)};
  for (const double top : InnerLayerTops(segment)) {
    solids.under_layers.push_back(
        under(slopes.WithDeck(top).Lift(Slopes::Layer::kDeck), kEdgeFace));
  }
  if (!segment.layers().empty()) solids.under_layers.push_back(whole);
  return solids;
}

Solid ShedSides(const v1::RoofSegment& segment, const Convex& limits,
                const Matrix& placement, Csg& csg) {
  const double half = segment.wall_thickness() / 2;
  const double edge = segment.width() / 2;
  const double inset =
      std::min({std::max(2 * half, 0.05), segment.overhang() / 2, 0.12});
  const Convex sheet = Sides({0.005, segment.depth() / 2 + half}, kWallFace) &
                       Above(Slopes(segment).UndersideAt(half), kWallFace) &
                       limits;
  Solid sides;
  for (const double sign : {-1, 1}) {
    const v1::ShedSide& side =
        sign < 0 ? segment.left_side() : segment.right_side();
    if (side.open()) continue;
    const double x = side.has_x() ? std::clamp(side.x(), -edge, edge)
                                  : sign * (edge - inset);
    const Frame frame =
        PlanBend::Of(segment.bend()).At(x) * Frame::At({x, 0, 0});
    sides = csg.Union(std::move(sides),
                      csg.Within(sheet, placement * Squared({frame.position,
                                                             frame.rotation})));
  }
  return sides;
}

}  // namespace lintel
