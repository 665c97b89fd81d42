#include "formats/ifc/ifc.h"

#include <map>

#include "formats/ifc/classes.h"
#include "formats/ifc/structure.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/wall/components.h"

namespace lintel {

namespace ifc {
namespace {

// A hole's profile about its middle. A hole in a curved wall is a wedge, and
// some readers cut an opening again, so this is as narrow as the wedge is
// anywhere.
Ring Straightened(Ring profile, double middle, const WallAxis& axis) {
  for (Vec2& point : profile) point.x -= middle;
  if (!axis.line.curved()) return profile;
  const double radius = std::abs(axis.line.radius());
  const double inner =
      std::max(radius - axis.half_thickness, radius / 100) *
      std::cos(axis.line.length() / WallAxis::kFacets / radius);
  for (Vec2& point : profile) point.x = inner * std::sin(point.x / radius);
  return profile;
}

class Writer {
 public:
  explicit Writer(const Model& model) : model_(model), survey_(model) {}

  std::string Write() && {
    for (const PlacedNode& placed : PlaceVisible(model_)) {
      const ModelNode& node = *placed.node;
      if (node.kind == "site" || node.kind == "building") {
        structure_.Around(placed);
      }
      if (placed.level == &placed) AddSpaces(placed);
      if (!node.parts.list.empty() && !node.look().has_zone()) AddNode(placed);
    }
    structure_.Finish();
    AddTypes();
    return step_.Finish();
  }

 private:
  struct Element {
    Ref ref;
    Place place;
  };

  void AddSpaces(const PlacedNode& level) {
    Structure::Container& storey = structure_.Around(level);
    for (int number = 0; const v1::Node* node : survey_.RoomsOn(*level.node)) {
      const std::string id =
          level.node->derived ? level.id() + node->id() : node->id();
      const v1::Room& room = node->room();
      Shape plan = ToShape(room.outline(), room.holes());
      const Matrix in_storey =
          storey.place.world.Inverse().value_or(Matrix()) * level.world;
      const auto place = [&](Ring& ring) {
        for (Vec2& point : ring) {
          point = InPlan(in_storey.Apply(AtHeight(point, 0)));
        }
      };
      place(plan.outline);
      std::ranges::for_each(plan.holes, place);
      const double stretch = Length(in_storey.axes[1]);
      const double height = std::max(room.clear_height() * stretch, 1e-3);
      const Ref shape = shapes_.Prism(plan, height);
      const Matrix floor = {.origin = {0, room.floor_elevation() * stretch, 0}};
      const Ref placement =
          shapes_.PlaceAt(storey.place.world * floor, storey.place).ref;
      storey.parts.push_back(step_.Add("IFCSPACE", Guid("element", id), kNone,
                                       Text(std::to_string(++number)), "$,$",
                                       placement, shape, Text(node->name()),
                                       ".ELEMENT.,.SPACE.,$"));
      AddQuantities(ClassOf("room"), TakeoffOfRoom(room, level), id,
                    storey.parts.back(), step_);
    }
  }

  void AddNode(const PlacedNode& placed) {
    const ModelNode& node = *placed.node;
    const absl::Span<const Part> parts = node.parts.list;
    const bool is_wall = node.look().has_wall();
    const auto hole = holes_.find({placed.parent, node.look().id()});
    const std::string_view kind = hole == holes_.end()  ? node.kind
                                  : IsDoor(node.look()) ? "door"
                                                        : "window";
    const Element element =
        AddElement(placed, kind, is_wall ? parts.first(1) : parts);
    AddQuantities(ClassOf(kind), TakeoffOf(placed, survey_, volumes_),
                  placed.id(), element.ref, step_);
    if (hole != holes_.end()) {
      step_.Add("IFCRELFILLSELEMENT", Guid("fills", placed.id()), "$,$,$",
                hole->second, element.ref);
    }
    if (!is_wall) return;
    AddOpenings(placed, element);
    if (parts.size() > 1) AddElement(placed, "trim", parts.subspan(1));
  }

  Element AddElement(const PlacedNode& placed, std::string_view kind,
                     absl::Span<const Part> parts) {
    Structure::Container& container = structure_.Around(placed);
    const Place place = shapes_.PlaceAt(placed.world, container.place);
    const Ref ref =
        step_.Add(ClassOf(kind).entity,
                  Guid(kind == "trim" ? "trim" : "element", placed.id()), kNone,
                  Text(placed.title()), "$,$", place.ref,
                  shapes_.Body(placed, parts, place), Text(placed.id()),
                  TailOf(placed.node->look(), kind));
    container.elements.push_back(ref);
    types_[{kind, TypeNameOf(*placed.node, kind)}].push_back(ref);
    return {ref, place};
  }

  void AddOpenings(const PlacedNode& wall, const Element& element) {
    for (const auto& [node, cutout] : survey_.GetChildren<Cutout>(*wall.node)) {
      const WallAxis& axis = *survey_.Get<WallAxis>(*wall.node);
      const Box bounds = BoundsOf(cutout->profile);
      if (std::min(bounds.size().x, bounds.size().y) < 1e-3) continue;
      const Centreline::Sample middle = axis.line.At(bounds.centre().x);
      const Matrix frame =
          wall.world * Matrix::Of({AtHeight(middle.point, 0),
                                   Quaternion::Toward(middle.tangent)});
      const double sag =
          Distance(axis.line.At(bounds.max.x).point,
                   middle.point + middle.tangent * (bounds.size().x / 2));
      const Ref shape =
          shapes_.Hole(Straightened(cutout->profile, bounds.centre().x, axis),
                       2 * (axis.half_thickness + sag));
      const std::string id =
          wall.node->derived ? wall.id() + node->id() : node->id();
      const Ref opening = step_.Add("IFCOPENINGELEMENT", Guid("opening", id),
                                    kNone, "'Opening'", "$,$",
                                    shapes_.PlaceAt(frame, element.place).ref,
                                    shape, Text(node->id()), ".OPENING.");
      step_.Add("IFCRELVOIDSELEMENT", Guid("voids", id), "$,$,$", element.ref,
                opening);
      holes_[{&wall, node->id()}] = opening;
    }
  }

  void AddTypes() {
    for (const auto& [key, elements] : types_) {
      const auto& [kind, name] = key;
      const Class& type = ClassOf(kind);
      const std::string id = absl::StrCat(kind, " ", name);
      const Ref ref =
          step_.Add(absl::StrCat(type.entity, "TYPE"), Guid("type", id), kNone,
                    Text(name), "$,$,$,$,$,$", type.type_tail);
      step_.Add("IFCRELDEFINESBYTYPE", Guid("typed", id), "$,$,$",
                ListOf(elements), ref);
    }
  }

  const Model& model_;
  const Survey survey_;
  Step step_;
  Shapes shapes_{model_, step_};
  Structure structure_{step_, shapes_};
  Volumes volumes_;
  // By wall, and the id of what fills them.
  absl::flat_hash_map<std::pair<const PlacedNode*, std::string_view>, Ref>
      holes_;
  std::map<std::pair<std::string_view, std::string>, std::vector<Ref>> types_;
};

}  // namespace
}  // namespace ifc

absl::StatusOr<std::string> WriteIfc(const Model& model,
                                     const v1::ExportOptions&, Diagnostics&) {
  return ifc::Writer(model).Write();
}

}  // namespace lintel
