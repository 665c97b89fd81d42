#include "formats/ifc/ifc.h"

#include <map>

#include "absl/strings/ascii.h"
#include "analysis/rooms.h"
#include "formats/ifc/classes.h"
#include "formats/ifc/structure.h"
#include "kernel/geometry/work.h"
#include "kernel/schedule/spawn_queue.h"
#include "systems/common/convert.h"
#include "systems/common/layers.h"
#include "wire/status_macros.h"

namespace lintel {

namespace ifc {
namespace {

// The IFC class and type that some parts of a node are written as.
struct Identity {
  // The word that names their type, such as "wall".
  std::string_view kind;
  std::string_view ifc_class;
  std::string_view ifc_type;
  TypeKey key;
};

class Writer {
 public:
  explicit Writer(const Model& model) : model_(model) {}

  std::string Write() && {
    for (const PlacedNode& placed : PlaceVisible(model_)) {
      if (Work::Halted()) return "";
      const ModelNode& node = *placed.node;
      if (node.traits->category == Traits::Class::kSite ||
          node.traits->category == Traits::Class::kBuilding) {
        structure_.Around(placed);
      }
      if (placed.level == &placed) AddSpaces(placed);
      AddNode(placed);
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
  struct Hole {
    Ref ref;
    bool is_door;
  };
  struct Type {
    Identity identity;
    std::vector<Ref> elements;
  };

  void AddSpaces(const PlacedNode& level) {
    Structure::Container& storey = structure_.Around(level);
    for (int number = 0; const v1::Node* node : RoomsOn(model_, *level.node)) {
      const std::string id =
          level.node->derived ? level.id() + node->id() : node->id();
      const v1::Room& room = node->room();
      Shape plan = ToShape(room.outline(), room.holes());
      const Matrix in_storey =
          storey.place.world.Inverse().value_or(Matrix()) * level.world;
      plan.outline = Placed(in_storey, std::move(plan.outline));
      for (Ring& hole : plan.holes) hole = Placed(in_storey, std::move(hole));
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
      AddQuantities(ClassNamed("IfcSpace"), TakeoffOfRoom(room, level), id,
                    storey.parts.back(), step_);
    }
  }

  void AddNode(const PlacedNode& placed) {
    const ModelNode& node = *placed.node;
    std::vector<Part> parts = node.PartsWith(Part::Role::kStructure);
    if (parts.empty()) return;
    if (const Division* division = volumes_.DivisionOf(model_, node)) {
      AddBuiltInWalls(placed, *division);
      parts = division->rest;
    }
    const Traits& traits = *node.traits;
    Identity identity = {node.kind, traits.ifc_class, traits.ifc_type};
    if (traits.type_key != nullptr) {
      identity.key = traits.type_key(model_.ViewOf(node));
    }
    // Whatever fills a hole is a door or a window, even if it is an item.
    const auto hole = holes_.find({placed.parent, node.look().id()});
    if (hole != holes_.end()) {
      identity = hole->second.is_door
                     ? Identity{"door", "IfcDoor", "DOOR", identity.key}
                     : Identity{"window", "IfcWindow", "WINDOW", identity.key};
    }
    const Element element =
        AddElement(placed, "element", identity, parts, placed.id());
    AddQuantities(ClassNamed(identity.ifc_class),
                  TakeoffOf(model_, placed, volumes_), placed.id(), element.ref,
                  step_);
    if (hole != holes_.end()) {
      step_.Add("IFCRELFILLSELEMENT", Guid("fills", placed.id()), "$,$,$",
                hole->second.ref, element.ref);
    }
    if (traits.voids != nullptr) AddOpenings(placed, element);
    if (const auto trims = node.PartsWith(Part::Role::kTrim); !trims.empty()) {
      AddElement(placed, "trim", {"trim", "IfcCovering", "MOLDING"}, trims,
                 placed.id());
    }
  }

  void AddBuiltInWalls(const PlacedNode& placed, const Division& division) {
    const Identity identity = {"wall", "IfcWall", "SOLIDWALL"};
    const std::string id = DerivedId(placed.id(), "walls");
    const Element element =
        AddElement(placed, "walls", identity, division.walls, id);
    AddQuantities(ClassNamed(identity.ifc_class),
                  TakeoffOfWalls(division, placed, volumes_), id, element.ref,
                  step_);
  }

  // `role` tells apart the elements of one node.
  Element AddElement(const PlacedNode& placed, std::string_view role,
                     const Identity& identity, absl::Span<const Part> parts,
                     const std::string& tag) {
    Structure::Container& container = structure_.Around(placed);
    const Place place = shapes_.PlaceAt(placed.world, container.place);
    const Class type = ClassNamed(identity.ifc_class);
    const Ref ref =
        step_.Add(absl::AsciiStrToUpper(type.name), Guid(role, placed.id()),
                  kNone, Text(placed.title()), "$,$", place.ref,
                  shapes_.Body(placed, parts, place), Text(tag),
                  TailOf(type, identity.key));
    container.elements.push_back(ref);
    AddLayerSet(placed, role, parts, ref);
    types_
        .try_emplace({identity.kind, TypeNameOf(identity.kind, identity.key)},
                     Type{identity})
        .first->second.elements.push_back(ref);
    return {ref, place};
  }

  // Gives an element whose parts are layers their materials and thicknesses.
  void AddLayerSet(const PlacedNode& placed, std::string_view role,
                   absl::Span<const Part> parts, const Ref& element) {
    std::map<int, double> thicknesses;
    for (const Part& part : parts) {
      if (part.layer) {
        thicknesses.emplace(part.layer->index, part.layer->thickness);
      }
    }
    if (thicknesses.empty()) return;
    // A layer belongs to one set, so sets are shared only whole.
    std::vector<std::string> layers;
    for (const auto [index, thickness] : thicknesses) {
      const auto [id, material] =
          model_.PaintOf(*placed.node, kLayerSlots[index]);
      const std::string& name =
          material->name().empty() ? id : material->name();
      layers.push_back(absl::StrCat(
          name.empty() ? kNone : step_.Share("IFCMATERIAL", Text(name), "$,$"),
          ",", Real(thickness)));
    }
    Ref& set = layer_sets_[layers];
    if (set.empty()) {
      for (std::string& layer : layers) {
        layer = step_.Add("IFCMATERIALLAYER", layer, "$,$,$,$,$");
      }
      set = step_.Add("IFCMATERIALLAYERSET", ListOf(layers), "$,$");
    }
    step_.Add("IFCRELASSOCIATESMATERIAL",
              Guid(absl::StrCat(role, " layers"), placed.id()), "$,$,$",
              List(element), set);
  }

  void AddOpenings(const PlacedNode& host, const Element& element) {
    for (const Void& hole :
         host.node->traits->voids(model_.ViewOf(*host.node))) {
      const Ref shape = shapes_.Hole(hole.profile, hole.depth);
      const std::string id =
          absl::StrCat(host.node->derived ? host.id() : "", hole.filler);
      const Ref opening = step_.Add(
          "IFCOPENINGELEMENT", Guid("opening", id), kNone, "'Opening'", "$,$",
          shapes_.PlaceAt(host.world * Matrix::Of(hole.frame), element.place)
              .ref,
          shape, Text(hole.filler), ".OPENING.");
      step_.Add("IFCRELVOIDSELEMENT", Guid("voids", id), "$,$,$", element.ref,
                opening);
      holes_[{&host, hole.filler}] = {opening, hole.is_door};
    }
  }

  void AddTypes() {
    for (const auto& [key, type] : types_) {
      const auto& [kind, name] = key;
      const Class of = ClassNamed(type.identity.ifc_class);
      const std::string id = absl::StrCat(kind, " ", name);
      const Ref ref =
          step_.Add(absl::AsciiStrToUpper(of.name) + "TYPE", Guid("type", id),
                    kNone, Text(name), "$,$,$,$,$,$",
                    absl::StrCat(of.before_type, ".", type.identity.ifc_type,
                                 ".", of.after_type));
      step_.Add("IFCRELDEFINESBYTYPE", Guid("typed", id), "$,$,$",
                ListOf(type.elements), ref);
    }
  }

  const Model& model_;
  Step step_;
  Shapes shapes_{model_, step_};
  Structure structure_{step_, shapes_};
  Volumes volumes_;
  // The openings, by their wall and the id of the node that fills them.
  absl::flat_hash_map<std::pair<const PlacedNode*, std::string_view>, Hole>
      holes_;
  std::map<std::pair<std::string_view, std::string>, Type> types_;
  // The IfcMaterialLayerSets, by their layers' materials and thicknesses.
  std::map<std::vector<std::string>, Ref> layer_sets_;
};

}  // namespace
}  // namespace ifc

absl::StatusOr<std::string> WriteIfc(const Model& model) {
  RETURN_IF_ERROR(BuildRooms(model));
  return ifc::Writer(model).Write();
}

}  // namespace lintel
