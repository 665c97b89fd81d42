#include "systems/common/traits.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "kernel/geometry/clip.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/exposure.h"
#include "kernel/geometry/measure.h"
#include "systems/common/display.h"
#include "systems/common/kinds.h"
#include "systems/common/layers.h"
#include "systems/common/swept_solid.h"
#include "systems/door/symbol.h"
#include "systems/level/level.h"
#include "systems/transform/transform.h"
#include "systems/wall/axis.h"
#include "systems/wall/overlaps.h"
#include "systems/wall/roofline.h"
#include "systems/wall/space.h"
#include "systems/wall/trim.h"
#include "systems/wall/wall.h"

namespace lintel {

namespace {

// Returns the share of a wall's solid that lies in none of the walls that it
// still overlaps.
double UnsharedPartOf(const NodeView& wall) {
  const WallOverlaps* const overlaps = wall.Get<WallOverlaps>();
  if (overlaps == nullptr || overlaps->still_overlaps.empty()) return 1;
  Exposure exposure;
  // Adds a wall's solids to `exposure`, and returns their volume.
  const auto add = [&](const NodeView& each) {
    const Parts* const parts = each.Get<Parts>();
    if (parts == nullptr) return 0.0;
    double volume = 0;
    for (const Part& part : parts->list) {
      if (part.role != Part::Role::kStructure) continue;
      exposure.Add(*part.mesh, Matrix::Of(each.Get<LocalTransform>()->value));
      volume += Measures::Of(*part.mesh).volume;
    }
    return volume;
  };
  for (const std::string& id : overlaps->still_overlaps) {
    if (!wall.Named(id).hidden()) add(wall.Named(id));
  }
  const double others = exposure.Volume();
  const double whole = add(wall);
  const double share = whole > 0 ? (exposure.Volume() - others) / whole : 1;
  return share < 1e-4 ? 0 : std::min(share, 1.0);
}

TypeKey TypeOfWall(const NodeView& wall) {
  return {{ThicknessOf(*wall.Get<v1::Wall>())}};
}

// Returns the stations between which a wall is measured. The line that gives a
// wall by its face runs to the corners of that face, so such a wall ends midway
// between those of its two faces.
Interval MeasuredStretchOf(const NodeView& wall) {
  const WallAxis& axis = *wall.Get<WallAxis>();
  if (axis.reference == 0) return {0, axis.line.length()};
  Box back;
  Box front;
  for (const WallFootprint::Corner& corner :
       wall.Get<WallFootprint>()->corners) {
    const Vec2 at = corner.straightened;
    if (std::abs(at.y) == axis.half_thickness) {
      (at.y > 0 ? front : back).Add(at);
    }
  }
  if (back.empty() || front.empty()) return {0, axis.line.length()};
  return {(back.min.x + front.min.x) / 2, (back.max.x + front.max.x) / 2};
}

Takeoff MeasureWall(const NodeView& wall) {
  const WallRoofline* const roofline = wall.Get<WallRoofline>();
  const WallSpan* const span = BuiltSpan(wall.Get<WallSpan>(), roofline);
  if (span == nullptr) return {};
  const Interval stretch = MeasuredStretchOf(wall);
  const Vec2 size = {stretch.length(), span->top};
  Shape side = {Rectangle(size / 2 + Vec2{stretch.from, 0}, size)};
  for (const Box& notch : span->notches) {
    side.holes.push_back(Rectangle(notch.centre(), notch.size()));
  }
  if (roofline != nullptr) {
    Ring& over = side.holes.emplace_back(roofline->line.Between(stretch));
    const double above = std::max(BoundsOf(over).max.y, size.y) + 1;
    over.insert(over.end(), {{stretch.to, above}, {stretch.from, above}});
  }
  const double gross = side.holes.empty() ? size.x * size.y : AreaOf(side);
  for (const NodeView& opening : wall.ChildrenWith<Cutout>()) {
    side.holes.push_back(opening.Get<Cutout>()->profile);
  }
  return {.length = size.x,
          .gross_area = gross,
          .net_area = AreaOf(side),
          .share = UnsharedPartOf(wall),
          .lines = LinesOfTrims(wall)};
}

// Returns a hole's profile relative to the station `middle`. A hole in a curved
// wall is a wedge, and some IFC readers cut an opening again, so the profile is
// as narrow as the wedge is anywhere.
Ring ProfileAbout(Ring profile, double middle, const WallAxis& axis) {
  for (Vec2& point : profile) point.x -= middle;
  if (!axis.line.curved()) return profile;
  const double radius = std::abs(axis.line.radius());
  const double inner =
      std::max(radius - axis.half_thickness, radius / 100) *
      std::cos(axis.line.length() / WallAxis::kFacets / radius);
  for (Vec2& point : profile) point.x = inner * std::sin(point.x / radius);
  return profile;
}

std::vector<Void> VoidsOf(const NodeView& wall) {
  std::vector<Void> voids;
  for (const NodeView& opening : wall.ChildrenWith<Cutout>()) {
    const WallAxis& axis = *wall.Get<WallAxis>();
    const Ring& profile = opening.Get<Cutout>()->profile;
    const Box bounds = BoundsOf(profile);
    if (std::min(bounds.size().x, bounds.size().y) < 1e-3) continue;
    const Centreline::Sample middle = axis.line.At(bounds.centre().x);
    const double sag =
        Distance(axis.line.At(bounds.max.x).point,
                 middle.point + middle.tangent * (bounds.size().x / 2));
    voids.push_back(
        {opening.authored().id(),
         IsDoor(opening.authored()),
         {AtHeight(middle.point, 0), Quaternion::Toward(middle.tangent)},
         ProfileAbout(profile, bounds.centre().x, axis),
         2 * (axis.half_thickness + sag)});
  }
  return voids;
}

// Returns the planes of a top that is the lowest of them everywhere, such as a
// gable's, or nothing if the top has a valley or a step.
std::optional<std::vector<HeightPlane>> PlanesOf(const WallRoofline& roofline,
                                                 RingView footprint) {
  constexpr double kSame = 1e-4;
  std::vector<HeightPlane> planes;
  std::vector<Vec3> corners;
  const Ring hull = ConvexHull({footprint.begin(), footprint.end()});
  for (SurfaceCell cell : roofline.cells) {
    ForEachEdge(hull, [&](Vec2 from, Vec2 to) {
      cell.ring = WherePositive(
          cell.ring, [&](Vec2 p) { return Cross(to - from, p - from); });
    });
    if (cell.IsSliver()) continue;
    for (const Vec2 p : cell.ring) {
      corners.push_back(AtHeight(p, cell.plane.At(p)));
    }
    const auto is_same = [&](const HeightPlane& other) {
      return Distance(other.slope, cell.plane.slope) < kSame &&
             std::abs(other.height - cell.plane.height) < kSame;
    };
    if (!is_same({{}, roofline.span.top}) &&
        std::ranges::none_of(planes, is_same)) {
      planes.push_back(cell.plane);
    }
  }
  for (const HeightPlane& plane : planes) {
    for (const Vec3& corner : corners) {
      if (plane.At(InPlan(corner)) < corner.y - kSame) return std::nullopt;
    }
  }
  return planes;
}

// A hole in a curved wall is a wedge, which no extruded opening cuts.
bool SweepWall(const NodeView& wall, SweptSolid& solid) {
  const WallAxis& axis = *wall.Get<WallAxis>();
  const WallRoofline* const roofline = wall.Get<WallRoofline>();
  const WallSpan& span = *BuiltSpan(wall.Get<WallSpan>(), roofline);
  const WallOverlaps* const overlaps = wall.Get<WallOverlaps>();
  const Centreline line = ReferenceLineOf(*wall.Get<v1::Wall>());
  solid.axis.emplace(axis.line.ToChordFrame(line.start()),
                     axis.line.ToChordFrame(line.end()),
                     -line.At(line.length() / 2).point.y);
  solid.layering = SweptSolid::Layering::kBackToFront;
  solid.thickness = 2 * axis.half_thickness;
  solid.back = axis.half_thickness + axis.reference;
  if (span.steps.size() > 1 || !span.notches.empty() ||
      (overlaps != nullptr && !overlaps->bands.empty()) ||
      (axis.line.curved() && !wall.ChildrenWith<Cutout>().empty())) {
    return false;
  }
  Ring footprint;
  for (const auto& corner : wall.Get<WallFootprint>()->corners) {
    footprint.push_back(corner.plan);
  }
  if (roofline != nullptr) {
    std::optional<std::vector<HeightPlane>> cuts =
        PlanesOf(*roofline, footprint);
    if (!cuts) return false;
    solid.cuts = *std::move(cuts);
  }
  solid.area = {{std::move(footprint)}};
  solid.y = {span.steps.front().bottom, span.top};
  return true;
}

// Returns the stretches in which a wall's top is lower than `y`, as gaps for
// BlocksOfWall.
std::vector<Box> StretchesBelow(double y, const WallRoofline& roofline,
                                const WallAxis& axis) {
  const Ring line = roofline.line.Between({-1, axis.line.length() + 1}, y);
  std::vector<Box> stretches;
  for (size_t i = 1; i < line.size(); ++i) {
    if (std::min(line[i - 1].y, line[i].y) >= y) continue;
    stretches.push_back({{line[i - 1].x, -1}, {line[i].x, Box::kFar}});
  }
  return stretches;
}

// Hatches each of a wall's layers where it passes `height` above its base.
void DrawLayers(const NodeInPlan& placed, const Parts& parts, double height,
                const PlanSheet& sheet) {
  const WallAxis& axis = *placed.view.Get<WallAxis>();
  // A wall that ends exactly at the cut is still cut.
  const Matrix frame = Matrix::Of(placed.view.Get<LocalTransform>()->value);
  const double y = frame.origin.y + height - 1e-3;
  for (const Part& part : parts.list) {
    if (!part.layer) continue;
    const Pen pen = {.width = 0.08,
                     .material = axis.layers[part.layer->index].material};
    for (const Shape& piece :
         SectionAt(*part.mesh, frame * Matrix::Of(part.transform), y)) {
      sheet.Polygon(piece, pen);
    }
  }
}

// Draws a wall in black, or as its layers, where it reaches the plan's cut, and
// outlines the rest.
void DrawBody(const NodeInPlan& placed, const std::vector<Box>& gaps,
              const PlanSheet& sheet) {
  const NodeView& wall = placed.view;
  const WallAxis& axis = *wall.Get<WallAxis>();
  const WallFootprint& footprint = *wall.Get<WallFootprint>();
  const WallRoofline* const roofline = wall.Get<WallRoofline>();
  const WallSpan& span = *BuiltSpan(wall.Get<WallSpan>(), roofline);
  const double floor = -placed.placement.origin.y;
  const auto draw = [&](double height, const Pen& pen) {
    std::vector<Box> clear;
    if (roofline != nullptr) clear = StretchesBelow(height, *roofline, axis);
    clear.insert(clear.end(), gaps.begin(), gaps.end());
    for (const Block& block : BlocksOfWall(axis, footprint, span, clear)) {
      sheet.Polygon({block.plan}, pen);
    }
  };
  sheet.Begin("wall", placed.id);
  if (roofline != nullptr) draw(std::max(floor, 0.0), {.fill = "#fff"});
  const double cut = floor + PlanSheet::kCutHeight;
  const Parts* const parts = wall.Get<Parts>();
  if (span.top >= cut && !axis.layers.empty() && parts != nullptr) {
    DrawLayers(placed, *parts, cut, sheet);
  } else if (span.top >= cut) {
    draw(cut, {.fill = "#222", .width = 0.12});
  } else if (roofline == nullptr) {
    sheet.Polygon({footprint.InPlan(axis)}, {.fill = "#fff"});
  }
  sheet.End();
}

// Draws a wall with its openings, whatever their height. Those of a wall that
// rises through several storeys are each shown on their own.
void DrawWallAndOpenings(const NodeInPlan& placed, const PlanSheet& sheet) {
  const NodeView& wall = placed.view;
  const WallAxis& axis = *wall.Get<WallAxis>();
  const WallSpan& span = *wall.Get<WallSpan>();
  const Storey& storey = *wall.Named(wall.authored().parent()).Get<Storey>();
  const WallRoofline* const roofline = wall.Get<WallRoofline>();
  Interval shown = OwnStoreyOf(&span, roofline, storey);
  if (!placed.on_level) {
    // The wall's own storey stands for the height of the one that is drawn.
    const double floor = -placed.placement.origin.y;
    const double next = floor + storey.floor_to_floor;
    shown = {floor, RisesPast(&span, nullptr, next) ? next : Box::kFar};
  }
  std::vector<NodeView> openings;
  std::vector<Box> gaps;
  for (const NodeView& opening : wall.ChildrenWith<Cutout>()) {
    if (!IsWithin(*opening.Get<Cutout>(), shown)) continue;
    const Box hole = BoundsOf(opening.Get<Cutout>()->profile);
    openings.push_back(opening);
    gaps.push_back({{std::max(hole.min.x, 0.0), -1},
                    {std::min(hole.max.x, axis.line.length()), Box::kFar}});
  }
  DrawBody(placed, gaps, sheet);
  for (size_t i = 0; i < openings.size(); ++i) {
    if (gaps[i].empty() || openings[i].hidden()) continue;
    DrawOpening(
        openings[i].authored(),
        placed.placement * Matrix::Of(openings[i].Get<LocalTransform>()->value),
        axis, {gaps[i].min.x, gaps[i].max.x}, sheet);
  }
}

void DrawWall(const NodeInPlan& placed, const PlanSheet& sheet) {
  const NodeView& wall = placed.view;
  if (!placed.on_level || wall.Get<WallSpan>() == nullptr) return;
  if (!IsOverhead(wall.Get<WallSpan>(),
                  *wall.Named(wall.authored().parent()).Get<Storey>())) {
    return DrawWallAndOpenings(placed, sheet);
  }
  sheet.Begin("wall", placed.id);
  sheet.Polygon({wall.Get<WallFootprint>()->InPlan(*wall.Get<WallAxis>())},
                {.width = 0.1, .dashed = true});
  sheet.End();
}

// Draws a wall on a higher level, into which it rises.
void DrawRisenWall(const NodeInPlan& placed, const PlanSheet& sheet) {
  const WallRoofline* const roofline = placed.view.Get<WallRoofline>();
  const double floor = -placed.placement.origin.y;
  // A higher level's wall may also reach down into this one.
  const WallSpan* const span = placed.view.Get<WallSpan>();
  if (!placed.on_level && span != nullptr && floor + span->base > 0 &&
      RisesPast(span, roofline, floor)) {
    DrawWallAndOpenings(placed, sheet);
  }
}

}  // namespace

void DescribeWalls(Plugin& plugin) {
  plugin.Describe<v1::Wall>({.ifc_class = "IfcWall",
                             .ifc_type = "SOLIDWALL",
                             .slots_are_faces = true,
                             .measure = MeasureWall,
                             .type_key = TypeOfWall,
                             .voids = VoidsOf,
                             .layer = Traits::Layer::kWalls,
                             .draw = DrawWall,
                             .draw_walls = DrawRisenWall,
                             .sweep = SweepWall});
  AddWallSpace(plugin);
}

}  // namespace lintel
