#include "formats/ifc/write/structure.h"

#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "formats/ifc/write/properties.h"

namespace lintel::ifc {
namespace {

// Returns the node or its nearest ancestor of that category, or null.
const PlacedNode* Nearest(const PlacedNode* placed, Traits::Class category) {
  while (placed != nullptr && placed->node->traits->category != category) {
    placed = placed->parent;
  }
  return placed;
}

// Returns degrees, minutes, seconds and millionths of a second, all of one
// sign.
ListOf<int64_t> Sexagesimal(double degrees) {
  const int64_t all = std::llround(degrees * 3600e6);
  return {all / 3'600'000'000, all / 60'000'000 % 60, all / 1'000'000 % 60,
          all % 1'000'000};
}

Ref AddUnits(Document& document) {
  IfcUnitAssignment assignment;
  for (const auto& [type, name] :
       {std::pair("LENGTHUNIT", "METRE"), std::pair("AREAUNIT", "SQUARE_METRE"),
        std::pair("VOLUMEUNIT", "CUBIC_METRE"),
        std::pair("PLANEANGLEUNIT", "RADIAN")}) {
    assignment.units.push_back(
        document.Add(IfcSIUnit{.type = {type}, .name = {name}}));
  }
  return document.Add(assignment);
}

void AddMapConversion(const v1::Project::MapPlace& place, Document& document) {
  const Ref system = document.Add(
      IfcProjectedCRS{place.system().empty() ? "Unknown" : place.system()});
  document.Add(IfcMapConversion{document.model_context(), system,
                                place.easting(), place.northing(),
                                place.height(), std::cos(place.rotation()),
                                std::sin(place.rotation()), place.scale()});
}

}  // namespace

Structure::Structure(const v1::Project& project, Document& document)
    : project_(project), document_(document) {
  containers_.push_back(
      {"project", document.Add(IfcProject{
                      .root = document.Root(
                          "project", "",
                          project.name().empty() ? "Project" : project.name(),
                          document.project_id()),
                      .contexts = {document.model_context()},
                      .units = AddUnits(document)})});
  AddPropertySets(document,
                  {project.properties().begin(), project.properties().end()},
                  "the project", containers_.front().ref);
  if (project.has_map_place()) AddMapConversion(project.map_place(), document);
}

template <typename Entity>
Structure::Container& Structure::Ensure(Entity entity, const PlacedNode* placed,
                                        Container& parent) {
  const std::string_view name = NameOfEntity<Entity>();
  const std::string key =
      placed != nullptr
          ? "node " + placed->id()
          : absl::StrCat(absl::AsciiStrToUpper(name), " of ", parent.key);
  Container*& known = by_key_[key];
  if (known != nullptr) return *known;
  const Place place = AddPlacement(
      document_, placed != nullptr ? placed->world : parent.place.world,
      parent.place);
  entity.spatial.product =
      placed != nullptr
          ? document_.ProductOf(*placed, "container", key)
          : IfcProduct{document_.Root("container", key, name.substr(3))};
  entity.spatial.product.placement = place.ref;
  if (placed != nullptr) {
    entity.spatial.long_name = placed->node->look().ifc().long_name();
  }
  entity.spatial.composition = {"ELEMENT"};
  const Ref ref = parent.parts.emplace_back(document_.Add(entity));
  if (placed != nullptr) {
    AddPropertySets(document_, PropertiesOf(placed->node->look()), key, ref);
  }
  return *(known = &containers_.emplace_back(Container{key, ref, place}));
}

Structure::Container& Structure::SiteOf(const PlacedNode* placed) {
  IfcSite site;
  if (project_.has_latitude()) site.latitude = Sexagesimal(project_.latitude());
  if (project_.has_longitude()) {
    site.longitude = Sexagesimal(project_.longitude());
  }
  if (project_.has_elevation()) site.elevation = project_.elevation();
  return Ensure(std::move(site), Nearest(placed, Traits::Class::kSite),
                containers_.front());
}

Structure::Container& Structure::BuildingOf(const PlacedNode* placed) {
  return Ensure(IfcBuilding(), Nearest(placed, Traits::Class::kBuilding),
                SiteOf(placed));
}

Structure::Container& Structure::StoreyOf(const PlacedNode& level) {
  return Ensure(
      IfcBuildingStorey{.elevation = level.node->transform.position.y}, &level,
      BuildingOf(&level));
}

Structure::Container& Structure::Around(const PlacedNode& placed) {
  if (placed.level != nullptr) return StoreyOf(*placed.level);
  return Nearest(&placed, Traits::Class::kBuilding) != nullptr
             ? BuildingOf(&placed)
             : SiteOf(&placed);
}

void Structure::Finish() {
  for (const auto& [key, ref, place, parts, elements] : containers_) {
    if (!parts.empty()) {
      document_.Add(IfcRelAggregates{document_.Root("parts", key), ref, parts});
    }
    if (!elements.empty()) {
      document_.Add(IfcRelContainedInSpatialStructure{
          document_.Root("contents", key), elements, ref});
    }
  }
}

}  // namespace lintel::ifc
