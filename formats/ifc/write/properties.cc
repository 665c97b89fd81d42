#include "formats/ifc/write/properties.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "formats/ifc/model/classes.h"
#include "formats/ifc/model/lintel_properties.h"
#include "formats/json/text.h"
#include "google/protobuf/json/json.h"

namespace lintel::ifc {
namespace {

// The names of a class's base quantities. An empty one means that it has no
// such quantity.
struct QuantityNames {
  // The class, without "Ifc".
  std::string_view of;
  std::string_view length;
  std::string_view gross_area;
  std::string_view net_area;
  std::string_view volume;
  std::string_view height;
};

constexpr QuantityNames kQuantities[] = {
    {"Wall", "Length", "GrossSideArea", "NetSideArea", "NetVolume"},
    {"Slab", "Perimeter", "GrossArea", "NetArea", "NetVolume"},
    {"Covering", "", "GrossArea", "NetArea"},
    {"Door", "Width", "Area"},
    {"Window", "Width", "Area"},
    {"Roof", "", "", "NetArea"},
    {"Column", "Length", "", "", "NetVolume"},
    {"Beam", "Length", "", "", "NetVolume"},
    {"Member", "Length", "", "", "NetVolume"},
    {"Footing", "Length", "", "", "NetVolume"},
    {"Chimney", "Length"},
    {"Railing", "Length"},
    {"Space", "NetPerimeter", "GrossFloorArea", "NetFloorArea", "NetVolume",
     "Height"},
};

// True if a rule of the type may refuse the number, as one of a positive length
// does 0.
bool MayRefuse(std::string_view type, double number) {
  if (absl::StrContains(type, "Normalised")) return number < 0 || number > 1;
  if (type == "IfcPHMeasure") return number < 0 || number > 14;
  return number <= 0 &&
         (absl::StrContains(type, "Positive") ||
          absl::StrContains(type, "Heating") ||
          (number < 0 && absl::StrContains(type, "NonNegative")));
}

// A value that does not fit its `measure` is written as a plain one.
Select ValueOf(const v1::Property& property) {
  using enum ValueType::Form;
  constexpr size_t kLongestLabel = 255;
  const ValueType* const type = FindValueType(TypeIdOf(property.measure()));
  const auto is = [&](ValueType::Form form) {
    return type != nullptr && type->form == form;
  };
  if (property.has_flag()) {
    return {is(kFlag) ? type->name : "IfcBoolean",
            Enum{property.flag() ? "T" : "F"}};
  }
  if (property.has_text()) {
    const bool is_long = CountCharacters(property.text()) > kLongestLabel;
    return {is_long     ? "IfcText"
            : is(kText) ? type->name
                        : "IfcLabel",
            property.text()};
  }
  const double number = property.number();
  if (type == nullptr || MayRefuse(type->name, number)) {
    return {"IfcReal", number};
  }
  if (is(kInteger) && number == std::round(number) && std::abs(number) < 1e15) {
    return {type->name, static_cast<int64_t>(number)};
  }
  return {is(kReal) ? type->name : "IfcReal", number};
}

}  // namespace

Properties PropertiesOf(const v1::Node& node) {
  return {node.properties().begin(), node.properties().end()};
}

void AddCommonProperties(std::string_view entity, bool external,
                         Properties& properties) {
  const auto add = [&](std::string_view name, bool flag) {
    const auto [entry, added] = properties.try_emplace(
        absl::StrCat("Pset_", entity.substr(3), "Common.", name));
    if (added) entry->second.set_flag(flag);
  };
  const bool bears =
      entity == "IfcSlab" || entity == "IfcColumn" || entity == "IfcBeam";
  if (bears || entity == "IfcWall") add("LoadBearing", bears || external);
  if (bears || entity == "IfcWall" || entity == "IfcDoor" ||
      entity == "IfcWindow" || entity == "IfcStair" || entity == "IfcSpace" ||
      entity == "IfcRoof") {
    add("IsExternal", external || entity == "IfcRoof");
  }
}

void AddLintelProperty(std::string_view name, std::string text,
                       Properties& properties) {
  v1::Property& property = properties[NameOfProperty(kLintelSet, name)];
  property.set_text(std::move(text));
  property.set_measure("IfcText");
}

void AddDefinition(const v1::Node& node, bool with_transform,
                   Properties& properties) {
  v1::Node own = node;
  v1::Node definition;
  v1::Node::GetReflection()->SwapFields(
      &own, &definition,
      {v1::Node::descriptor()->FindFieldByNumber(node.kind_case())});
  if (with_transform && node.has_transform()) {
    *definition.mutable_transform() = node.transform();
  }
  std::string json;
  if (google::protobuf::json::MessageToJsonString(definition, &json).ok()) {
    AddLintelProperty(kDefinition, std::move(json), properties);
  }
}

void AddPropertySets(Document& document, const Properties& properties,
                     std::string_view id, Ref object) {
  // Names that are cut to one length must still differ within their set.
  std::map<std::string, std::map<std::string, Ref>> sets;
  for (const auto& [whole, property] : properties) {
    const auto [set, name] = SetAndNameOf(whole);
    sets[set].try_emplace(std::string(Truncated(name, 255)),
                          document.Share(IfcPropertySingleValue{
                              .name = name, .value = ValueOf(property)}));
  }
  for (const auto& [name, values] : sets) {
    const std::string key = absl::StrCat(name, " of ", id);
    IfcPropertySet set = {document.Root("properties", key, name)};
    for (const auto& [each, value] : values) set.properties.push_back(value);
    document.Add(IfcRelDefinesByProperties{
        document.Root("described", key), {object}, {"", document.Add(set)}});
  }
}

void AddQuantities(Document& document, std::string_view entity,
                   const Takeoff& takeoff, std::string_view id, Ref object) {
  const auto* const names =
      std::ranges::find(kQuantities, entity.substr(3), &QuantityNames::of);
  if (names == std::end(kQuantities)) return;
  Refs quantities;
  const auto add = [&](std::string_view type, std::string_view name,
                       double value) {
    if (name.empty() || !(value > 0)) return;
    quantities.push_back(document.Add(
        IfcPhysicalSimpleQuantity{.name = std::string(name), .value = value},
        type));
  };
  add("IfcQuantityLength", names->length, takeoff.length);
  add("IfcQuantityLength", names->height, takeoff.height);
  add("IfcQuantityArea", names->gross_area, takeoff.gross_area);
  add("IfcQuantityArea", names->net_area, takeoff.net_area);
  add("IfcQuantityVolume", names->volume, takeoff.volume);
  if (quantities.empty()) return;
  const Ref set = document.Add(IfcElementQuantity{
      document.Root("quantities", id,
                    absl::StrCat("Qto_", names->of, "BaseQuantities")),
      "BaseQuantities", quantities});
  document.Add(IfcRelDefinesByProperties{
      document.Root("quantified", id), {object}, {"", set}});
}

}  // namespace lintel::ifc
