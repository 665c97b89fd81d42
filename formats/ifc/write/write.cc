#include "formats/ifc/write/write.h"

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/rooms.h"
#include "analysis/takeoff.h"
#include "formats/ifc/model/axes.h"
#include "formats/ifc/model/geometry.h"
#include "formats/ifc/model/lintel_properties.h"
#include "formats/ifc/write/face_sets.h"
#include "formats/ifc/write/openings.h"
#include "formats/ifc/write/properties.h"
#include "formats/ifc/write/spaces.h"
#include "formats/ifc/write/types.h"
#include "kernel/geometry/work.h"
#include "kernel/schedule/spawn_queue.h"
#include "wire/status_macros.h"

namespace lintel {
namespace ifc {
namespace {

// True if the matrix only turns and moves.
bool IsRigid(const Matrix& matrix) {
  const std::optional<Transform> transform = Decomposed(matrix);
  return transform && Length(transform->scale - Vec3{1, 1, 1}) < 1e-9;
}

class Writer {
 public:
  explicit Writer(const Model& model) : model_(model) {}

  std::string Write() && {
    const std::deque<PlacedNode> nodes = PlaceVisible(model_);
    for (const PlacedNode& placed : nodes) {
      if (Work::Halted()) return "";
      const Traits::Class category = placed.node->traits->category;
      if (category == Traits::Class::kSite ||
          category == Traits::Class::kBuilding) {
        structure_.Around(placed);
      }
      if (placed.level == &placed) NoteOutsideWalls(placed);
      if (!DescribesSpace(*placed.node)) {
        AddNode(placed);
      } else if (placed.level != nullptr) {
        zones_[placed.level].push_back(&placed);
      } else {
        spaces_.AddZone(placed);
      }
    }
    for (const PlacedNode& placed : nodes) {
      if (placed.level == &placed) AddSpacesOf(placed);
      if (const auto parts = parts_.find(&placed); parts != parts_.end()) {
        document_.Add(IfcRelAggregates{document_.Root("parts", placed.id()),
                                       elements_.at(KeyOf(placed)),
                                       parts->second});
      }
    }
    openings_.Finish();
    structure_.Finish();
    types_.Write(document_);
    return document_.Finish();
  }

 private:
  // A node is known by the node that it is in, and by the id of the node that
  // it shows.
  using Key = std::pair<const PlacedNode*, std::string_view>;

  using Hole = OpeningWriter::Hole;

  static Key KeyOf(const PlacedNode& placed) {
    return {placed.level, placed.node->derived && placed.level != nullptr &&
                                  !placed.level->node->derived
                              ? placed.id()
                              : placed.node->look().id()};
  }

  void NoteOutsideWalls(const PlacedNode& level) {
    structure_.Around(level);
    for (const std::string_view wall : OutsideWallsOn(model_, *level.node)) {
      external_.insert({&level, wall});
    }
  }

  void AddSpacesOf(const PlacedNode& level) {
    const auto boundary_of = [&](std::string_view id) {
      const auto element = elements_.find({&level, id});
      return Boundary{element != elements_.end() ? element->second : Ref{},
                      external_.contains({&level, id})};
    };
    spaces_.AddLevel(level, zones_[&level], boundary_of);
  }

  // Whatever fills a hole is a door or a window, even if it is an item.
  Identity IdentityOf(const ModelNode& node, const Hole* hole) const {
    const Traits& traits = *node.traits;
    TypeKey key = traits.type_key != nullptr
                      ? traits.type_key(model_.ViewOf(node))
                      : TypeKey();
    const v1::Ifc* const ifc =
        node.look().has_ifc() ? &node.look().ifc() : nullptr;
    if (hole == nullptr || node.look().has_element()) {
      return {node.counted_as(), traits.ifc_class, traits.ifc_type,
              std::move(key), ifc};
    }
    return hole->is_door
               ? Identity("door", "IfcDoor", "DOOR", std::move(key), ifc)
               : Identity("window", "IfcWindow", "WINDOW", std::move(key), ifc);
  }

  // An element that was read from a file gets no common properties that it
  // lacked.
  Properties PropertiesFor(const PlacedNode& placed, const Identity& identity,
                           const Hole* hole) {
    const v1::Node& node = placed.node->look();
    if (hole != nullptr && external_.contains(KeyOf(*placed.parent))) {
      external_.insert(KeyOf(placed));
    }
    Properties properties = PropertiesOf(node);
    if (!node.has_ifc()) {
      AddCommonProperties(identity.element_class->name,
                          external_.contains(KeyOf(placed)), properties);
    }
    const bool on_level =
        placed.level != nullptr && placed.parent == placed.level;
    if (node.has_door() || node.has_window() ||
        (node.has_item() && hole != nullptr) ||
        (on_level &&
         (node.has_wall() || node.has_slab() || node.has_ceiling() ||
          node.has_column() || node.has_beam()))) {
      AddDefinition(node, on_level || hole != nullptr, properties);
    } else if (node.has_element()) {
      AddLintelProperty(kDefinition, std::string(kDefinitionOfMesh),
                        properties);
    }
    return properties;
  }

  void AddNode(const PlacedNode& placed) {
    const ModelNode& node = *placed.node;
    std::vector<Part> parts = node.PartsWith(Part::Role::kStructure);
    if (parts.empty() && !(node.look().has_element() && node.look().has_ifc() &&
                           !node.carrier)) {
      return;
    }
    if (const Division* division = volumes_.DivisionOf(model_, node)) {
      AddBuiltInWalls(placed, *division);
      parts = division->rest;
    }
    const Hole* const hole = openings_.HoleOf(placed);
    const Identity identity = IdentityOf(node, hole);
    const Element element =
        AddElement(placed, "element", identity, parts, placed.id());
    elements_[KeyOf(placed)] = element.ref;
    AddPropertySets(document_, PropertiesFor(placed, identity, hole),
                    placed.id(), element.ref);
    AddQuantities(document_, identity.element_class->name,
                  TakeoffOf(model_, placed, volumes_), placed.id(),
                  element.ref);
    openings_.Fill(placed, element.ref);
    openings_.AddOpeningsOf(placed, element);
    AddTrims(placed, element);
  }

  void AddTrims(const PlacedNode& placed, const Element& host) {
    const std::vector<Part> trims = placed.node->PartsWith(Part::Role::kTrim);
    if (trims.empty()) return;
    const Element trim = AddElement(
        placed, "trim", {"trim", "IfcCovering", "MOLDING"}, trims, placed.id());
    Properties properties;
    AddLintelProperty(kTrimOf, host.global_id, properties);
    AddPropertySets(document_, properties, DerivedId(placed.id(), "trim"),
                    trim.ref);
  }

  void AddBuiltInWalls(const PlacedNode& placed, const Division& division) {
    const std::string id = DerivedId(placed.id(), "walls");
    const Element element = AddElement(
        placed, "walls", {"wall", "IfcWall", "SOLIDWALL"}, division.walls, id);
    Properties properties;
    AddCommonProperties("IfcWall", /*external=*/true, properties);
    AddPropertySets(document_, properties, id, element.ref);
    AddQuantities(document_, "IfcWall",
                  TakeoffOfWalls(division, placed, volumes_), id, element.ref);
  }

  // `role` is "element" for the node's own, and tells apart any others that it
  // has.
  Element AddElement(const PlacedNode& placed, std::string_view role,
                     const Identity& identity, absl::Span<const Part> parts,
                     const std::string& tag) {
    const ModelNode& node = *placed.node;
    const bool is_own = role == "element";
    SweptSolid solid;
    const bool swept = is_own && node.traits->sweep != nullptr &&
                       IsRigid(placed.world) &&
                       node.traits->sweep(model_.ViewOf(node), solid);
    SweptSolid holes =
        swept && node.look().has_slab() ? TakeHoles(solid) : SweptSolid();
    // A wall's placement is on its axis, and a door's has it open toward IFC's
    // +Y.
    Matrix frame = placed.world *
                   Matrix{.origin = AtHeight(
                              solid.axis ? solid.axis->start() : Vec2{}, 0)};
    if (identity.key.turned) frame = frame * Matrix::Of({.scale = {-1, 1, -1}});
    const Place place =
        AddPlacement(document_, frame, structure_.Around(placed).place);
    IfcElement entity = {
        is_own ? document_.ProductOf(placed, role, placed.id())
               : IfcProduct{document_.Root(role, placed.id(), placed.title())},
        is_own && node.look().ifc().has_tag() ? node.look().ifc().tag() : tag,
        identity.OwnAttributes()};
    entity.product.placement = place.ref;
    if (!parts.empty()) {
      entity.product.representation = AddShape(
          node, parts, solid, swept, Within(place.world, placed.world));
    }
    const Ref ref = document_.Add(entity, identity.element_class->name);
    HolderOf(placed).push_back(ref);
    types_.Add(identity, ref);
    if (!parts.empty() || !node.look().ifc().layers().empty()) {
      document_.Add(IfcRelAssociatesMaterial{
          document_.Root(absl::StrCat(role, " layers"), placed.id()),
          {ref},
          styles_.MaterialOf(node, parts, solid)});
    }
    return {ref, std::move(entity.product.root.global_id), place, swept,
            std::move(holes)};
  }

  // Returns the list that the node's elements join: the parts of its parent, if
  // both are `element` nodes, and otherwise the contents of its storey. A door
  // is no part of a wall.
  Refs& HolderOf(const PlacedNode& placed) {
    const PlacedNode* const parent = placed.parent;
    const bool is_part =
        placed.node->look().has_element() && parent != nullptr &&
        parent->node->look().has_element() &&
        elements_.contains(KeyOf(*parent)) &&
        (placed.node->traits->category != Traits::Class::kOpening ||
         parent->node->parts.list.empty());
    return is_part ? parts_[parent] : structure_.Around(placed).elements;
  }

  Ref AddShape(const ModelNode& node, absl::Span<const Part> parts,
               const SweptSolid& solid, bool swept, const Matrix& placement) {
    IfcProductDefinitionShape shape = {
        .representations = {
            swept ? AddSweptSolid(document_, solid, placement,
                                  styles_.StyleOf(node, MainSlotOf(parts)))
                  : face_sets_.Represent(node, parts, placement)}};
    if (const Ref axis = AddAxis(document_, solid, placement)) {
      shape.representations.push_back(axis);
    }
    return document_.Add(shape);
  }

  const Model& model_;
  Document document_{model_};
  StyleWriter styles_{model_, document_};
  FaceSetWriter face_sets_{model_, document_, styles_};
  Structure structure_{model_.resources->project(), document_};
  Types types_;
  OpeningWriter openings_{model_, document_};
  SpaceWriter spaces_{model_, document_, structure_, types_};
  Volumes volumes_;
  // The elements, and those that have a face outside, by their levels.
  absl::flat_hash_map<Key, Ref> elements_;
  absl::flat_hash_set<Key> external_;
  absl::flat_hash_map<const PlacedNode*, Refs> parts_;
  absl::flat_hash_map<const PlacedNode*, std::vector<const PlacedNode*>> zones_;
};

}  // namespace
}  // namespace ifc

absl::StatusOr<std::string> WriteIfc(const Model& model) {
  RETURN_IF_ERROR(BuildRooms(model));
  return ifc::Writer(model).Write();
}

}  // namespace lintel
