#include "formats/ifc/read/relations.h"

#include <algorithm>
#include <array>

#include "absl/base/no_destructor.h"
#include "formats/ifc/model/geometry.h"
#include "formats/ifc/model/lintel_properties.h"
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
      if (inner != nullptr && reader.TypeOf(*inner) == kType<IfcSurfaceStyle>) {
        return *inner;
      }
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
  if (const Ref* set = std::get_if<Ref>(&relation.definition.value)) {
    sets = {*set};
  }
  if (const auto* list =
          std::get_if<std::vector<int64_t>>(&relation.definition.value)) {
    for (const int64_t number : *list) {
      sets.push_back({static_cast<uint32_t>(number)});
    }
  }
  if (!reader.Spend(sets.size() * relation.objects.size())) return;
  for (const Ref object : relation.objects) {
    reader.TypeOf(object);
    Refs& own = relations.links[object].property_sets;
    own.insert(own.end(), sets.begin(), sets.end());
  }
}

void CountLeftOut(StepReader& reader, const StepFile::Entry& entry,
                  Relations& relations) {
  constexpr std::string_view kLeftOut[] = {"IfcClassificationReference",
                                           "IfcDistributionSystem",
                                           "IfcDocumentReference",
                                           "IfcGroup",
                                           "IfcImageTexture",
                                           "IfcSystem",
                                           "IfcTask",
                                           "IfcZone"};
  static constexpr auto kTypes = [&] {
    std::array<TypeId, std::size(kLeftOut)> types;
    std::ranges::transform(kLeftOut, types.begin(), TypeIdOf);
    return types;
  }();
  if (const auto* const found = std::ranges::find(kTypes, entry.type);
      found != kTypes.end()) {
    ++relations.left_out[kLeftOut[found - kTypes.begin()]];
  } else if (entry.type == kType<IfcElementQuantity> &&
             AreBaseQuantities(reader.As<IfcRoot>(entry.ref).name)) {
    ++relations.left_out["IfcElementQuantity of base quantities"];
  }
}

// Asking for an entity's type records a fault if the file lacks it.
void AddRelation(StepReader& reader, const StepFile::Entry& entry,
                 Relations& relations) {
  const Ref ref = entry.ref;
  const auto link = [&](absl::Span<const Ref> objects, Ref Links::* field,
                        Ref to) {
    reader.TypeOf(to);
    for (const Ref object : objects) {
      reader.TypeOf(object);
      relations.links[object].*field = to;
    }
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
    case kType<IfcSurfaceStyle>:
      for (const Ref each : reader.As<IfcSurfaceStyle>(ref).styles) {
        reader.TypeOf(each);
      }
      return;
    case kType<IfcSurfaceStyleShading>:
    case TypeIdOf("IfcSurfaceStyleRendering"):
      reader.Get<IfcColourRgb>(reader.As<IfcSurfaceStyleShading>(ref).colour);
      return;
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
      return CountLeftOut(reader, entry, relations);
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
