#include "formats/svg/symbols.h"
#include "systems/clash/body.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/door/swing.h"
#include "systems/transform/transform.h"

namespace lintel::svg {
namespace {

constexpr Pen kCut = {.fill = "#222", .width = 0.12};
constexpr Pen kBelowCut = {.fill = "#fff"};
constexpr Pen kThin = {.width = 0.1};

// Between two stations, at a share of the half thickness in front of the
// centreline.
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
               const Sheet& sheet) {
  Ring sector = swing.Sector();
  for (Vec2& point : sector) {
    point = InPlan(placement.Apply(AtHeight(point, 0)));
  }
  sheet.Line(RingView(sector).subspan(1), kThin);
  sheet.Line({sector.front(), sector.back()}, {.width = 0.4});
}

// Two leaves that pass each other, or the zigzag of a folding door, or one
// panel.
void DrawOtherLeaves(const v1::Door& door, const WallAxis& axis, Interval span,
                     const Sheet& sheet) {
  const auto at = [&](double share) {
    return std::lerp(span.from, span.to, share);
  };
  if (door.type() == v1::Door::TYPE_SLIDING) {
    sheet.Polygon({BandAlong(axis, {span.from, at(0.55)}, {0, 0.5})},
                  kBelowCut);
    sheet.Polygon({BandAlong(axis, {at(0.45), span.to}, {-0.5, 0})}, kBelowCut);
  } else if (door.type() == v1::Door::TYPE_FOLDING) {
    Ring zigzag;
    for (int i = 0; i <= 4; ++i) {
      zigzag.push_back(axis.line.ToPlan(
          axis.line.At(at(0.15 * i)).Offset(i % 2 * 0.2 * span.length())));
    }
    sheet.Line(zigzag, {.width = 0.3});
  } else {
    sheet.Polygon({BandAlong(axis, span, {-0.3, 0.3})}, kBelowCut);
  }
}

void DrawOpening(const v1::Node& node, const Matrix& placement,
                 const WallAxis& axis, Interval span, const Sheet& sheet) {
  sheet.Begin(IsDoor(node) ? "door" : "window", node.id());
  v1::Door door = node.door();
  if (!node.has_door()) door.set_width(span.length());
  if (door.bare() || node.window().bare()) {
    for (const double side : {-1, 1}) {
      sheet.Line(LineAlong(axis, span, side), {.width = 0.1, .dashed = true});
    }
  } else if (!IsDoor(node)) {
    sheet.Polygon({BandAlong(axis, span, {-1, 1})}, kBelowCut);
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

}  // namespace

// Every opening is shown, whatever its height.
void DrawWall(const PlacedNode& placed, const Survey& survey,
              const Sheet& sheet) {
  const ModelNode& wall = *placed.node;
  const WallSpan* const span = survey.Get<WallSpan>(wall);
  if (span == nullptr || placed.parent != placed.level) return;
  const WallAxis& axis = *survey.Get<WallAxis>(wall);
  const auto cutouts = survey.GetChildren<Cutout>(wall);
  std::vector<Box> gaps;
  for (const auto& [opening, cutout] : cutouts) {
    const Box hole = BoundsOf(cutout->profile);
    gaps.push_back({{std::max(hole.min.x, 0.0), -1},
                    {std::min(hole.max.x, axis.line.length()), span->top + 1}});
  }
  sheet.Begin("wall", placed.id());
  if (placed.in_level.origin.y + span->top < kCutHeight) {
    sheet.Polygon({survey.Get<WallFootprint>(wall)->InPlan(axis)}, kBelowCut);
  } else {
    for (const Block& block :
         BlocksOfWall(axis, *survey.Get<WallFootprint>(wall), *span, gaps)) {
      sheet.Polygon({block.plan}, kCut);
    }
  }
  sheet.End();
  const auto poses = survey.GetChildren<LocalTransform>(wall);
  for (size_t i = 0, k = 0; i < cutouts.size(); ++i) {
    while (poses[k].first != cutouts[i].first) ++k;
    if (gaps[i].empty() || survey.Hides(cutouts[i].first->id())) continue;
    DrawOpening(*cutouts[i].first,
                placed.in_level * Matrix::Of(poses[k].second->value), axis,
                {gaps[i].min.x, gaps[i].max.x}, sheet);
  }
}

}  // namespace lintel::svg
