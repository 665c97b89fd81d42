#include "systems/roof/segment.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "systems/common/convert.h"
#include "systems/roof/slopes.h"

namespace lintel {
namespace {

using Layer = Slopes::Layer;
using v1::RoofSegment;

// Of the footprint, grown by `margin`.
Vec2 HalfSize(const RoofSegment& segment, double margin) {
  return {std::max(segment.width() / 2 + margin, 0.0),
          std::max(segment.depth() / 2 + margin, 0.0)};
}

Solid UnionWithin(const std::vector<Convex>& pieces, const Convex& bounds) {
  Solid solid;
  for (const Convex& piece : pieces) solid.Unite(Solid(piece & bounds));
  return solid;
}

// Shrinks two opposite trims together until they leave something of `span`.
Vec2 FitTrims(double first, double second, double span) {
  const double room = std::max(span - 0.1, 0.0);
  return Vec2{first, second} *
         (first + second > room ? room / (first + second) : 1);
}

Convex TrimsOf(const RoofSegment& segment) {
  const v1::RoofTrim& trim = segment.trim();
  const Vec2 x = FitTrims(trim.left(), trim.right(), segment.width());
  const Vec2 z = FitTrims(trim.back(), trim.front(), segment.depth());
  const Vec2 half = HalfSize(segment, 0);
  const Box kept = {Vec2{x.x, z.x} - half, half - Vec2{x.y, z.y}};
  Convex cuts;
  const auto cut = [&](bool wanted, Vec2 point, Vec2 outward) {
    if (wanted) {
      cuts.push_back(HalfSpace::Through(AtHeight(point, 0),
                                        AtHeight(outward, 0), kRoofWallSlot));
    }
  };
  cut(x.x > 0, kept.min, {-1, 0});
  cut(x.y > 0, kept.max, {1, 0});
  cut(z.x > 0, kept.min, {0, -1});
  cut(z.y > 0, kept.max, {0, 1});
  for (const auto& [corner, sign] :
       {std::pair(&trim.front_left(), Vec2{-1, 1}),
        std::pair(&trim.front_right(), Vec2{1, 1}),
        std::pair(&trim.back_left(), Vec2{-1, -1}),
        std::pair(&trim.back_right(), Vec2{1, -1})}) {
    const Vec2 at = {
        (sign.x > 0 ? kept.max.x : kept.min.x) - sign.x * corner->x(),
        sign.y > 0 ? kept.max.y : kept.min.y};
    cut(corner->x() > 0 && corner->z() > 0, at,
        Normalized(Vec2{sign.x * corner->z(), sign.y * corner->x()}));
  }
  return cuts;
}

Solid Cutter(const RoofSegment& segment, const RoofCutout& cutout) {
  const double reach = segment.wall_thickness() + 0.02;
  const double sense = SignedArea(cutout.profile) > 0 ? 1 : -1;
  Convex prism = {{{0, 0, 1}, reach, kRoofWallSlot},
                  {{0, 0, -1}, reach, kRoofWallSlot}};
  if (std::abs(SignedArea(cutout.profile)) < 1e-6) return {};
  ForEachEdge(cutout.profile, [&](Vec2 a, Vec2 b) {
    if (Distance(a, b) < 1e-4) return;
    const Vec2 outward = -Left(Normalized(b - a)) * sense;
    prism.push_back(HalfSpace::Through({a.x, a.y, 0}, {outward.x, outward.y, 0},
                                       kRoofWallSlot));
  });
  const Frame face = MountInRoof(segment, cutout.face, 0).frame;
  return std::move(Solid(prism).Place(Squared({face.position, face.rotation})));
}

// A shed has none, but a thin triangle under each side.
Solid Walls(const RoofSegment& segment, const Slopes& slopes) {
  const double half = segment.wall_thickness() / 2;
  const Interval heights = slopes.Heights();
  if (segment.form() != RoofSegment::FORM_SHED) {
    Solid ring(Sides(HalfSize(segment, half), kRoofEdgeSlot) &
               Above(0, kRoofEdgeSlot) & Below(heights.to, kRoofEdgeSlot));
    return std::move(ring.Subtract(Solid(
        Sides(HalfSize(segment, -half), kRoofWallSlot) &
        Above(-1, kRoofWallSlot) & Below(heights.to + 1, kRoofWallSlot))));
  }
  const double inset =
      std::min({std::max(2 * half, 0.05), segment.overhang() / 2, 0.12});
  Solid triangles;
  for (const double side : {-1, 1}) {
    Solid sheet(Sides({0.005, segment.depth() / 2 + half}, kRoofWallSlot) &
                Above(slopes.UndersideAt(half), kRoofWallSlot) &
                Below(heights.to, kRoofWallSlot));
    triangles.Unite(std::move(
        sheet.Place({.origin = {side * (segment.width() / 2 - inset), 0, 0}})));
  }
  return triangles;
}

}  // namespace

Box RoofPiece::Extent() const {
  const double margin = Slopes(shape).reach() + shape.shingle_thickness();
  // A sharp corner reaches farther than its edges.
  if (shape.has_outline()) {
    return BoundsOf(ToRing(shape.outline())).Grown(kLongestMitre * margin);
  }
  return {-HalfSize(shape, margin), HalfSize(shape, margin)};
}

double RoofPiece::Area() const {
  return shape.has_outline() ? std::abs(SignedArea(ToRing(shape.outline())))
                             : shape.width() * shape.depth();
}

// All that is under the shingles, less the part under the deck that is not
// wall.
Solid RoofPiece::Body() const {
  if (shape.has_outline()) return PolygonBody(shape);
  const Slopes slopes(shape);
  const double floor = slopes.Heights().from;
  const Convex trims = TrimsOf(shape);
  const Convex bounds = trims & Above(floor, kRoofEdgeSlot);
  Solid body = UnionWithin(slopes.Under(Layer::kDeck),
                           bounds & slopes.Edges(Layer::kDeck));
  body.Unite(UnionWithin(slopes.Under(Layer::kShingles),
                         bounds & slopes.Edges(Layer::kShingles)));

  Solid walls = Walls(shape, slopes);
  for (const RoofCutout& cutout : cutouts) {
    walls.Subtract(Cutter(shape, cutout));
  }
  Solid hollow =
      UnionWithin(slopes.Under(Layer::kUnderside),
                  Sides(HalfSize(shape, slopes.reach() + 1), kRoofEdgeSlot) &
                      Above(floor - 1, kRoofEdgeSlot));
  body.Subtract(std::move(hollow.Subtract(std::move(walls))));
  for (const Convex& board : slopes.Boards()) body.Unite(Solid(board & trims));
  return body;
}

Solid RoofPiece::Interior() const {
  if (shape.has_outline()) return PolygonInterior(shape);
  if (shape.form() == RoofSegment::FORM_SHED) return {};
  return UnionWithin(
      Slopes(shape).Under(Layer::kUnderside),
      TrimsOf(shape) & Above(-kInteriorDepth, kRoofWallSlot) &
          Sides(HalfSize(shape, -shape.wall_thickness() / 2), kRoofWallSlot));
}

}  // namespace lintel
