// A plain hip is carved from a prism over its eaves. Each edge takes away what
// is above its slope, within the strip that is square to it. Each inward corner
// takes away what is above both of its slopes, in the fan between their strips.
//
// Those cuts leave no step higher than their overlap, a tenth of a millimetre,
// and reach every point, since each point is nearest to some edge or inward
// corner. For ordinary outlines the result is the straight skeleton's roof.
// Unlike the skeleton it needs no events in order, so no coincidence can upset
// it.
//
// Strips need equal pitches. Any other roof is the union of those of its wings.

#include "systems/roof/hip.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "kernel/geometry/offset.h"
#include "kernel/geometry/outlines.h"
#include "kernel/geometry/region.h"
#include "systems/roof/labels.h"
#include "systems/roof/slopes.h"
#include "systems/roof/wing_slopes.h"

namespace lintel {
namespace {

template <typename Visit>
void ForEachRing(const Shape& shape, Visit visit) {
  visit(shape.outline);
  for (const Ring& hole : shape.holes) visit(hole);
}

// Returns a bound on how far any point of `piece` is from its boundary.
double DepthOf(const Shape& piece) {
  const Vec2 size = BoundsOf(piece.outline).size();
  return std::min({size.x / 2, size.y / 2,
                   std::sqrt(std::abs(AreaOfPiece(piece)) / std::numbers::pi)});
}

// Returns how far a ray goes, beyond `least`, before it leaves `piece`.
double DistanceOut(const Shape& piece, Vec2 from, Vec2 direction,
                   double least) {
  double nearest = Box::kFar;
  ForEachRing(piece, [&](const Ring& ring) {
    ForEachEdge(ring, [&](Vec2 a, Vec2 b) {
      const double right = Cross(direction, a - from);
      const double left = Cross(direction, b - from);
      if (right > 0 || left < 0 || right == left) return;
      const double distance =
          Dot(direction, Lerp(a, b, right / (right - left)) - from);
      if (distance > least) nearest = std::min(nearest, distance);
    });
  });
  return nearest;
}

// Returns the half-space whose upright face passes through `point`, and has the
// normal `outward`.
HalfSpace Behind(Vec2 point, Vec2 outward) {
  return HalfSpace::Through(AtHeight(point, 0), AtHeight(outward, 0),
                            kWallFace);
}

// A convex part of the plan, over which all that is above some slopes is cut
// away.
struct Cut {
  struct Slope {
    Vec2 foot;
    Vec2 uphill;
  };

  Convex sides;
  std::vector<Slope> slopes;
};

class CutFinder {
 public:
  explicit CutFinder(const Shape& piece)
      : piece_(piece),
        overlap_(10 * FeatureSizeIn(BoundsOf(piece.outline))),
        depth_(DepthOf(piece)) {}

  void AddCutsOf(const Ring& ring, std::vector<Cut>& cuts) const {
    const size_t count = ring.size();
    const auto direction = [&](size_t i) {
      return Normalized(ring[(i + 1) % count] - ring[i % count]);
    };
    for (size_t i = 0; i < count; ++i) {
      const Vec2 before = direction(i + count - 1);
      const Vec2 along = direction(i);
      const bool starts_inward = Cross(before, along) < 0;
      const bool ends_inward = Cross(along, direction(i + 1)) < 0;
      if (starts_inward) cuts.push_back(Fan(ring[i], before, along));
      // A strip shares a side with a fan, and otherwise overlaps its neighbour.
      cuts.push_back(Strip(
          ring[i] - along * (starts_inward ? 0 : overlap_),
          ring[(i + 1) % count] + along * (ends_inward ? 0 : overlap_), along));
    }
  }

 private:
  // A slope is lowest only where no other edge is nearer. The boundary across
  // from its middle thus bounds the strip, and keeps it from meeting most
  // others: the bound is the radius of the circle that touches the edge at one
  // end and passes through that point of the boundary.
  Cut Strip(Vec2 from, Vec2 to, Vec2 along) const {
    const Vec2 uphill = Left(along);
    const double half = Distance(from, to) / 2;
    const double across =
        DistanceOut(piece_, Lerp(from, to, 0.5), uphill, overlap_);
    const double depth = std::min(depth_, (across + half * half / across) / 2);
    return {{Behind(from, -along), Behind(to, along),
             Behind(from - uphill * overlap_, -uphill),
             Behind(from + uphill * WithMargin(depth), uphill)},
            {{from, uphill}}};
  }

  // A fan ends where its valley leaves the plan, so it cuts no wing beyond.
  Cut Fan(Vec2 corner, Vec2 before, Vec2 after) const {
    Cut cut = {{Behind(corner, -before), Behind(corner, after)}};
    for (const Vec2 uphill : {Left(before), Left(after)}) {
      cut.sides.push_back(Behind(corner + uphill * WithMargin(depth_), uphill));
      cut.slopes.push_back({corner, uphill});
    }
    const Vec2 valley = Normalized(Left(before + after) + before - after);
    cut.sides.push_back(Behind(corner - valley * overlap_, -valley));
    const double length = DistanceOut(piece_, corner, valley, overlap_);
    if (length < Box::kFar) {
      cut.sides.push_back(Behind(corner + valley * length, valley));
    }
    return cut;
  }

  double WithMargin(double depth) const { return depth + 10 * overlap_; }

  const Shape& piece_;
  // Cuts reach this far past the boundary, so that rounding leaves no gap.
  const double overlap_;
  const double depth_;
};

std::vector<Cut> CutsOf(absl::Span<const Shape> eaves) {
  std::vector<Cut> cuts;
  for (const Shape& piece : eaves) {
    const CutFinder finder(piece);
    ForEachRing(piece, [&](const Ring& ring) { finder.AddCutsOf(ring, cuts); });
  }
  return cuts;
}

// What the slopes of one layer, such as the shingles, have in common.
struct Pitch {
  HalfSpace Over(const Cut::Slope& slope) const {
    return HalfSpace::Through(AtHeight(slope.foot, eave_height),
                              AtHeight(slope.uphill * tangent, -1), label);
  }

  double eave_height;
  double tangent;
  FaceLabel label;
};

Solid AboveAny(absl::Span<const Cut> cuts, const Pitch& pitch, double top,
               const Matrix& frame, Csg& csg) {
  std::vector<Solid> solids;
  for (const Cut& cut : cuts) {
    // With the slopes first, what they spare of a face stays in one piece.
    Convex convex;
    for (const Cut::Slope& slope : cut.slopes) {
      convex.push_back(pitch.Over(slope));
    }
    solids.push_back(csg.Within(
        std::move(convex) & cut.sides & Below(top, kWallFace), frame));
  }
  return csg.Union(std::move(solids));
}

// Returns the space under all the slopes of a convex plan, which needs no
// strips. Strips would all cross in the middle of a round plan, which is slow.
Convex UnderAll(absl::Span<const Cut> cuts, const Pitch& pitch) {
  Convex convex;
  for (const Cut& cut : cuts) convex.push_back(-pitch.Over(cut.slopes.front()));
  return convex;
}

bool IsOneConvexPiece(absl::Span<const Shape> plan) {
  return plan.size() == 1 && plan[0].holes.empty() && IsConvex(plan[0].outline);
}

// Returns the height of a plain hip's eaves, at `thickness` from the underside.
double EaveHeight(const v1::RoofSegment& segment, const EdgeProfile& usual,
                  double thickness) {
  return segment.wall_height() - usual.reach() * std::tan(usual.pitch) +
         thickness / std::cos(usual.pitch);
}

// Returns the walls that reach below the foot, each mitred with its neighbours.
Solid DroppedWalls(absl::Span<const OutlineEdge> edges, const Matrix& frame,
                   Csg& csg) {
  std::vector<Solid> walls;
  for (const OutlineEdge& edge : edges) {
    if (edge.profile.drop == 0) continue;
    const Vec2 along = edge.direction();
    const Vec2 half = Left(along) * edge.profile.half_thickness;
    Convex wall = {Behind(edge.from + half, Left(along)),
                   Behind(edge.from - half, -Left(along)),
                   Behind(edge.from, -along - edges[edge.previous].direction()),
                   Behind(edge.to, along + edges[edge.next].direction())};
    wall[1].label = kEdgeFace;
    walls.push_back(csg.Within(std::move(wall) & Below(0, kEdgeFace) &
                                   Above(-edge.profile.drop, kEdgeFace),
                               frame));
  }
  return csg.Union(std::move(walls));
}

class HipBuilder {
 public:
  HipBuilder(const v1::RoofSegment& segment, const HipPlan& plan,
             const Matrix& placement, Csg& csg)
      : segment_(segment),
        plan_(plan),
        csg_(csg),
        frame_(placement * Matrix{.origin = AtHeight(plan.outline.origin, 0)}),
        bounds_(plan.Bounds(segment)),
        top_(bounds_.max.y + 0.5),
        block_(
            PrismOver(plan.eaves, bounds_.min.y - kInteriorDepth, kWallFace)),
        cuts_(plan.wings.empty() ? CutsOf(plan.eaves) : std::vector<Cut>()),
        wings_(plan.outline, plan.wings, segment.wall_height()) {}

  SegmentSolids Build() {
    SegmentSolids solids = {.under_deck = Under(0, kEdgeFace)};
    const Solid open = csg_.Difference(solids.under_deck,
                                       PrismOver(plan_.outside, 0, kEdgeFace));
    Solid whole = Under(Slopes(segment_).thickness(), kTopFace);
    solids.envelope =
        csg_.Union(csg_.Difference(whole, open),
                   DroppedWalls(plan_.outline.edges, frame_, csg_));
    const std::optional<Solid> indoors = wings_.Indoors(frame_, csg_);
    solids.interior =
        csg_.Intersection(PrismOver(plan_.inside, -kInteriorDepth, kWallFace),
                          indoors ? *indoors : solids.under_deck);
    for (const double top : InnerLayerTops(segment_)) {
      solids.under_layers.push_back(Under(top, kEdgeFace));
    }
    if (!segment_.layers().empty()) {
      solids.under_layers.push_back(std::move(whole));
    }
    return solids;
  }

 private:
  Solid PrismOver(absl::Span<const Shape> plan, double bottom,
                  FaceLabel label) {
    return csg_.Prism(plan, {bottom, top_}, label, frame_);
  }

  // Returns what is within the eaves, and under the top of a roof that has this
  // thickness.
  Solid Under(double thickness, FaceLabel label) {
    if (!plan_.wings.empty()) {
      return csg_.Intersection(block_,
                               wings_.Under(thickness, label, frame_, csg_));
    }
    const EdgeProfile& usual = plan_.outline.usual;
    const Pitch pitch = {EaveHeight(segment_, usual, thickness),
                         std::tan(usual.pitch), label};
    return IsOneConvexPiece(plan_.eaves)
               ? csg_.Intersection(block_,
                                   csg_.Within(UnderAll(cuts_, pitch), frame_))
               : csg_.Difference(block_,
                                 AboveAny(cuts_, pitch, top_, frame_, csg_));
  }

  const v1::RoofSegment& segment_;
  const HipPlan& plan_;
  Csg& csg_;
  const Matrix frame_;
  const Box3 bounds_;
  // A height that is clear of the roof.
  const double top_;
  const Solid block_;
  const std::vector<Cut> cuts_;
  const WingSlopes wings_;
};

}  // namespace

std::optional<HipPlan> HipPlan::Of(const v1::RoofSegment& segment,
                                   const OutsideWalls* walls) {
  std::optional<RoofOutline> outline = RoofOutline::Of(segment, walls);
  if (!outline) return std::nullopt;
  const auto offset = [&](auto distance_of) {
    std::vector<double> distances;
    distances.reserve(outline->edges.size());
    for (const OutlineEdge& edge : outline->edges) {
      distances.push_back(distance_of(edge.profile));
    }
    return Offset(outline->pieces, distances, kShortestRoofEdge);
  };
  auto eaves = offset([](const auto& edge) { return edge.reach(); });
  auto outside = offset([](const auto& edge) { return edge.half_thickness; });
  auto inside = offset([](const auto& edge) { return -edge.half_thickness; });
  auto wings = outline->IsPlainHip() ? std::vector<Wing>() : WingsOf(*outline);
  if (!eaves || !outside || !inside || !wings) return std::nullopt;
  return HipPlan{*std::move(outline), *std::move(eaves), *std::move(outside),
                 *std::move(inside), *std::move(wings)};
}

Box3 HipPlan::Bounds(const v1::RoofSegment& segment) const {
  const double thickness = Slopes(segment).thickness();
  const EdgeProfile& usual = outline.usual;
  Interval heights = {EaveHeight(segment, usual, 0), -Box::kFar};
  if (wings.empty()) {
    for (const Shape& piece : eaves) {
      heights.to =
          std::max(heights.to, EaveHeight(segment, usual, thickness) +
                                   DepthOf(piece) * std::tan(usual.pitch));
    }
  } else {
    heights =
        WingSlopes(outline, wings, segment.wall_height()).Heights(thickness);
  }
  for (const OutlineEdge& edge : outline.edges) {
    heights.from = std::min(heights.from, 0 - edge.profile.drop);
  }
  Box3 bounds;
  for (const Shape& piece : eaves) {
    const Box plan = BoundsOf(piece.outline);
    bounds.Add(AtHeight(outline.origin + plan.min, heights.from));
    bounds.Add(AtHeight(outline.origin + plan.max, heights.to));
  }
  return bounds;
}

SegmentSolids SolidsOfHip(const v1::RoofSegment& segment, const HipPlan& plan,
                          const Matrix& placement, Csg& csg) {
  return HipBuilder(segment, plan, placement, csg).Build();
}

}  // namespace lintel
