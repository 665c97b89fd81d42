#include <algorithm>
#include <vector>

#include "kernel/geometry/convex.h"
#include "systems/clash/body.h"

namespace lintel {
namespace {

// True if the seat is pushed under the table. A chair's back that is higher
// than the table must stay out, so such a seat may not lie wholly within the
// table's plan.
bool IsTuckedUnder(const Body& seat, const Body& table) {
  constexpr double kLowestTable = 0.6;
  if (seat.use != Body::Use::kSeat || table.use != Body::Use::kTable ||
      table.bounds.max.y - seat.bounds.min.y < kLowestTable) {
    return false;
  }
  return seat.bounds.max.y < table.bounds.max.y ||
         !std::ranges::all_of(
             seat.blocks.front().plan,
             [&](Vec2 corner) {
               return Encloses(table.blocks.front().plan, corner);
             });
}

// Returns the part of `facet` that is inside the prism over `plan` between the
// heights `y`, once the prism's sides are moved in by `inset`.
std::vector<Vec3> Within(const RoofFacet& facet, RingView plan, Interval y,
                         double inset) {
  const auto& [a, b, c] = facet.corners;
  Box reach = Box::Around(InPlan(a), InPlan(b));
  reach.Add(InPlan(c));
  if (!reach.Touches(BoundsOf(plan))) return {};
  std::vector<Vec3> inside =
      WherePositive(facet.corners, [&](const Vec3& p) { return p.y - y.from; });
  inside = WherePositive(inside, [&](const Vec3& p) { return y.to - p.y; });
  ForEachEdge(plan, [&](Vec2 from, Vec2 to) {
    inside = WherePositive(inside, [&](const Vec3& p) {
      return Cross(Normalized(to - from), InPlan(p) - from) - inset;
    });
  });
  return inside;
}

bool RunsIntoRoof(const Block& block, const Body& roof, double lift,
                  double tolerance) {
  const Interval y = {block.y.from - lift + tolerance,
                      block.y.to - lift - tolerance};
  return std::ranges::any_of(roof.facets, [&](const RoofFacet& facet) {
    return !Within(facet, block.plan, y, tolerance).empty();
  });
}

// True if the block of a wall, column or beam comes out through the shingles,
// which then cross its whole thickness. A roof that only ends in a wall is an
// abutment.
bool PiercesRoof(const Block& block, const Body& roof, double lift,
                 double tolerance) {
  const Interval y = {block.y.from - lift + tolerance,
                      block.y.to - lift - tolerance};
  Ring crossed;
  for (const RoofFacet& facet : roof.facets) {
    if (!facet.shingled) continue;
    for (const Vec3& point : Within(facet, block.plan, y, 0)) {
      crossed.push_back(InPlan(point));
    }
  }
  const Ring hull = ConvexHull(std::move(crossed));
  // A convex ring's penetration of itself is its least width.
  return hull.size() >= 3 &&
         Penetration(hull, hull) >
             std::max(Penetration(block.plan, block.plan) - tolerance,
                      tolerance);
}

}  // namespace

bool Collide(const Body& own, const Body& other, double lift,
             double tolerance) {
  if (lift == 0 && (IsTuckedUnder(own, other) || IsTuckedUnder(other, own))) {
    return false;
  }
  const bool built_in = own.role == Body::Role::kWall ||
                        own.role == Body::Role::kColumn ||
                        own.role == Body::Role::kBeam;
  return std::ranges::any_of(own.blocks, [&](const Block& one) {
    if (other.role == Body::Role::kRoof) {
      return (built_in ? PiercesRoof : RunsIntoRoof)(one, other, lift,
                                                     tolerance);
    }
    return std::ranges::any_of(other.blocks, [&](const Block& each) {
      return std::min(one.y.to - each.y.from - lift,
                      each.y.to + lift - one.y.from) > tolerance &&
             Penetration(one.plan, each.plan) > tolerance;
    });
  });
}

}  // namespace lintel
