#include "systems/door/symbol.h"

#include <cmath>

#include "systems/common/kinds.h"
#include "systems/door/swing.h"

namespace lintel {

namespace {

constexpr Pen kWhite = {.fill = "#fff"};
constexpr Pen kThin = {.width = 0.1};

// Returns the plan of a line along a wall between two stations. `side` is 1 for
// the front face, 0 for the centreline and -1 for the back face.
Ring LineAlong(const WallAxis& axis, Interval stations, double side) {
  const int pieces = axis.line.curved() ? 8 : 1;
  Ring line;
  for (int i = 0; i <= pieces; ++i) {
    const double station =
        std::lerp(stations.from, stations.to, 1.0 * i / pieces);
    line.push_back(axis.line.ToPlan(
        axis.line.At(station).Offset(side * axis.half_thickness)));
  }
  return line;
}

Ring BandAlong(const WallAxis& axis, Interval stations, Interval sides) {
  Ring band = LineAlong(axis, stations, sides.from);
  const Ring back = LineAlong(axis, stations, sides.to);
  band.insert(band.end(), back.rbegin(), back.rend());
  return band;
}

void DrawSwing(const Swing& swing, const Matrix& placement,
               const PlanSheet& sheet) {
  const Ring sector = Placed(placement, swing.Sector());
  sheet.Line(RingView(sector).subspan(1), kThin);
  sheet.Line({sector.front(), sector.back()}, {.width = 0.4});
}

// Draws a door that does not swing: two leaves that pass each other, or the
// zigzag of a folding door, or one panel.
void DrawOtherLeaves(const v1::Door& door, const WallAxis& axis, Interval span,
                     const PlanSheet& sheet) {
  const auto at = [&](double share) {
    return std::lerp(span.from, span.to, share);
  };
  if (door.type() == v1::Door::TYPE_SLIDING) {
    sheet.Polygon({BandAlong(axis, {span.from, at(0.55)}, {0, 0.5})}, kWhite);
    sheet.Polygon({BandAlong(axis, {at(0.45), span.to}, {-0.5, 0})}, kWhite);
  } else if (door.type() == v1::Door::TYPE_FOLDING) {
    Ring zigzag;
    for (int i = 0; i <= 4; ++i) {
      zigzag.push_back(axis.line.ToPlan(
          axis.line.At(at(0.15 * i)).Offset(i % 2 * 0.2 * span.length())));
    }
    sheet.Line(zigzag, {.width = 0.3});
  } else {
    sheet.Polygon({BandAlong(axis, span, {-0.3, 0.3})}, kWhite);
  }
}

}  // namespace

void DrawOpening(const v1::Node& node, const Matrix& placement,
                 const WallAxis& axis, Interval span, const PlanSheet& sheet) {
  sheet.Begin(IsDoor(node) ? "door" : "window", node.id());
  const Ring middle = LineAlong(axis, span, 0);
  sheet.Opening(BandAlong(axis, span, {-1, 1}), middle.front(), middle.back());
  v1::Door door = node.door();
  if (!node.has_door()) door.set_width(span.length());
  if (door.bare() || node.window().bare()) {
    for (const double side : {-1, 1}) {
      sheet.Line(LineAlong(axis, span, side), {.width = 0.1, .dashed = true});
    }
  } else if (!IsDoor(node)) {
    sheet.Polygon({BandAlong(axis, span, {-1, 1})}, kWhite);
    sheet.Polygon({BandAlong(axis, span, {-0.25, 0.25})},
                  {.fill = "#cfe4f2", .width = 0.1});
  } else if (door.type() > v1::Door::TYPE_FRENCH) {
    DrawOtherLeaves(door, axis, span, sheet);
  } else {
    for (const Swing& swing : SwingsOf(door)) {
      DrawSwing(swing, placement, sheet);
    }
  }
  sheet.End();
}

}  // namespace lintel
