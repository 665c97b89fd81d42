#include "formats/ifc/write/solids.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "formats/ifc/model/axes.h"
#include "formats/ifc/model/geometry.h"

namespace lintel::ifc {
namespace {

Ref AddPoint(Document& document, const Vec3& point) {
  return document.Share(IfcCartesianPoint{ToZUp(point)});
}

Ref AddDirection(Document& document, const Vec3& direction) {
  return document.Share(IfcDirection{ToZUp(direction)});
}

Ref AddAxes(Document& document, const Vec3& origin, const Vec3& up,
            const Vec3& ahead) {
  return document.Share(IfcAxis2Placement3D{AddPoint(document, origin),
                                            AddDirection(document, up),
                                            AddDirection(document, ahead)});
}

Ref AddAxes(Document& document, const Matrix& frame) {
  return AddAxes(document, frame.origin, frame.axes[1], frame.axes[0]);
}

// Writes a curve through points of a plan, in the order that `segment` lists
// them.
Ref AddCurve(Document& document, Ring plan, std::string_view type,
             std::vector<int64_t> segment) {
  for (Vec2& point : plan) point.y = -point.y;
  return document.Add(IfcIndexedPolyCurve{
      document.Add(IfcCartesianPointList2D{std::move(plan)}),
      {{type, std::move(segment)}},
      false});
}

// A plan is mirrored in IFC's, so a ring is reversed to keep its sense.
Ref AddRing(Document& document, Ring ring) {
  std::ranges::reverse(ring);
  std::vector<int64_t> order(ring.size());
  std::iota(order.begin(), order.end(), 1);
  order.push_back(1);
  return AddCurve(document, std::move(ring), "IfcLineIndex", std::move(order));
}

Ref AddProfile(Document& document, const Shape& area) {
  IfcArbitraryProfileDefWithVoids profile = {
      {{{"AREA"}}, AddRing(document, area.outline)}};
  for (const Ring& hole : area.holes) {
    profile.inner_curves.push_back(AddRing(document, hole));
  }
  return area.holes.empty() ? document.Add(profile.closed)
                            : document.Add(profile);
}

Ref AddClipping(Document& document, Ref solid, const HeightPlane& cut,
                const Matrix& frame) {
  const Ref plane = document.Add(IfcPlane{
      AddAxes(document, frame.Apply({0, cut.height, 0}),
              frame.ApplyLinear(Normalized(AtHeight(-cut.slope, 1))),
              frame.ApplyLinear(Normalized(Vec3{1, cut.slope.x, 0})))});
  return document.Add(IfcBooleanClippingResult{
      {"DIFFERENCE"}, solid, document.Add(IfcHalfSpaceSolid{plane, false})});
}

}  // namespace

Place AddPlacement(Document& document, const Matrix& world,
                   const Place& within) {
  const Matrix frame = Upright(world);
  return {document.Add(IfcLocalPlacement{
              within.ref, AddAxes(document, Within(within.world, frame))}),
          frame};
}

Ref AddSweptSolid(Document& document, const SweptSolid& solid,
                  const Matrix& placement, Ref style, const char* identifier) {
  const Matrix frame = placement * solid.frame;
  const Ref position =
      AddAxes(document, frame * Matrix{.origin = {0, solid.y.from, 0}});
  Refs items;
  for (const Shape& piece : solid.area) {
    Ref item = document.Add(
        IfcExtrudedAreaSolid{{AddProfile(document, piece), position},
                             AddDirection(document, {0, 1, 0}),
                             solid.y.length()});
    for (const HeightPlane& cut : solid.cuts) {
      item = AddClipping(document, item, cut, frame);
    }
    if (style) document.Add(IfcStyledItem{item, {style}});
    items.push_back(item);
  }
  return document.Add(IfcShapeRepresentation{
      document.body_context(), identifier,
      solid.cuts.empty() ? "SweptSolid" : "Clipping", items});
}

Ref AddAxis(Document& document, const SweptSolid& solid,
            const Matrix& placement) {
  IfcShapeRepresentation axis = {document.axis_context(), "Axis"};
  if (const std::optional<Centreline>& line = solid.axis) {
    Ring points = {line->start(), line->end()};
    if (line->curved()) {
      points.insert(points.begin() + 1,
                    line->ToPlan(line->At(line->length() / 2).point));
    }
    points = Placed(placement, std::move(points));
    axis.type = "Curve2D";
    axis.items = {line->curved()
                      ? AddCurve(document, points, "IfcArcIndex", {1, 2, 3})
                      : AddCurve(document, points, "IfcLineIndex", {1, 2})};
  } else if (!solid.spine.empty()) {
    IfcPolyline polyline;
    for (const Vec3& end : solid.spine) {
      polyline.points.push_back(AddPoint(document, placement.Apply(end)));
    }
    axis.type = "Curve3D";
    axis.items = {document.Add(polyline)};
  }
  return axis.items.empty() ? Ref{} : document.Add(axis);
}

}  // namespace lintel::ifc
