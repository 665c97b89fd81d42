#ifndef LINTEL_FORMATS_IFC_SHAPES_UNITS_H_
#define LINTEL_FORMATS_IFC_SHAPES_UNITS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/model/step_reader.h"

namespace lintel::ifc {

// The units of one file. Each scale takes a number of the file to metres,
// radians or another unit of the SI, and is 1 if the file names no unit.
class Units {
 public:
  Units() = default;
  // Reads an IfcUnitAssignment. A unit that cannot be read is skipped, with a
  // sentence in `faults`.
  Units(StepReader& reader, Ref assignment, std::vector<std::string>& faults);

  // Converts a value of a type such as "IfcAreaMeasure" that has its own unit.
  static double Convert(StepReader& reader, Ref unit, std::string_view measure,
                        double value);
  // Returns the scale of one unit, such as an IfcSIUnit.
  static double ScaleOf(StepReader& reader, Ref unit);

  bool has_length() const { return scales_.contains(TypeIdOf("LENGTHUNIT")); }
  double length() const { return length_; }
  double angle() const { return angle_; }
  // Converts a value of a type such as "IfcAreaMeasure".
  double Convert(std::string_view measure, double value) const;

 private:
  void Add(StepReader& reader, Ref unit);

  double length_ = 1;
  double angle_ = 1;
  bool celsius_ = false;
  // The key stands for the kind of unit, such as AREAUNIT.
  absl::flat_hash_map<TypeId, double> scales_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_UNITS_H_
