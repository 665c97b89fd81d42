#include "formats/ifc/write/spaces.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/rooms.h"
#include "formats/ifc/kinds/figures.h"
#include "formats/ifc/kinds/spaces.h"
#include "formats/ifc/model/axes.h"
#include "formats/ifc/model/geometry.h"
#include "formats/ifc/write/properties.h"
#include "systems/common/convert.h"

namespace lintel::ifc {
namespace {

constexpr ElementClass kSpaceClass = {
    "IfcSpace", "SPACE PARKING GFA INTERNAL EXTERNAL ", {}, {2, 0}};

// `placement` keeps the vertical, but may stretch it.
Ref AddPrism(Document& document, Shape plan, double height,
             const Matrix& placement) {
  plan.outline = Placed(placement, std::move(plan.outline));
  for (Ring& hole : plan.holes) hole = Placed(placement, std::move(hole));
  return AddSweptSolid(
      document,
      {.area = {std::move(plan)},
       .y = {0, std::max(height * Length(placement.axes[1]), 1e-3)}},
      {}, {});
}

Ref AddSurface(Document& document, Faceted surface, const Matrix& placement) {
  surface.Transform(placement);
  for (Vec3& point : surface.points) point = ToZUp(point);
  IfcTriangulatedFaceSet set = {
      document.Add(IfcCartesianPointList3D{std::move(surface.points)})};
  for (const auto [a, b, c] : surface.triangles) {
    set.triangles.push_back({a + 1, b + 1, c + 1});
  }
  return document.Add(IfcShapeRepresentation{
      document.body_context(), "Body", "Tessellation", {document.Add(set)}});
}

Takeoff TakeoffOfShape(const Faceted& surface) {
  Takeoff takeoff;
  for (const Shape& piece : PlanOf(surface, LooksUp)) {
    const Takeoff own = TakeoffOfSurface(piece);
    takeoff.length += own.length;
    takeoff.gross_area += own.gross_area;
    takeoff.net_area += own.net_area;
  }
  takeoff.height = surface.Bounds().size().y;
  takeoff.volume = VolumeOf(surface);
  return takeoff;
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

bool DescribesSpace(const ModelNode& node) {
  const v1::Node& look = node.look();
  return !node.carrier &&
         (look.has_zone() || (look.has_element() && node.parts.list.empty() &&
                              look.ifc().entity() == "IfcSpace"));
}

Ref SpaceWriter::Add(const Space& space,
                     absl::FunctionRef<Ref(const Matrix&)> represent) {
  Structure::Container& container = structure_.Around(space.placed);
  Matrix frame = Within(container.place.world, space.placed.world);
  const Matrix floor = {.origin = {0, frame.Apply({0, space.floor, 0}).y, 0}};
  frame.origin.y = 0;
  const v1::Ifc& ifc = space.zone.ifc();
  ++count_;
  IfcProduct product = {
      document_.Root("element", space.id,
                     ifc.tag().empty() ? std::to_string(count_) : ifc.tag(),
                     GivenId(space.zone)),
      ifc.object_type(),
      AddPlacement(document_, container.place.world * floor, container.place)
          .ref};
  if (const Ref shape = represent(frame)) {
    product.representation =
        document_.Add(IfcProductDefinitionShape{.representations = {shape}});
  }
  product.root.description = ifc.description();
  const std::string_view type = ifc.predefined_type();
  const Ref ref = container.parts.emplace_back(document_.Add(
      IfcSpace{{std::move(product), space.name, {"ELEMENT"}},
               {kSpaceClass.HasPredefinedType(type) && type != "USERDEFINED"
                    ? type
                    : "SPACE"}}));
  if (ifc.has_type_id() || ifc.has_type_name()) {
    Identity identity("space", "", "", {}, &ifc);
    identity.type_class = &kSpaceClass;
    identity.predefined_type = "NOTDEFINED";
    types_.Add(identity, ref);
  }
  Properties properties = PropertiesOf(space.zone);
  if (!space.zone.has_ifc()) {
    AddCommonProperties("IfcSpace", /*external=*/false, properties);
  }
  AddPropertySets(document_, properties, space.id, ref);
  AddQuantities(document_, "IfcSpace", space.takeoff, space.id, ref);
  return ref;
}

Ref SpaceWriter::AddZone(const PlacedNode& placed) {
  if (model_.omits_rooms) return {};
  const v1::Node& zone = placed.node->look();
  Space space = {placed.id(), zone.name(), zone, placed};
  if (const std::optional<Faceted> kept = KeptShapeOf(zone)) {
    space.takeoff = TakeoffOfShape(*kept);
    return Add(space, [&](const Matrix& frame) {
      return AddSurface(document_, *kept, frame);
    });
  }
  const Shape plan = {ToRing(zone.zone().outline())};
  const double height = zone.zone().height();
  space.takeoff = TakeoffOfSurface(plan);
  space.takeoff.height = height;
  space.takeoff.volume = height * space.takeoff.net_area;
  if (!(space.takeoff.volume > 0) && !zone.has_ifc()) return {};
  return Add(space, [&](const Matrix& frame) {
    return space.takeoff.net_area > 0 ? AddPrism(document_, plan, height, frame)
                                      : Ref{};
  });
}

Ref SpaceWriter::AddRoom(const PlacedNode& level, const v1::Node& node,
                         std::string id, const v1::Node& zone) {
  const v1::Room& room = node.room();
  return Add({std::move(id), node.name(), zone, level, room.floor_elevation(),
              TakeoffOfRoom(room, level)},
             [&](const Matrix& frame) {
               return AddPrism(document_, ToShape(room.outline(), room.holes()),
                               room.clear_height(), frame);
             });
}

void SpaceWriter::AddLevel(
    const PlacedNode& level, absl::Span<const PlacedNode* const> zones,
    absl::FunctionRef<Boundary(std::string_view)> boundary_of) {
  const std::vector<const v1::Node*> rooms = RoomsOn(model_, *level.node);
  // The zones that name rooms, and the spaces of those that have their own.
  std::map<std::string_view, std::pair<const v1::Node*, Ref>> naming;
  for (const v1::Node* room : rooms) {
    naming[room->room().zone()].first = &v1::Node::default_instance();
  }
  count_ = 0;
  std::vector<Ring> written;
  for (const PlacedNode* placed : zones) {
    const v1::Node& zone = placed->node->look();
    const bool names_room = naming.contains(zone.id());
    const Ref own = zone.has_ifc() || !names_room ? AddZone(*placed) : Ref{};
    if (names_room) naming[zone.id()] = {&zone, own};
    if (own) {
      written.push_back(
          Placed(placed->in_level, ToRing(zone.zone().outline())));
    }
  }
  for (const v1::Node* node : rooms) {
    const v1::Room& room = node->room();
    const auto holds_room = [&](const Ring& ring) {
      return Encloses(ring, ToVec2(room.centre()));
    };
    if (!room.has_zone() && (level.node->look().has_ifc() ||
                             std::ranges::any_of(written, holds_room))) {
      continue;
    }
    const std::string id =
        level.node->derived ? level.id() + node->id() : node->id();
    const auto [zone, own] = naming.at(room.zone());
    AddBoundaries(room, id, own ? own : AddRoom(level, *node, id, *zone),
                  boundary_of, document_);
  }
}

}  // namespace lintel::ifc
