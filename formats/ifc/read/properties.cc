#include "formats/ifc/read/properties.h"

#include <cmath>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "formats/ifc/model/classes.h"
#include "formats/ifc/model/lintel_properties.h"
#include "formats/ifc/model/products.h"

namespace lintel::ifc {
namespace {

// Returns a property with no value if `select` has none.
v1::Property PropertyOf(GeometryReader& reader, Select select, Ref unit = {}) {
  v1::Property property;
  const ValueType* const type = FindValueType(TypeIdOf(select.type));
  const std::string_view measure = type != nullptr ? type->name : "";
  if (auto* text = std::get_if<std::string>(&select.value)) {
    property.set_text(std::move(*text));
  } else if (const auto* word = std::get_if<Enum>(&select.value)) {
    if (word->word == "T" || word->word == "F") {
      property.set_flag(word->word == "T");
    }
  } else if (const auto* number = std::get_if<double>(&select.value)) {
    const double value = unit ? Units::Convert(reader, unit, measure, *number)
                              : reader.units().Convert(measure, *number);
    if (std::isfinite(value)) property.set_number(value);
  }
  if (!measure.empty() && measure != "IfcLabel" && measure != "IfcBoolean" &&
      measure != "IfcReal") {
    property.set_measure(measure);
  }
  return property;
}

v1::Property Joined(GeometryReader& reader, absl::Span<const Select> values,
                    std::string_view separator) {
  if (values.size() == 1) return PropertyOf(reader, values[0]);
  std::string text;
  for (const Select& value : values) {
    const v1::Property each = PropertyOf(reader, value);
    if (&value != values.begin()) text += separator;
    text += each.has_number() ? absl::StrCat(each.number())
            : each.has_flag() ? (each.flag() ? "true" : "false")
                              : each.text();
  }
  v1::Property property;
  if (!values.empty()) property.set_text(std::move(text));
  return property;
}

void Keep(std::string_view set, std::string_view name, v1::Property property,
          Product& product) {
  if (name.empty() || property.value_case() == v1::Property::VALUE_NOT_SET) {
    return;
  }
  if (set == kLintelSet && name == kDefinition) {
    product.stays_mesh = property.text() == kDefinitionOfMesh;
    if (!product.stays_mesh) product.definition = property.text();
  } else if (set == kLintelSet && name == kTrimOf) {
    product.trim_of = property.text();
  } else {
    (*product.node.mutable_properties())[NameOfProperty(set, name)] =
        std::move(property);
  }
}

// Returns the type of a quantity's value, or "" if `type` is no quantity.
std::string_view MeasureOfQuantity(TypeId type) {
  switch (type) {
    case TypeIdOf("IfcQuantityLength"):
      return "IfcLengthMeasure";
    case TypeIdOf("IfcQuantityArea"):
      return "IfcAreaMeasure";
    case TypeIdOf("IfcQuantityVolume"):
      return "IfcVolumeMeasure";
    case TypeIdOf("IfcQuantityWeight"):
      return "IfcMassMeasure";
    case TypeIdOf("IfcQuantityTime"):
      return "IfcTimeMeasure";
    case TypeIdOf("IfcQuantityCount"):
      return "IfcCountMeasure";
    case TypeIdOf("IfcQuantityNumber"):
      return "IfcReal";
    default:
      return "";
  }
}

void ReadQuantity(GeometryReader& reader, Ref ref, std::string_view set,
                  Product& product) {
  const std::string_view measure = MeasureOfQuantity(reader.TypeOf(ref));
  if (measure.empty() || !reader.Spend(set.size() + 100)) return;
  const auto quantity = reader.As<IfcPhysicalSimpleQuantity>(ref);
  Keep(set, quantity.name,
       PropertyOf(reader, {measure, quantity.value}, quantity.unit), product);
}

// The name of a complex property goes before those of its parts, as `prefix`.
void ReadProperty(GeometryReader& reader, Ref ref, std::string_view set,
                  const std::string& prefix, Product& product) {
  const StepReader::Nested nested(reader, ref);
  if (!reader.Spend(set.size() + prefix.size() + 100)) return;
  switch (reader.TypeOf(ref)) {
    case kType<IfcPropertySingleValue>: {
      auto single = reader.As<IfcPropertySingleValue>(ref);
      return Keep(set, prefix + single.name,
                  PropertyOf(reader, std::move(single.value), single.unit),
                  product);
    }
    case kType<IfcPropertyListValue>:
    case TypeIdOf("IfcPropertyEnumeratedValue"): {
      const auto list = reader.As<IfcPropertyListValue>(ref);
      return Keep(set, prefix + list.name, Joined(reader, list.values, ", "),
                  product);
    }
    case kType<IfcPropertyBoundedValue>: {
      const auto range = reader.As<IfcPropertyBoundedValue>(ref);
      return Keep(set, prefix + range.name,
                  Joined(reader, {range.lower, range.upper}, " to "), product);
    }
    case kType<IfcComplexProperty>: {
      const auto complex = reader.As<IfcComplexProperty>(ref);
      for (const Ref part : complex.properties) {
        ReadProperty(reader, part, set, absl::StrCat(prefix, complex.name, "."),
                     product);
      }
      return;
    }
    default:
      return;
  }
}

}  // namespace

void ReadPropertySet(GeometryReader& reader, Ref set, Product& product) {
  const auto read_each = [&](const IfcRoot& root, const Refs& refs, auto read) {
    for (const Ref ref : refs) {
      read(ref, root.name.empty() ? kPlainSet : root.name);
      if (!reader.ok()) product.faults.push_back(reader.Recover());
      if (!reader.Spend(1)) return;
    }
  };
  if (reader.TypeOf(set) == kType<IfcPropertySet>) {
    const auto [root, properties] = reader.As<IfcPropertySet>(set);
    read_each(root, properties, [&](Ref ref, std::string_view name) {
      ReadProperty(reader, ref, name, "", product);
    });
  } else if (reader.TypeOf(set) == kType<IfcElementQuantity>) {
    const auto [root, method, quantities] = reader.As<IfcElementQuantity>(set);
    if (AreBaseQuantities(root.name)) return;
    read_each(root, quantities, [&](Ref ref, std::string_view name) {
      ReadQuantity(reader, ref, name, product);
    });
  }
  if (!reader.ok()) product.faults.push_back(reader.Recover());
}

}  // namespace lintel::ifc
