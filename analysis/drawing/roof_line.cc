#include "analysis/drawing/roof_line.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/rooms.h"
#include "kernel/geometry/work.h"
#include "systems/common/convert.h"

namespace lintel::drawing {
namespace {

// Returns where the undersides of roofs pass the height `y` of a level, in its
// plan. An underside that rests on another layer does not count.
std::vector<CutLine> UndersidesAt(double y, const Matrix& level,
                                  absl::Span<const PlacedPart> roofs) {
  const std::optional<Matrix> to_level = level.Inverse();
  if (!to_level) return {};
  // The view's x and y are the plan's, and its z is the height over `y`.
  const Matrix to_view =
      Matrix{{Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 1, 0}}, {0, 0, -y}} *
      *to_level;
  std::vector<CutLine> lines;
  std::vector<Shape> solid;
  for (const PlacedPart& roof : roofs) {
    const Box3 bounds = roof.bounds.Placed(to_view);
    if (bounds.min.z > 0 || bounds.max.z < 0) continue;
    for (const CutLine& line :
         CutLinesOf(roof.mesh(), to_view * roof.placement)) {
      if (line.normal.z < -0.05) lines.push_back(line);
    }
    std::ranges::move(CutOf(roof.mesh(), to_view * roof.placement),
                      std::back_inserter(solid));
  }
  std::erase_if(lines, [&](const CutLine& line) {
    const Vec2 before = Lerp(line.from, line.to, 0.5) +
                        Normalized(Vec2{line.normal.x, line.normal.y}) * 1e-3;
    return std::ranges::any_of(
        solid, [&](const Shape& shape) { return Covers(shape, before, 0); });
  });
  return lines;
}

}  // namespace

RoofLine::RoofLine(const Model& model, const PlacedNode& level,
                   absl::Span<const PlacedPart> roofs)
    : height_(model.resources->rooms().usable_height()) {
  for (const v1::Node* node : RoomsOn(model, *level.node)) {
    const v1::Room& room = node->room();
    if (room.usable_area() > room.area() - 1e-3 || Work::Halted()) continue;
    const Shape shape = ToShape(room.outline(), room.holes());
    Box3 space;
    for (const Vec2 point : shape.outline) {
      space.Add(
          level.world.Apply(AtHeight(point, room.floor_elevation() + height_)));
    }
    std::vector<PlacedPart> over;
    std::ranges::copy_if(
        roofs, std::back_inserter(over),
        [&](const PlacedPart& roof) { return roof.bounds.Touches(space); });
    std::vector<Ring> pieces;
    for (const auto& [a, b, normal] :
         UndersidesAt(room.floor_elevation() + height_, level.world, over)) {
      for (const auto [from, to] : CoveredFractions(shape, a, b, 0)) {
        pieces.push_back({Lerp(a, b, from), Lerp(a, b, to)});
      }
    }
    if (!pieces.empty()) rooms_.push_back(std::move(pieces));
  }
}

void RoofLine::Draw(const Notation& notation, Labels& labels,
                    Drawing& drawing) const {
  for (const std::vector<Ring>& pieces : rooms_) {
    const Path line = {
        pieces, false, {.stroke = "#555", .width = 0.13, .dashed = true}};
    labels.Avoid(line);
    Symbol& symbol = drawing.Add("roof_line");
    symbol.marks.emplace_back(line);
    const Ring& longest = *std::ranges::max_element(
        pieces, {}, [](const Ring& piece) { return Perimeter(piece); });
    const Vec2 span = longest[1] - longest[0];
    const Vec2 along = Readable(Normalized(span));
    Text text = {.text = absl::StrCat("headroom ", notation.Figure(height_)),
                 .at = longest[0] + span / 2 - Left(along) * drawing.Paper(0.7),
                 .size = 1.6,
                 .direction = along};
    if (Length(span) > drawing.Paper(text.Width()) / 2 &&
        labels.Place({&text, 1}, {Vec2(), span / 4, span / -4})) {
      symbol.marks.emplace_back(std::move(text));
    }
  }
}

}  // namespace lintel::drawing
