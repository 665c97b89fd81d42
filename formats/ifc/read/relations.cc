#include "formats/ifc/read/relations.h"

#include "absl/base/no_destructor.h"
#include "formats/ifc/model/geometry.h"
#include "formats/ifc/model/products.h"

namespace lintel::ifc {
namespace {

// Returns the surface style of an IfcStyledItem. In IFC2X3 it is wrapped in an
// assignment.
Ref SurfaceStyleOf(StepReader& reader, const IfcStyledItem& styled) {
  for (const Ref style : styled.styles) {
    if (reader.TypeOf(style) == kType<IfcSurfaceStyle>) return style;
    if (reader.TypeOf(style) != kType<IfcPresentationStyleAssignment>) continue;
    for (const Select& each :
         reader.As<IfcPresentationStyleAssignment>(style).styles) {
      const Ref* const inner = std::get_if<Ref>(&each.value);
      if (inner != nullptr && reader.TypeOf(*inner) == kType<IfcSurfaceStyle>)
        return *inner;
    }
  }
  return {};
}

void AddMaterialStyle(StepReader& reader, Ref ref, Relations& relations) {
  const auto definition = reader.As<IfcMaterialDefinitionRepresentation>(ref);
  for (const Ref each : definition.representations) {
    for (const Ref item : reader.As<IfcShapeRepresentation>(each).items) {
      if (const Ref style =
              SurfaceStyleOf(reader, reader.Get<IfcStyledItem>(item))) {
        relations.material_styles.try_emplace(definition.material, style);
      }
    }
  }
}

// IFC4 lets one relation name a list of sets.
void AddProperties(StepReader& reader, Ref ref, Relations& relations) {
  const auto relation = reader.As<IfcRelDefinesByProperties>(ref);
  Refs sets;
  if (const Ref* set = std::get_if<Ref>(&relation.definition.value))
    sets = {*set};
  if (const auto* list =
          std::get_if<std::vector<int64_t>>(&relation.definition.value)) {
    for (const int64_t number : *list)
      sets.push_back({static_cast<uint32_t>(number)});
  }
  if (!reader.Spend(sets.size() * relation.objects.size())) return;
  for (const Ref object : relation.objects) {
    Refs& own = relations.links[object].property_sets;
    own.insert(own.end(), sets.begin(), sets.end());
  }
}

void AddRelation(StepReader& reader, const StepFile::Entry& entry,
                 Relations& relations) {
  const Ref ref = entry.ref;
  const auto link = [&](absl::Span<const Ref> objects, Ref Links::* field,
                        Ref to) {
    for (const Ref object : objects) relations.links[object].*field = to;
  };
  switch (entry.type) {
    case kType<IfcRelAggregates>: {
      const auto relation = reader.As<IfcRelAggregates>(ref);
      return link(relation.parts, &Links::whole, relation.whole);
    }
    case kType<IfcRelContainedInSpatialStructure>: {
      const auto relation = reader.As<IfcRelContainedInSpatialStructure>(ref);
      return link(relation.elements, &Links::container, relation.container);
    }
    case kType<IfcRelVoidsElement>: {
      const auto relation = reader.As<IfcRelVoidsElement>(ref);
      return link({relation.opening}, &Links::host, relation.host);
    }
    case kType<IfcRelFillsElement>: {
      const auto relation = reader.As<IfcRelFillsElement>(ref);
      return link({relation.opening}, &Links::filling, relation.filling);
    }
    case kType<IfcRelDefinesByType>: {
      const auto relation = reader.As<IfcRelDefinesByType>(ref);
      return link(relation.objects, &Links::type, relation.type);
    }
    case kType<IfcRelAssociatesMaterial>: {
      const auto relation = reader.As<IfcRelAssociatesMaterial>(ref);
      return link(relation.objects, &Links::material, relation.material);
    }
    case kType<IfcRelDefinesByProperties>:
      return AddProperties(reader, ref, relations);
    case kType<IfcStyledItem>: {
      const auto styled = reader.As<IfcStyledItem>(ref);
      if (const Ref style = SurfaceStyleOf(reader, styled)) {
        relations.styles.of_items[styled.item] = style;
      }
      return;
    }
    case kType<IfcIndexedColourMap>:
      relations.styles.colour_maps[reader.As<IfcIndexedColourMap>(ref).faces] =
          ref;
      return;
    case kType<IfcMaterialDefinitionRepresentation>:
      return AddMaterialStyle(reader, ref, relations);
    case kType<IfcProject>:
      relations.project = ref;
      return;
    case kType<IfcMapConversion>:
    case TypeIdOf("IfcMapConversionScaled"):
    case TypeIdOf("IfcRigidOperation"):
      relations.map_conversion = ref;
      return;
    default:
      return;
  }
}

}  // namespace

Relations Relations::Of(const StepFile& file,
                        std::vector<std::string>& faults) {
  Relations relations;
  StepReader reader(file);
  for (const StepFile::Entry& entry : file.entries()) {
    AddRelation(reader, entry, relations);
    if (!reader.ok()) faults.push_back(reader.Recover());
  }
  return relations;
}

const Links& Relations::LinksOf(Ref object) const {
  static const absl::NoDestructor<Links> none;
  const auto found = links.find(object);
  return found == links.end() ? *none : found->second;
}

}  // namespace lintel::ifc
