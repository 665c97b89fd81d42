#include "formats/ifc/read/descriptions.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "formats/ifc/model/classes.h"
#include "formats/ifc/model/products.h"
#include "formats/ifc/read/properties.h"

namespace lintel::ifc {
namespace {

std::string_view WordAt(const Remaining& own, int index) {
  const Enum* const word = index >= 0 && std::cmp_less(index, own.values.size())
                               ? std::get_if<Enum>(&own.values[index].value)
                               : nullptr;
  return word != nullptr && word->word != "NOTDEFINED" ? word->word : "";
}

void SetUnlessEmpty(std::string text, std::string* (v1::Ifc::*field)(),
                    v1::Ifc& ifc) {
  if (!text.empty()) *(ifc.*field)() = std::move(text);
}

class Describer {
 public:
  Describer(GeometryReader& reader, const Relations& relations,
            Product& product)
      : reader_(reader),
        relations_(relations),
        links_(relations.LinksOf(product.ref)),
        class_(FindElementClass(TypeIdOf(product.entity))),
        product_(product),
        ifc_(*product.node.mutable_ifc()) {}

  void Describe() {
    if (IsFilling()) ifc_.set_operation("NOTDEFINED");
    if (links_.type) ReadType();
    Recover();
    if (product_.role == Product::Role::kSpace) {
      ReadNamesOfSpace();
    } else if (product_.role <= Product::Role::kStorey) {
      ReadNamesOfPlace();
    } else {
      ReadNames();
    }
    Recover();
    for (const Ref set : links_.property_sets) {
      ReadPropertySet(reader_, set, product_);
    }
    if (const Ref material = links_.material
                                 ? links_.material
                                 : relations_.LinksOf(links_.type).material) {
      ReadMaterial(material);
    }
    Recover();
  }

 private:
  void Recover() {
    if (!reader_.ok()) product_.faults.push_back(reader_.Recover());
  }

  void SetOwn(std::string_view predefined_type, std::string_view operation) {
    SetUnlessEmpty(absl::AsciiStrToUpper(predefined_type),
                   &v1::Ifc::mutable_predefined_type, ifc_);
    if (!operation.empty()) {
      ifc_.set_operation(absl::AsciiStrToUpper(operation));
    }
  }

  void SetNames(IfcProduct entity) {
    if (!entity.root.name.empty()) {
      product_.node.set_name(std::move(entity.root.name));
    }
    SetUnlessEmpty(std::move(entity.root.description),
                   &v1::Ifc::mutable_description, ifc_);
    SetUnlessEmpty(std::move(entity.object_type), &v1::Ifc::mutable_object_type,
                   ifc_);
  }

  void ReadNames() {
    SetNames(reader_.As<IfcProduct>(product_.ref));
    // A proxy of the old sort has a type where an element has its tag.
    if (product_.role != Product::Role::kElement || product_.Is("IfcProxy")) {
      return;
    }
    auto element = reader_.As<IfcElement>(product_.ref);
    ifc_.set_entity(product_.entity);
    SetUnlessEmpty(std::move(element.tag), &v1::Ifc::mutable_tag, ifc_);
    const int index = class_ != nullptr ? class_->element.predefined_type : 0;
    SetOwn(WordAt(element.own, index),
           IsFilling() ? WordAt(element.own, index + 1) : "");
  }

  void ReadNamesOfPlace() {
    auto place = reader_.As<IfcSpatialStructureElement>(product_.ref);
    SetUnlessEmpty(std::move(place.long_name), &v1::Ifc::mutable_long_name,
                   ifc_);
    SetNames(std::move(place.product));
  }

  // A space's Name is its number, and its LongName what people call it.
  void ReadNamesOfSpace() {
    auto space = reader_.As<IfcSpatialStructureElement>(product_.ref);
    SetUnlessEmpty(space.product.root.name, &v1::Ifc::mutable_tag, ifc_);
    if (!space.long_name.empty()) {
      space.product.root.name = std::move(space.long_name);
    }
    SetNames(std::move(space.product));
    if (!product_.Is("IfcSpace")) return;
    SetOwn(reader_.As<IfcSpace>(product_.ref).predefined_type.word, "");
  }

  bool IsFilling() const {
    return product_.Is("IfcDoor") || product_.Is("IfcWindow");
  }

  // An element of a general class may have the type of a more exact one.
  const ElementClass* ClassOfType() {
    if (class_ == nullptr || class_->type.predefined_type >= 0) return class_;
    std::string_view name = reader_.ClassOf(links_.type);
    if (!absl::EndsWithIgnoreCase(name, "Type")) return nullptr;
    name.remove_suffix(4);
    return FindElementClass(TypeIdOf(name));
  }

  // A type's own attributes start with ElementType, except in IFC2X3's styles
  // of doors and windows.
  void ReadType() {
    auto type = reader_.As<IfcTypeProduct>(links_.type);
    SetUnlessEmpty(std::move(type.root.name), &v1::Ifc::mutable_type_name,
                   ifc_);
    SetUnlessEmpty(std::move(type.root.global_id), &v1::Ifc::mutable_type_id,
                   ifc_);
    if (reader_.TypeOf(links_.type) == TypeIdOf("IfcDoorStyle")) {
      SetOwn("", WordAt(type.own, 0));
    } else if (reader_.TypeOf(links_.type) == TypeIdOf("IfcWindowStyle")) {
      SetOwn("", WordAt(type.own, 1));
    } else if (const ElementClass* const of = ClassOfType();
               of != nullptr && of->type.predefined_type >= 0) {
      if (of != class_) ifc_.set_type_entity(of->name);
      SetOwn(WordAt(type.own, 1 + of->type.predefined_type),
             IsFilling() ? WordAt(type.own, 2) : "");
    }
    for (const Ref set : type.property_sets) {
      ReadPropertySet(reader_, set, product_);
    }
  }

  void ReadLayers(Ref ref, bool positive) {
    constexpr int kMostLayers = 64;
    std::vector<Makeup::Layer>& layers = product_.makeup.layers;
    auto set = reader_.Get<IfcMaterialLayerSet>(ref);
    SetUnlessEmpty(std::move(set.name), &v1::Ifc::mutable_layer_set, ifc_);
    for (const Ref each : set.layers) {
      const auto layer = reader_.As<IfcMaterialLayer>(each);
      layers.push_back({layer.material, reader_.Metres(each, layer.thickness)});
      if (layers.size() > kMostLayers) reader_.Fail(ref, "has over 64 layers");
      v1::Ifc::Layer& kept = *ifc_.add_layers();
      kept.set_thickness(std::round(std::abs(layers.back().thickness) * 1e9) /
                         1e9);
      if (layer.material) kept.set_material(AddMaterial(layer.material));
    }
    if (!positive) std::ranges::reverse(layers);
    if (reader_.ok()) return;
    layers.clear();
    ifc_.clear_layers();
  }

  void ReadMaterial(Ref material) {
    const StepReader::Nested nested(reader_, material);
    Refs parts;
    switch (reader_.TypeOf(material)) {
      case kType<IfcMaterial>:
        AddMaterial(material);
        return;
      case kType<IfcMaterialLayerSet>:
        return ReadLayers(material, /*positive=*/!product_.Is("IfcSlab"));
      case kType<IfcMaterialLayerSetUsage>: {
        const auto usage = reader_.As<IfcMaterialLayerSetUsage>(material);
        // A slab's own Z may point down.
        const bool upside_down =
            product_.Is("IfcSlab") && product_.world.axes[1].y < 0;
        return ReadLayers(usage.set,
                          (usage.sense.word != "NEGATIVE") != upside_down);
      }
      case kType<IfcMaterialList>:
        parts = reader_.As<IfcMaterialList>(material).materials;
        break;
      case kType<IfcMaterialConstituentSet>:
      case TypeIdOf("IfcMaterialProfileSet"):
        parts = reader_.As<IfcMaterialConstituentSet>(material).constituents;
        break;
      case kType<IfcMaterialConstituent>:
      case TypeIdOf("IfcMaterialProfile"):
        parts = {reader_.As<IfcMaterialConstituent>(material).material};
        break;
      case kType<IfcMaterialProfileSetUsage>:
        parts = {reader_.As<IfcMaterialProfileSetUsage>(material).set};
        break;
      case kType<IfcMaterialLayer>:
        parts = {reader_.As<IfcMaterialLayer>(material).material};
        break;
      default:
        return;
    }
    for (const Ref part : parts) {
      if (part) ReadMaterial(part);
    }
  }

  // Returns the material's name.
  std::string AddMaterial(Ref material) {
    constexpr int kMostMaterials = 64;
    std::string name = reader_.As<IfcMaterial>(material).name;
    if (!product_.makeup.material) product_.makeup.material = material;
    if (!name.empty() && ifc_.materials_size() < kMostMaterials &&
        std::ranges::count(ifc_.materials(), name) == 0) {
      ifc_.add_materials(name);
    }
    return name;
  }

  GeometryReader& reader_;
  const Relations& relations_;
  const Links& links_;
  // This is null if IFC4 lacks the class.
  const ElementClass* const class_;
  Product& product_;
  v1::Ifc& ifc_;
};

// Returns degrees from degrees, minutes, seconds and millionths of a second.
double DegreesOf(absl::Span<const int64_t> parts) {
  constexpr double kInADegree[] = {1, 60, 3600, 3600e6};
  double degrees = 0;
  for (size_t i = 0; i < std::min<size_t>(parts.size(), 4); ++i) {
    degrees += static_cast<double>(parts[i]) / kInADegree[i];
  }
  return degrees;
}

void ReadSite(GeometryReader& reader, Ref ref, v1::Project& project) {
  const auto site = reader.As<IfcSite>(ref);
  const double latitude = DegreesOf(site.latitude);
  const double longitude = DegreesOf(site.longitude);
  if (!site.latitude.empty() && std::abs(latitude) <= 90) {
    project.set_latitude(latitude);
  }
  if (!site.longitude.empty() && std::abs(longitude) <= 360) {
    project.set_longitude(std::remainder(longitude, 360));
  }
  if (site.elevation) {
    project.set_elevation(reader.Metres(ref, *site.elevation));
  }
}

void SetOrigin(const Vec3& origin, Vec2 x_axis, v1::Project::MapPlace& place) {
  place.set_easting(origin.x);
  place.set_northing(origin.y);
  place.set_height(origin.z);
  if (AngleOf(x_axis) != 0) place.set_rotation(AngleOf(x_axis));
}

void ReadMapConversion(GeometryReader& reader, Ref ref,
                       v1::Project::MapPlace& place) {
  const auto conversion = reader.As<IfcMapConversion>(ref);
  const auto system = reader.As<IfcProjectedCRS>(conversion.target);
  const double unit = system.unit ? Units::ScaleOf(reader, system.unit)
                                  : reader.units().length();
  const Vec3 origin =
      Vec3{conversion.eastings, conversion.northings, conversion.height} * unit;
  if (!IsInRange(origin)) return reader.Fail(ref, "is not on the earth");
  if (!system.name.empty()) place.set_system(system.name);
  SetOrigin(
      origin,
      {conversion.x_abscissa.value_or(1), conversion.x_ordinate.value_or(0)},
      place);
  // Many programs leave the change of units out of the scale.
  for (const double units : {unit / reader.units().length(), 1.0}) {
    const double scale = conversion.scale.value_or(1) * units;
    if (scale != 1 && std::abs(scale - 1) < 0.1) place.set_scale(scale);
  }
}

// With no map conversion, a context's own coordinate system may hold the offset
// to a survey's.
void ReadContext(GeometryReader& reader, Ref ref, v1::Project& project) {
  const auto context = reader.As<IfcGeometricRepresentationContext>(ref);
  const Vec3 north = reader.Direction(context.true_north, {0, 1, 0});
  if (const double angle = AngleOf({north.y, -north.x});
      std::abs(angle) > 1e-9) {
    project.set_north(angle);
  }
  if (const Matrix system = reader.Axes(context.coordinate_system);
      Length(system.origin) > 0) {
    SetOrigin(system.origin, {system.axes[0].x, system.axes[0].y},
              *project.mutable_map_place());
  }
}

}  // namespace

void ReadDescription(GeometryReader& reader, const Relations& relations,
                     Product& product) {
  Describer(reader, relations, product).Describe();
}

v1::Project ReadProject(GeometryReader& reader, const Relations& relations,
                        Ref site, std::vector<std::string>& faults) {
  v1::Project project;
  const auto entity = reader.As<IfcProject>(relations.project);
  if (!entity.root.global_id.empty()) project.set_id(entity.root.global_id);
  if (!entity.root.name.empty()) project.set_name(entity.root.name);
  for (const Ref context : entity.contexts) {
    if (reader.TypeOf(context) != kType<IfcGeometricRepresentationContext>) {
      continue;
    }
    ReadContext(reader, context, project);
    break;
  }
  if (site) ReadSite(reader, site, project);
  if (relations.map_conversion) {
    ReadMapConversion(reader, relations.map_conversion,
                      *project.mutable_map_place());
  }
  if (!reader.ok()) faults.push_back(reader.Recover());
  Product described = {};
  for (const Ref set : relations.LinksOf(relations.project).property_sets) {
    ReadPropertySet(reader, set, described);
  }
  *project.mutable_properties() = described.node.properties();
  std::ranges::move(described.faults, std::back_inserter(faults));
  return project;
}

}  // namespace lintel::ifc
