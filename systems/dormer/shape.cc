#include "systems/dormer/shape.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "systems/roof/labels.h"

namespace lintel {
namespace {

using v1::Dormer;

bool IsShed(const Dormer& dormer) { return dormer.form() == Dormer::FORM_SHED; }

// Returns the dormer's roof as a segment that is `depth` from front to back.
v1::RoofSegment SegmentOf(const Dormer& dormer, const Seat& seat, double depth,
                          double wall_height) {
  v1::RoofSegment segment;
  // The two enums have the same numbers.
  segment.set_form(static_cast<v1::RoofSegment::Form>(dormer.form()));
  segment.set_width(IsShed(dormer) ? dormer.width() : depth);
  segment.set_depth(IsShed(dormer) ? depth : dormer.width());
  segment.set_pitch(PitchOf(dormer, seat));
  segment.set_wall_height(wall_height);
  segment.set_wall_thickness(dormer.wall_thickness());
  segment.set_deck_thickness(dormer.deck_thickness());
  segment.set_shingle_thickness(dormer.shingle_thickness());
  segment.set_overhang(dormer.overhang());
  return segment;
}

// Returns how far back the dormer must run for the top of its roof to be
// `sunk` under the outer surface of the slope, or else for the slope to end.
SlopeMap::Climb RunOf(const Dormer& dormer, const FixtureSite& site,
                      double sunk) {
  const v1::RoofSegment segment =
      SegmentOf(dormer, site.seat, 2 * dormer.width(), 0);
  const double pitch = segment.pitch();
  const double top =
      dormer.height() + sunk +
      (IsShed(dormer) ? (dormer.deck_thickness() + dormer.shingle_thickness()) /
                            std::cos(pitch)
                      : SegmentShape::Of(segment, {})->bounds().max.y);
  const auto climb = [&](double x) {
    return site.host.slopes->ClimbFrom(
        site.to_host.Apply({x, top, 0}),
        site.to_host.ApplyLinear(
            {0, IsShed(dormer) ? std::tan(pitch) : 0, -1}));
  };
  SlopeMap::Climb run = climb(0);
  if (!run.buried) return run;
  // On a cone, or if the dormer is turned, one of its sides is buried last.
  const double side = dormer.width() / 2 + dormer.overhang();
  run.steps = std::max({run.steps, climb(-side).steps, climb(side).steps});
  return run;
}

// Returns the depth of a dormer that has none of its own. It runs on until its
// roof is under the slope's underside, so that the ceilings meet with no step,
// but never past the ridge. Where nothing rises behind it, it is square.
SlopeMap::Climb DepthOf(const Dormer& dormer, const FixtureSite& site) {
  const double thickness = dormer.wall_thickness();
  const double high = site.host.shape->bounds().size().y;
  const double ridge = site.host.slopes
                           ->ClimbFrom(site.seat.point + Vec3{0, high + 1, 0},
                                       site.to_host.ApplyLinear({0, 0, -1}))
                           .steps;
  if (ridge < 3 * thickness) return {dormer.width(), false};
  const double underside =
      site.HeightsUnder(Rectangle({}, {1e-3, 1e-3}), SlopeMap::Side::kUnderside)
          .from;
  const bool buried = RunOf(dormer, site, 0).buried;
  const double run = RunOf(dormer, site, -underside).steps + thickness / 2;
  return {std::clamp(run, 2 * thickness, ridge - thickness / 2), buried};
}

}  // namespace

double PitchOf(const Dormer& dormer, const Seat& seat) {
  if (dormer.has_pitch()) return dormer.pitch();
  return IsShed(dormer) ? seat.Pitch() / 4
                        : v1::RoofSegment::default_instance().pitch();
}

std::optional<DormerShape> DormerShape::Of(const Dormer& dormer,
                                           const FixtureSite& site) {
  const double foot = site.OwnHeight(site.host.shape->bounds().min.y);
  const auto [depth, buried] = dormer.has_depth()
                                   ? SlopeMap::Climb{dormer.depth(), false}
                                   : DepthOf(dormer, site);
  const double half = dormer.wall_thickness() / 2;
  if (dormer.height() <= foot || std::min(dormer.width(), depth) <= 2 * half) {
    return std::nullopt;
  }
  const double length = buried ? depth + 2 * dormer.width() : depth;
  Matrix frame = {.origin = {0, foot, -length / 2}};
  if (!IsShed(dormer)) frame.axes = {{{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}};
  const double side = dormer.width() / 2;
  return DormerShape{
      SegmentShape::Of(
          SegmentOf(dormer, site.seat, length, dormer.height() - foot), {}),
      frame, Box{{-side, -depth}, {side, 0}}.Grown(half), 2 * half, buried};
}

DormerShape::Solids DormerShape::Build(const SegmentSolids& host,
                                       const Matrix& placement,
                                       Csg& csg) const {
  SegmentSolids own = roof->Build(placement * roof_frame, csg);
  const Interval y = {roof_frame.origin.y, Extent().max.y + 1};
  const auto within_walls = [&](double inset) {
    const Ring plan = Rectangle(walls.centre(), walls.Grown(-inset).size());
    return csg.Intersection(
        own.under_deck, csg.Within(PrismOver(plan, y, kEdgeFace), placement));
  };
  // A shed has no walls of its own.
  Solid body = csg.Union(std::move(own.envelope), within_walls(0));
  if (cut_off) {
    body = csg.Intersection(
        body, csg.Within({{{0, 0, -1}, -walls.min.y, kEdgeFace}}, placement));
  }
  body = csg.Difference(std::move(body), host.under_deck);
  return {csg.Difference(std::move(body), host.envelope),
          within_walls(wall_thickness)};
}

Box3 DormerShape::Extent() const {
  Box3 extent = roof->bounds().Placed(roof_frame);
  if (cut_off) extent.min.z = walls.min.y;
  return extent;
}

Ring DormerShape::Footprint() const {
  return Rectangle(walls.centre(), walls.size());
}

}  // namespace lintel
