#include "formats/ifc/write/spaces.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/rooms.h"
#include "analysis/takeoff.h"
#include "formats/ifc/model/axes.h"
#include "formats/ifc/model/geometry.h"
#include "formats/ifc/write/properties.h"
#include "systems/common/convert.h"

namespace lintel::ifc {
namespace {

// A space, in the frame of a node.
struct Space {
  std::string id;
  std::string name;
  // The zone that describes it, or the default node.
  const v1::Node& zone;
  Matrix world;
  Shape plan;
  Interval y;
  Takeoff takeoff;
};

Ref AddSpace(Space space, int number, Structure::Container& storey,
             Document& document) {
  const Matrix frame = Within(storey.place.world, space.world);
  space.plan.outline = Placed(frame, std::move(space.plan.outline));
  for (Ring& hole : space.plan.holes) hole = Placed(frame, std::move(hole));
  const double stretch = Length(frame.axes[1]);
  const SweptSolid solid = {
      .area = {std::move(space.plan)},
      .y = {0, std::max(space.y.length() * stretch, 1e-3)}};
  const Matrix floor = {
      .origin = {0, frame.origin.y + space.y.from * stretch, 0}};
  const v1::Ifc& ifc = space.zone.ifc();
  IfcProduct product = {
      document.Root("element", space.id,
                    ifc.tag().empty() ? std::to_string(number) : ifc.tag(),
                    GivenId(space.zone)),
      ifc.object_type(),
      AddPlacement(document, storey.place.world * floor, storey.place).ref,
      document.Add(IfcProductDefinitionShape{
          .representations = {AddSweptSolid(document, solid, {}, {})}})};
  product.root.description = ifc.description();
  const Ref ref = storey.parts.emplace_back(document.Add(
      IfcSpace{{std::move(product), space.name, {"ELEMENT"}}, {"SPACE"}}));
  Properties properties = PropertiesOf(space.zone);
  if (!space.zone.has_ifc())
    AddCommonProperties("IfcSpace", /*external=*/false, properties);
  AddPropertySets(document, properties, space.id, ref);
  AddQuantities(document, "IfcSpace", space.takeoff, space.id, ref);
  return ref;
}

void AddBoundaries(const v1::Room& room, std::string_view id, Ref space,
                   absl::FunctionRef<Boundary(std::string_view)> boundary_of,
                   Document& document) {
  std::set<std::string_view> around(room.doors().begin(), room.doors().end());
  around.insert(room.windows().begin(), room.windows().end());
  for (const v1::WallFace& face : room.faces()) around.insert(face.wall());
  for (const std::string_view each : around) {
    const auto [element, external] = boundary_of(each);
    if (!element) continue;
    document.Add(IfcRelSpaceBoundary{
        .root =
            document.Root("bounds", absl::StrCat(each, " of ", id), "1stLevel"),
        .space = space,
        .element = element,
        .physical = {"PHYSICAL"},
        .internal = {external ? "EXTERNAL" : "INTERNAL"}});
  }
}

}  // namespace

void AddSpaces(const Model& model, const PlacedNode& level,
               absl::Span<const PlacedNode* const> zones,
               absl::FunctionRef<Boundary(std::string_view)> boundary_of,
               Structure::Container& storey, Document& document) {
  const std::vector<const v1::Node*> rooms = RoomsOn(model, *level.node);
  std::set<std::string_view> naming;
  for (const v1::Node* room : rooms) naming.insert(room->room().zone());
  int number = 0;
  std::map<std::string_view, const v1::Node*> by_id;
  std::vector<Ring> written;
  for (const PlacedNode* placed : zones) {
    const v1::Node& zone = placed->node->look();
    by_id[zone.id()] = &zone;
    if (!zone.zone().has_height() || naming.contains(zone.id()) ||
        model.omits_rooms)
      continue;
    const Shape plan = {ToRing(zone.zone().outline())};
    Takeoff takeoff = TakeoffOfSurface(plan);
    if (!(takeoff.net_area > 0)) continue;
    takeoff.height = zone.zone().height();
    takeoff.volume = takeoff.height * takeoff.net_area;
    AddSpace({placed->id(),
              zone.name(),
              zone,
              placed->world,
              plan,
              {0, takeoff.height},
              takeoff},
             ++number, storey, document);
    written.push_back(Placed(placed->in_level, plan.outline));
  }
  for (const v1::Node* node : rooms) {
    const v1::Room& room = node->room();
    const auto holds_room = [&](const Ring& ring) {
      return Encloses(ring, ToVec2(room.centre()));
    };
    if (!room.has_zone() && std::ranges::any_of(written, holds_room)) continue;
    const std::string id =
        level.node->derived ? level.id() + node->id() : node->id();
    const auto zone = by_id.find(room.zone());
    const Ref space = AddSpace(
        {id,
         node->name(),
         zone != by_id.end() ? *zone->second : v1::Node::default_instance(),
         level.world,
         ToShape(room.outline(), room.holes()),
         {room.floor_elevation(), room.floor_elevation() + room.clear_height()},
         TakeoffOfRoom(room, level)},
        ++number, storey, document);
    AddBoundaries(room, id, space, boundary_of, document);
  }
}

}  // namespace lintel::ifc
