#include "systems/element/roles.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "kernel/geometry/box3.h"
#include "kernel/geometry/measure.h"
#include "systems/element/body.h"
#include "systems/element/symbols.h"

namespace lintel {
namespace {

// Returns the size of the element's box, in its own frame.
Vec3 SizeOfElement(const NodeView& element) {
  const Parts* const parts = element.Get<Parts>();
  return parts != nullptr ? BoundsOfParts(parts->list, {}).size() : Vec3{};
}

// A door or a window runs along the longer side of its box.
Takeoff MeasureOpening(const NodeView& element) {
  const Vec3 size = SizeOfElement(element);
  const double width = std::max(size.x, size.z);
  return {width, width * size.y, width * size.y, 0, size.y};
}

// A wall of any plan is measured as the rectangle with the same area and
// perimeter.
Takeoff MeasureMeshWall(const NodeView& element) {
  const ElementBody* const body = element.Get<ElementBody>();
  if (body == nullptr) return {};
  double area = 0;
  double length = 0;
  for (const Shape& piece : UnionOf(ShadowOf(body->parts, body->placement))) {
    const Takeoff plan = TakeoffOfSurface(piece);
    const double quarter = plan.length / 4;
    area += plan.net_area;
    length +=
        quarter + std::sqrt(std::max(quarter * quarter - plan.net_area, 0.0));
  }
  if (!(area > 0)) return {};
  double volume = 0;
  for (const Part& part : body->parts) {
    volume += Measures::Of(*part.mesh).volume;
  }
  const double height = BoundsOfParts(body->parts, body->placement).size().y;
  return {length, length * height,
          std::clamp(volume / area, 0.0, height) * length, 0, height};
}

// Measures the faces that look within 75 degrees of straight up.
Takeoff MeasureTop(const NodeView& element) {
  const ElementBody* const body = element.Get<ElementBody>();
  if (body == nullptr) return {};
  double area = 0;
  ForEachFacet(body->parts, body->placement, [&](const Facet3& facet) {
    const Vec3 vector = AreaVectorOf(facet);
    if (Normalized(vector).y > 0.25) area += Length(vector);
  });
  return {.gross_area = area, .net_area = area};
}

Takeoff MeasureLength(const NodeView& element) {
  const Vec3 size = SizeOfElement(element);
  return {std::max({size.x, size.y, size.z})};
}

struct ElementClass {
  std::string_view entity;
  ElementRole role;
  Traits traits;
};

constexpr ElementClass Row(std::string_view entity, std::string_view name,
                           ElementRole role, Traits traits) {
  // A roof's solids are added up, as those of Lintel's own are. Its slopes may
  // have folds of no thickness, which a union misjudges.
  traits.solids_overlap = role != ElementRole::kRoof;
  traits.name = name;
  return {entity, role, traits};
}

using enum ElementRole;
using PlanLayer = Traits::Layer;

constexpr Traits kLikeWall = {
    .measure = MeasureMeshWall, .layer = PlanLayer::kWalls, .draw = DrawCut};
constexpr Traits kLikeColumn = {
    .measure = MeasureLength, .layer = PlanLayer::kColumns, .draw = DrawCut};
constexpr Traits kLikeBeam = {
    .measure = MeasureLength, .layer = PlanLayer::kColumns, .draw = DrawExtent};
constexpr Traits kLikeSlab = {
    .measure = MeasureTop, .layer = PlanLayer::kFloors, .draw = DrawFloor};
constexpr Traits kLikeRoof = {.measure = MeasureTop};
constexpr Traits kLikeStair = {.layer = PlanLayer::kStairs, .draw = DrawTreads};
constexpr Traits kLikeOpening = {.category = Traits::Class::kOpening,
                                 .measure = MeasureOpening,
                                 .layer = PlanLayer::kColumns,
                                 .draw = DrawExtent};
constexpr Traits kLikeItem = {.category = Traits::Class::kFurnishing,
                              .draw = DrawExtent};
constexpr Traits kLikeRail = {.measure = MeasureLength,
                              .layer = PlanLayer::kFences,
                              .draw = DrawSilhouette};

constexpr ElementClass kClasses[] = {
    Row("IfcWall", "wall", kWall, kLikeWall),
    Row("IfcCurtainWall", "curtain_wall", kWall, kLikeWall),
    Row("IfcColumn", "column", kColumn, kLikeColumn),
    Row("IfcChimney", "chimney", kColumn, kLikeColumn),
    Row("IfcBeam", "beam", kBeam, kLikeBeam),
    Row("IfcMember", "member", kBeam, kLikeBeam),
    Row("IfcPlate", "plate", kOther, {.draw = DrawExtent}),
    Row("IfcBuildingElementPart", "part", kOther,
        {.layer = PlanLayer::kWalls, .draw = DrawCut}),
    Row("IfcSlab", "slab", kSlab, kLikeSlab),
    Row("IfcFooting", "footing", kOther, {.measure = MeasureLength}),
    Row("IfcPile", "pile", kOther, {.measure = MeasureLength}),
    Row("IfcCovering", "covering", kCovering, kLikeRoof),
    Row("IfcRoof", "roof", kRoof, kLikeRoof),
    Row("IfcStair", "stair", kStair, kLikeStair),
    Row("IfcStairFlight", "stair", kStair, kLikeStair),
    Row("IfcRamp", "ramp", kStair, kLikeStair),
    Row("IfcRampFlight", "ramp", kStair, kLikeStair),
    Row("IfcRailing", "railing", kOther, kLikeRail),
    Row("IfcDoor", "door", kOpening, kLikeOpening),
    Row("IfcWindow", "window", kOpening, kLikeOpening),
    Row("IfcFurniture", "item", kFurnishing, kLikeItem),
    Row("IfcFurnishingElement", "item", kFurnishing, kLikeItem),
    Row("IfcSystemFurnitureElement", "item", kFurnishing, kLikeItem),
    Row("IfcSanitaryTerminal", "item", kFurnishing, kLikeItem),
    Row("IfcElectricAppliance", "item", kFurnishing, kLikeItem),
    Row("IfcFlowTerminal", "item", kFurnishing, kLikeItem),
    Row("IfcGeographicElement", "site", kOther, {}),
};

constexpr ElementClass kSlabOfRoof = Row("IfcSlab", "roof", kRoof, kLikeRoof);
constexpr ElementClass kAnyOther = Row("", "", kOther, {.draw = DrawExtent});

const ElementClass& ClassOf(const v1::Ifc& ifc) {
  if (ifc.entity() == kSlabOfRoof.entity && ifc.predefined_type() == "ROOF") {
    return kSlabOfRoof;
  }
  const auto* const found =
      std::ranges::find(kClasses, ifc.entity(), &ElementClass::entity);
  return found != std::end(kClasses) ? *found : kAnyOther;
}

}  // namespace

ElementRole RoleOfElement(const v1::Ifc* ifc) {
  return ifc != nullptr ? ClassOf(*ifc).role : kOther;
}

const Traits& TraitsOfElement(const v1::Node& node) {
  return ClassOf(node.ifc()).traits;
}

}  // namespace lintel
