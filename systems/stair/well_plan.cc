#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>
#include <vector>

#include "kernel/geometry/sketch.h"
#include "systems/common/convert.h"
#include "systems/stair/steps.h"

namespace lintel {
namespace {

using Run = std::vector<StairWell::Crossing>;

// Returns a spiral's well: a circle, which has no margin along the last tread
// and the landing.
Ring WellOfSpiral(const v1::Stair& stair, const StairArc& arc) {
  constexpr int kSides = 48;
  const double margin = stair.well().margin();
  if (margin == 0) return Ellipse({arc.outer, arc.outer}, kSides);
  const double last = arc.AngleAt(arc.steps - 1);
  const double end = arc.AngleAt(arc.steps) + LandingAngleOf(stair, arc);
  const double head = std::min(std::abs(end - last), std::numbers::pi);
  const double start = arc.sweep > 0 ? end - head : end;
  Ring ring;
  const auto add_arc = [&](double from, double to, double radius) {
    for (int i = 0; i <= kSides; ++i) {
      ring.push_back(Bearing(std::lerp(from, to, 1.0 * i / kSides)) * radius);
    }
  };
  add_arc(start, start + head, arc.outer);
  add_arc(start + head, start + 2 * std::numbers::pi, arc.outer + margin);
  return ring;
}

void AddCurve(const StairArc& arc, double rise, double margin,
              StairWell& well) {
  const double sweep = std::abs(arc.sweep);
  const double angle = std::min(0.8 * sweep + 2 * margin / arc.inner, sweep);
  const double end = arc.AngleAt(arc.steps);
  well.otherwise =
      arc.Sector({arc.sweep > 0 ? end - angle : end + angle, end}, margin);
  // Lines at most 5 degrees apart follow the curve to within 1 part in 1,000.
  const int parts =
      std::max<int>(std::ceil(sweep / arc.steps * 36 / std::numbers::pi), 1);
  Run& run = well.runs.emplace_back();
  for (int i = 0; i <= arc.steps * parts; ++i) {
    const Vec2 out = Bearing(arc.AngleAt(1.0 * i / parts));
    run.push_back(
        {out * std::max(arc.inner - margin, 0.0), out * (arc.outer + margin),
         TreadHeight(arc, rise,
                     std::min((i + parts - 1) / parts, arc.steps - 1))});
  }
}

// Returns the stretch `along` a segment, in the stair's frame.
Ring StretchOf(const v1::StairSegment& segment, const Frame& frame,
               Interval along, double margin) {
  return PlacedInPlan(Rectangle({0, (along.from + along.to) / 2},
                                {segment.width() + 2 * margin, along.length()}),
                      frame * Transform{});
}

Run RunOf(const v1::StairSegment& segment, const StairLayout::Entry& entry,
          double margin) {
  const int count = segment.landing() ? 1 : segment.step_count();
  const double riser = segment.landing() ? 0 : entry.height / count;
  const double half = segment.width() / 2 + margin;
  Run run;
  for (int i = 0; i <= count; ++i) {
    const double z = segment.length() * i / count;
    run.push_back({InPlan(entry.frame.Apply({half, 0, z})),
                   InPlan(entry.frame.Apply({-half, 0, z})),
                   entry.frame.position.y + riser * std::min(i + 1, count)});
  }
  return run;
}

// Adds the holes of a straight stair's segments. Most of a flight is cut from
// the surface that it arrives at, whatever the headroom, as in the Pascal
// Editor.
void AddSegments(const Segments& segments, const StairLayout& layout,
                 double margin, StairWell& well) {
  for (size_t i = 0; i < segments.size(); ++i) {
    const v1::StairSegment& segment = *segments[i].value;
    const auto& [id, frame, height] = layout.segments[i];
    const double whole = segment.length();
    const double needed =
        std::max({10 * whole / segment.step_count(), 0.8 * whole, 3.0});
    const double length = segment.landing() ? whole : std::min(whole, needed);
    const double head = i + 1 < segments.size() ? whole + margin : whole;
    well.pieces.push_back(
        {frame.position.y + height,
         StretchOf(segment, frame, {whole - length - margin, head}, margin)});
    well.runs.push_back(RunOf(segment, layout.segments[i], margin));
    if (!segment.landing() || well.otherwise.empty()) {
      well.otherwise = StretchOf(segment, frame, {0, whole}, 0);
    }
  }
}

void Place(const Transform& placement, StairWell& well) {
  const auto in_plan = [&](Vec2 point) {
    return InPlan(placement.Apply(AtHeight(point, 0)));
  };
  well.otherwise = PlacedInPlan(std::move(well.otherwise), placement);
  for (auto& [top, outline] : well.pieces) {
    top = placement.Apply({0, top, 0}).y;
    outline = PlacedInPlan(std::move(outline), placement);
  }
  for (Run& run : well.runs) {
    for (StairWell::Crossing& line : run) {
      line = {in_plan(line.left), in_plan(line.right),
              placement.Apply({0, line.height, 0}).y};
    }
  }
}

}  // namespace

StairWell WellOf(const v1::Stair& stair, const Segments& segments,
                 const StairLayout& layout, const Transform& placement) {
  StairWell well = {stair.well().from_level(), stair.well().to_level()};
  well.tolerance = std::max(2 * layout.rise / stair.step_count(), 0.35);
  const std::optional<StairArc> arc = StairArc::Of(stair);
  if (!arc) {
    AddSegments(segments, layout, stair.well().margin(), well);
  } else if (arc->spiral) {
    well.otherwise = WellOfSpiral(stair, *arc);
  } else {
    AddCurve(*arc, layout.rise, stair.well().margin(), well);
  }
  Place(placement, well);
  return well;
}

}  // namespace lintel
