#include "analysis/drawing/plan_notes.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kernel/geometry/outlines.h"
#include "kernel/geometry/work.h"

namespace lintel::drawing {
namespace {

// Returns the stretch of the line through `origin` that lies within `box`, as
// distances along the unit vector `along`.
Interval Across(const Box& box, Vec2 origin, Vec2 along) {
  Interval inside = {-Box::kFar, Box::kFar};
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (std::abs(along.*axis) < 1e-9) continue;
    const auto [from, to] =
        std::minmax({(box.min.*axis - origin.*axis) / along.*axis,
                     (box.max.*axis - origin.*axis) / along.*axis});
    inside = {std::max(inside.from, from), std::min(inside.to, to)};
  }
  return inside;
}

// `outward` leads away from the plan, and `ahead` is where the section looks.
void AddSectionEnd(Vec2 at, Vec2 outward, Vec2 ahead, const std::string& letter,
                   Labels& labels, Drawing& drawing) {
  const auto point = [&](double out, double forward) {
    return at + (outward * out + ahead * forward) * drawing.Paper(1);
  };
  Symbol& symbol = drawing.Add("section_line");
  symbol.marks = {Path::Line({point(1, 0), point(6, 0)}, {.width = 0.5}),
                  Path::Of({{point(3, 0), point(6, 0), point(4.5, 2.2)}},
                           {.fill = "#222"})};
  Text text = {letter, point(4.5, 4.4) + Vec2{0, drawing.Paper(1)}, 3, true};
  if (labels.PlaceNear(text)) symbol.marks.emplace_back(std::move(text));
}

}  // namespace

void OutlineWalls(absl::Span<const Ring> solid,
                  absl::Span<const Opening> openings, Drawing& drawing) {
  if (solid.empty()) return;
  Symbol& faces = drawing.Add("wall_face");
  for (Shape& piece : UnionOf(solid)) {
    faces.marks.emplace_back(Path::Of(std::move(piece), {.width = 0.25}));
  }
  for (const Opening& opening : openings) {
    drawing.symbols.push_back(
        {"wall_header",
         opening.id,
         {Path::Of({opening.extent}, {.width = 0.1, .dashed = true})},
         /*printed=*/false});
  }
}

void MarkOpenings(const Source& source, const Walls& walls,
                  absl::Span<const Opening> openings, Labels& labels,
                  Drawing& drawing) {
  for (const Opening& opening : openings) {
    Text text = {std::string(source.MarkOf(opening.id)), {}, 2.2, true};
    if (text.text.empty() || Work::Halted()) continue;
    text.at = opening.Middle() + Vec2{0, drawing.Paper(0.3 * text.size)};
    const std::optional<Vec2> outward = walls.OutwardOf(opening);
    const Vec2 out = outward.value_or(Left(opening.Along()));
    const double half =
        (std::abs(out.x) * text.Width() + std::abs(out.y) * text.size) / 2;
    std::vector<Vec2> shifts;
    for (const double gap : {1.0, 2.5, 5.0}) {
      for (const double slide : {0.0, 2.5, -2.5}) {
        const Vec2 across =
            out * (opening.Depth() / 2 + drawing.Paper(half + gap));
        shifts.push_back(opening.Along() * drawing.Paper(slide) + across);
        if (!outward) shifts.push_back(shifts.back() - across * 2);
      }
    }
    if (labels.Place({&text, 1}, shifts)) {
      drawing.Add("mark", opening.id).marks = {std::move(text)};
    } else {
      ++drawing.crowded_out;
    }
  }
}

void MarkSections(const Source& source, const PlacedNode& level,
                  const Walls& walls, Labels& labels, Drawing& drawing) {
  const std::optional<Matrix> to_level = level.world.Inverse();
  const Box bounds = drawing.Bounds();
  for (const auto& [frame, letter] : source.sections) {
    if (!to_level || std::abs(frame.axes[2].y) > 0.5) continue;
    const Matrix cut = *to_level * frame;
    const Vec2 origin = InPlan(cut.origin);
    const Vec2 ahead = -Normalized(InPlan(cut.axes[2]));
    Box sides;
    for (const Shape& piece : walls.pieces) {
      for (const Vec2 point : piece.outline) {
        sides.Add(Unturned(point - origin, ahead));
      }
    }
    if (!(sides.min.x < 0 && sides.max.x > 0)) continue;
    const Vec2 along = Left(ahead);
    const auto [from, to] = Across(bounds, origin, along);
    AddSectionEnd(origin + along * from, -along, ahead, letter, labels,
                  drawing);
    AddSectionEnd(origin + along * to, along, ahead, letter, labels, drawing);
  }
}

}  // namespace lintel::drawing
