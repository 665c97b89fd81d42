#include "formats/ifc/structure.h"

namespace lintel::ifc {
namespace {

// Returns the node or its nearest ancestor of that category, or null.
const PlacedNode* Nearest(const PlacedNode* placed, Traits::Class category) {
  while (placed != nullptr && placed->node->traits->category != category) {
    placed = placed->parent;
  }
  return placed;
}

}  // namespace

Structure::Structure(Step& step, Shapes& shapes)
    : step_(step), shapes_(shapes) {
  std::vector<Ref> units;
  for (const auto& [measure, unit] :
       {std::pair(".LENGTHUNIT.", ".METRE."),
        std::pair(".AREAUNIT.", ".SQUARE_METRE."),
        std::pair(".VOLUMEUNIT.", ".CUBIC_METRE."),
        std::pair(".PLANEANGLEUNIT.", ".RADIAN.")}) {
    units.push_back(step.Add("IFCSIUNIT", "*", measure, kNone, unit));
  }
  containers_.push_back(
      {"project", step.Add("IFCPROJECT", Guid("project", ""), kNone,
                           "'Project'", "$,$,$,$", List(shapes.context()),
                           step.Add("IFCUNITASSIGNMENT", ListOf(units)))});
}

Structure::Container& Structure::Ensure(std::string_view entity,
                                        const PlacedNode* placed,
                                        Container& parent,
                                        std::string_view tail) {
  const std::string key = placed != nullptr
                              ? "node " + placed->id()
                              : absl::StrCat(entity, " of ", parent.key);
  Container*& known = by_key_[key];
  if (known != nullptr) return *known;
  const Place place = shapes_.PlaceAt(
      placed != nullptr ? placed->world : parent.place.world, parent.place);
  const std::string name = placed != nullptr     ? placed->title()
                           : entity == "IFCSITE" ? "Site"
                                                 : "Building";
  parent.parts.push_back(step_.Add(entity, Guid("container", key), kNone,
                                   Text(name), "$,$", place.ref,
                                   "$,$,.ELEMENT.", tail));
  return *(known = &containers_.emplace_back(
               Container{key, parent.parts.back(), place}));
}

Structure::Container& Structure::SiteOf(const PlacedNode* placed) {
  return Ensure("IFCSITE", Nearest(placed, Traits::Class::kSite),
                containers_.front(), "$,$,$,$,$");
}

Structure::Container& Structure::BuildingOf(const PlacedNode* placed) {
  return Ensure("IFCBUILDING", Nearest(placed, Traits::Class::kBuilding),
                SiteOf(placed), "$,$,$");
}

Structure::Container& Structure::StoreyOf(const PlacedNode& level) {
  return Ensure("IFCBUILDINGSTOREY", &level, BuildingOf(&level),
                Real(level.node->transform.position.y));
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
      step_.Add("IFCRELAGGREGATES", Guid("parts", key), "$,$,$", ref,
                ListOf(parts));
    }
    if (!elements.empty()) {
      step_.Add("IFCRELCONTAINEDINSPATIALSTRUCTURE", Guid("contents", key),
                "$,$,$", ListOf(elements), ref);
    }
  }
}

}  // namespace lintel::ifc
