#include "formats/ifc/shapes/units.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "formats/ifc/model/products.h"

namespace lintel::ifc {
namespace {

constexpr double kFreezing = 273.15;

// Returns what a unit measures, such as "AREAUNIT", or "" if it is money.
std::string_view KindOf(StepReader& reader, Ref unit) {
  switch (reader.TypeOf(unit)) {
    case kType<IfcSIUnit>:
      return reader.As<IfcSIUnit>(unit).type.word;
    case kType<IfcConversionBasedUnit>:
      return reader.As<IfcConversionBasedUnit>(unit).type.word;
    case kType<IfcDerivedUnit>:
      return reader.As<IfcDerivedUnit>(unit).type.word;
    default:
      return "";
  }
}

bool IsCelsius(StepReader& reader, Ref unit) {
  return reader.TypeOf(unit) == kType<IfcSIUnit> &&
         reader.As<IfcSIUnit>(unit).name.word == "DEGREE_CELSIUS";
}

double ScaleOfSiUnit(const IfcSIUnit& unit) {
  constexpr std::pair<std::string_view, int> kPrefixes[] = {
      {"GIGA", 9},  {"MEGA", 6},   {"KILO", 3},   {"HECTO", 2},  {"DECA", 1},
      {"DECI", -1}, {"CENTI", -2}, {"MILLI", -3}, {"MICRO", -6}, {"NANO", -9}};
  int exponent = 0;
  for (const auto& [prefix, power] : kPrefixes) {
    if (absl::EqualsIgnoreCase(unit.prefix.word, prefix)) exponent = power;
  }
  const std::string_view name = unit.name.word;
  if (absl::StartsWithIgnoreCase(name, "SQUARE")) exponent *= 2;
  if (absl::StartsWithIgnoreCase(name, "CUBIC")) exponent *= 3;
  if (absl::EqualsIgnoreCase(name, "GRAM")) exponent -= 3;
  return std::pow(10.0, exponent);
}

double ReadScale(StepReader& reader, Ref unit) {
  switch (reader.TypeOf(unit)) {
    case kType<IfcSIUnit>:
      return ScaleOfSiUnit(reader.As<IfcSIUnit>(unit));
    case kType<IfcConversionBasedUnit>: {
      const auto factor = reader.Get<IfcMeasureWithUnit>(
          reader.As<IfcConversionBasedUnit>(unit).factor);
      const double* const number = std::get_if<double>(&factor.value.value);
      return (number != nullptr ? *number : 0) *
             Units::ScaleOf(reader, factor.unit);
    }
    case kType<IfcDerivedUnit>: {
      double scale = 1;
      for (const Ref each : reader.As<IfcDerivedUnit>(unit).elements) {
        const auto element = reader.Get<IfcDerivedUnitElement>(each);
        scale *=
            std::pow(Units::ScaleOf(reader, element.unit), element.exponent);
      }
      return scale;
    }
    default:
      return 1;
  }
}

}  // namespace

double Units::ScaleOf(StepReader& reader, Ref unit) {
  const StepReader::Nested nested(reader, unit);
  const double scale = ReadScale(reader, unit);
  if (scale > 1e-30 && scale < 1e30) return scale;
  reader.Fail(unit, "has a factor that is no positive number");
  return 1;
}

Units::Units(StepReader& reader, Ref assignment,
             std::vector<std::string>& faults) {
  for (const Ref unit : reader.Get<IfcUnitAssignment>(assignment).units) {
    Add(reader, unit);
    if (!reader.ok()) faults.push_back(reader.Recover());
  }
  if (!reader.ok()) faults.push_back(reader.Recover());
}

void Units::Add(StepReader& reader, Ref unit) {
  const TypeId kind = TypeIdOf(KindOf(reader, unit));
  const double scale = ScaleOf(reader, unit);
  if (!reader.ok()) return;
  scales_[kind] = scale;
  celsius_ |= IsCelsius(reader, unit);
  if (kind == TypeIdOf("LENGTHUNIT")) length_ = scale;
  if (kind == TypeIdOf("PLANEANGLEUNIT")) angle_ = scale;
}

double Units::Convert(StepReader& reader, Ref unit, std::string_view measure,
                      double value) {
  return measure == "IfcThermodynamicTemperatureMeasure" &&
                 IsCelsius(reader, unit)
             ? value + kFreezing
             : value * ScaleOf(reader, unit);
}

double Units::Convert(std::string_view measure, double value) const {
  if (!absl::ConsumeSuffix(&measure, "Measure")) return value;
  for (const std::string_view prefix : {"Ifc", "Positive", "NonNegative"}) {
    absl::ConsumePrefix(&measure, prefix);
  }
  if (celsius_ && measure == "ThermodynamicTemperature") {
    return value + kFreezing;
  }
  const auto scale = scales_.find(TypeIdOf(absl::StrCat(measure, "UNIT")));
  return scale == scales_.end() ? value : value * scale->second;
}

}  // namespace lintel::ifc
