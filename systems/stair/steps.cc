#include "systems/stair/steps.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lintel {
namespace {

double ThicknessOf(const v1::Stair& stair) {
  return std::max(stair.thickness(), 0.02);
}

// From the side, by z and y. `foot` is the height of the stair's foot.
Ring SideOf(const v1::StairSegment& segment, double height, double foot) {
  const double length = segment.length();
  if (segment.landing()) {
    // At the very foot there is nothing to fill.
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
  if (stair.centre_post()) sketch.Rod({}, {0, rise + thickness, 0}, post, 10);
  const double tall = std::max(0.55 * thickness, 0.025);
  for (int i = 0; stair.step_supports() && i < arc.steps; ++i) {
    const double underside = TreadHeight(stair, arc, rise, i) - thickness;
    sketch
        .In({{0, underside + tall / 2, 0},
             Quaternion::Toward(Bearing(arc.AngleAt(i + 0.5)))})
        .Block({(post + arc.inner) / 2, 0, 0},
               {arc.inner - post + 0.04, tall, 0.06});
  }
}

void DrawArc(const v1::Stair& stair, const StairArc& arc, double rise,
             const Sketch& sketch) {
  for (int i = 0; i < arc.steps; ++i) {
    const double top = TreadHeight(stair, arc, rise, i);
    sketch.Prism(
        {arc.Sector({arc.AngleAt(i), arc.AngleAt(i + 1)})},
        {stair.filled() && !arc.spiral ? 0 : top - ThicknessOf(stair), top});
  }
  if (!arc.spiral) return;
  DrawSpiralSupports(stair, arc, rise, sketch.Painted(kBodySlot));
  if (stair.landing_depth() == 0) return;
  const double angle =
      std::min(0.75 * std::numbers::pi, std::max(stair.landing_depth(), 0.3) *
                                            2 / (arc.inner + arc.outer));
  const double end = arc.AngleAt(arc.steps);
  const double last = TreadHeight(stair, arc, rise, arc.steps - 1);
  sketch.Prism({arc.Sector({end, end + std::copysign(angle, arc.sweep + 0.0)})},
               {last, std::max(rise, last + 0.02)});
}

}  // namespace

double TreadHeight(const v1::Stair& stair, const StairArc& arc, double rise,
                   int step) {
  const double riser = std::max(rise, 0.1) / arc.steps;
  return arc.spiral ? step * riser + ThicknessOf(stair)
                    : std::max((step + 1) * riser, ThicknessOf(stair));
}

void DrawSteps(const v1::Stair& stair, const Segments& segments,
               const StairLayout& layout, const Sketch& sketch) {
  const Sketch steps = sketch.Painted(kBodySlot, kTreadsSlot);
  if (const std::optional<StairArc> arc = StairArc::Of(stair)) {
    return DrawArc(stair, *arc, layout.rise, steps);
  }
  for (size_t i = 0; i < segments.size(); ++i) {
    const auto& [id, frame, height] = layout.segments[i];
    steps.In(frame).Profile(
        {SideOf(*segments[i].value, height, -frame.position.y)},
        Around(0, segments[i]->width()));
  }
}

}  // namespace lintel
