#include "systems/element/roles.h"

#include <algorithm>
#include <string_view>

#include "kernel/geometry/box3.h"
#include "systems/element/body.h"
#include "systems/element/symbols.h"

namespace lintel {
namespace {

// Returns the size of the element's box, in its own frame.
Vec3 SizeOfElement(const NodeView& element) {
  const Parts* const parts = element.Get<Parts>();
  return parts != nullptr ? BoundsOfParts(parts->list, {}).size() : Vec3{};
}

// Returns the area of the faces that look within 75 degrees of `direction`.
double AreaFacing(const NodeView& element, const Vec3& direction) {
  const Parts* const parts = element.Get<Parts>();
  const ElementBody* const body = element.Get<ElementBody>();
  if (parts == nullptr || body == nullptr) return 0;
  double area = 0;
  ForEachFacet(parts->list, body->placement, [&](const Facet3& facet) {
    const Vec3 vector = AreaVectorOf(facet);
    if (Dot(Normalized(vector), direction) > 0.25) area += Length(vector);
  });
  return area;
}

// A wall, a door or a window runs along the longer side of its box.
Takeoff MeasureUpright(const NodeView& element) {
  const ElementBody* const body = element.Get<ElementBody>();
  if (body == nullptr) return {};
  const Vec3 size = SizeOfElement(element);
  const double length = std::max(size.x, size.z);
  const double gross = length * size.y;
  const double net =
      body->role == ElementRole::kWall
          ? AreaFacing(element, body->placement.axes[size.x < size.z ? 0 : 2])
          : gross;
  return {length, std::max(gross, net), net, 0, size.y};
}

Takeoff MeasureTop(const NodeView& element) {
  const double area = AreaFacing(element, {0, 1, 0});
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
  traits.solids_overlap = true;
  traits.name = name;
  return {entity, role, traits};
}

using enum ElementRole;
using PlanLayer = Traits::Layer;

constexpr Traits kLikeWall = {
    .measure = MeasureUpright, .layer = PlanLayer::kWalls, .draw = DrawCut};
constexpr Traits kLikeColumn = {
    .measure = MeasureLength, .layer = PlanLayer::kColumns, .draw = DrawCut};
constexpr Traits kLikeBeam = {
    .measure = MeasureLength, .layer = PlanLayer::kColumns, .draw = DrawExtent};
constexpr Traits kLikeSlab = {
    .measure = MeasureTop, .layer = PlanLayer::kFloors, .draw = DrawFloor};
constexpr Traits kLikeRoof = {.measure = MeasureTop};
constexpr Traits kLikeStair = {.layer = PlanLayer::kStairs, .draw = DrawTreads};
constexpr Traits kLikeOpening = {.category = Traits::Class::kOpening,
                                 .measure = MeasureUpright,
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
