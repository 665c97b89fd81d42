#include "systems/stair/steps.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "kernel/geometry/convex.h"
#include "systems/common/convert.h"

namespace lintel {
namespace {

double ThicknessOf(const v1::Stair& stair) {
  return std::max(stair.thickness(), 0.02);
}

// Returns a segment's side profile, by z and y. `foot` is the height of the
// stair's foot in the segment's frame.
Ring SideOf(const v1::StairSegment& segment, double height, double foot) {
  const double length = segment.length();
  if (segment.landing()) {
    // A landing at the very foot of the stair has nothing under it to fill.
    const double bottom =
        segment.filled() && foot < 0 ? foot : -segment.thickness();
    return {{0, bottom}, {length, bottom}, {length, 0}, {0, 0}};
  }
  const int count = segment.step_count();
  Ring ring;
  for (int i = 0; i < count; ++i) {
    const double y = height * (i + 1) / count;
    ring.insert(ring.end(),
                {{length * i / count, y}, {length * (i + 1) / count, y}});
  }
  const double drop =
      std::max(segment.thickness(), 0.01) * std::hypot(length, height) / length;
  if (segment.filled() || (foot == 0 && drop >= height)) {
    ring.insert(ring.end(), {{length, foot}, {0, foot}});
  } else if (foot == 0) {
    ring.insert(ring.end(),
                {{length, height - drop}, {length * drop / height, 0}, {0, 0}});
  } else {
    ring.insert(ring.end(), {{length, height - drop}, {0, -drop}});
  }
  return ring;
}

void DrawSpiralSupports(const v1::Stair& stair, const StairArc& arc,
                        double rise, const Sketch& sketch) {
  const double thickness = ThicknessOf(stair);
  const double post =
      std::max(0.05, std::min(0.72 * arc.inner, arc.inner - 0.03));
  if (stair.centre_post()) sketch.Rod({}, {0, rise, 0}, post, 10);
  const double tall = std::max(0.55 * thickness, 0.025);
  for (int i = 0; stair.step_supports() && i < arc.steps; ++i) {
    const double underside =
        std::max(TreadHeight(arc, rise, i) - thickness, 0.0);
    sketch
        .In({{0, underside + tall / 2, 0},
             Quaternion::Toward(Bearing(arc.AngleAt(i + 0.5)))})
        .Block({(post + arc.inner) / 2, 0, 0},
               {arc.inner - post + 0.04, tall, 0.06});
  }
}

// Returns each tread of an arc, and then a spiral's landing if it has one.
// Their plans are not convex.
std::vector<Block> TreadsOf(const v1::Stair& stair, const StairArc& arc,
                            double rise) {
  std::vector<Block> treads;
  for (int i = 0; i < arc.steps; ++i) {
    const double top = TreadHeight(arc, rise, i);
    const bool filled = stair.filled() && !arc.spiral;
    treads.push_back(
        {arc.Sector({arc.AngleAt(i), arc.AngleAt(i + 1)}),
         {filled ? 0 : std::max(top - ThicknessOf(stair), 0.0), top}});
  }
  if (const double angle = LandingAngleOf(stair, arc); angle != 0) {
    const double end = arc.AngleAt(arc.steps);
    treads.push_back({arc.Sector({end, end + angle}), treads.back().y});
  }
  return treads;
}

void AddBlocks(const v1::StairSegment& segment, const StairLayout::Entry& entry,
               std::vector<Block>& blocks) {
  const int count = segment.landing() ? 1 : segment.step_count();
  const double going = segment.length() / count;
  const double riser = segment.landing() ? 0 : entry.height / count;
  const double foot = entry.frame.position.y;
  for (int i = 0; i < count; ++i) {
    const double top = foot + (i + 1) * riser;
    const double bottom =
        segment.filled() ? 0 : std::max(top - riser - segment.thickness(), 0.0);
    blocks.push_back({PlacedInPlan(Rectangle({0, (i + 0.5) * going},
                                             {segment.width(), going}),
                                   entry.frame * Transform{}),
                      {bottom, top}});
  }
}

}  // namespace

double TreadHeight(const StairArc& arc, double rise, int step) {
  return std::max(rise, 0.1) * (step + 1) / arc.steps;
}

double LandingAngleOf(const v1::Stair& stair, const StairArc& arc) {
  if (!arc.spiral || stair.landing_depth() == 0) return 0;
  const double angle =
      std::max(stair.landing_depth(), 0.3) * 2 / (arc.inner + arc.outer);
  return std::copysign(std::min(angle, 0.75 * std::numbers::pi),
                       arc.sweep + 0.0);
}

Occupancy OccupancyOf(const v1::Stair& stair, const Segments& segments,
                      const StairLayout& layout) {
  Occupancy space = {.role = Occupancy::Role::kStair};
  if (const std::optional<StairArc> arc = StairArc::Of(stair)) {
    space.blocks = TreadsOf(stair, *arc, layout.rise);
    for (Block& tread : space.blocks) tread.plan = ConvexHull(tread.plan);
    return space;
  }
  for (size_t i = 0; i < segments.size(); ++i) {
    AddBlocks(*segments[i].value, layout.segments[i], space.blocks);
  }
  return space;
}

void DrawSteps(const v1::Stair& stair, const Segments& segments,
               const StairLayout& layout, const Sketch& sketch) {
  const Sketch steps = sketch.Painted(kBodySlot, kTreadsSlot);
  if (const std::optional<StairArc> arc = StairArc::Of(stair)) {
    for (const auto& [plan, y] : TreadsOf(stair, *arc, layout.rise)) {
      steps.Prism({plan}, y);
    }
    if (arc->spiral) {
      DrawSpiralSupports(stair, *arc, layout.rise, steps.Painted(kBodySlot));
    }
    return;
  }
  for (size_t i = 0; i < segments.size(); ++i) {
    const auto& [id, frame, height] = layout.segments[i];
    steps.In(frame).Profile(
        {SideOf(*segments[i].value, height, -frame.position.y)},
        Around(0, segments[i]->width()));
  }
}

}  // namespace lintel
