// Maps ducts, pipes, their fittings and equipment. The editor gives their
// sections in inches.

#include <algorithm>
#include <cmath>

#include "formats/pascal/kinds.h"

namespace lintel::pascal {
namespace {

using v1::Duct;

// The editor gives insulation by its R-value: half an inch, and 5/16 inch for
// each unit.
constexpr double kThinnestJacket = 0.0127;
constexpr double kJacketPerR = 0.0079375;

void ReadInsulation(Fields& fields, Duct& duct) {
  if (fields.Flag("insulated") != true) return;
  const double r_value = fields.Length("insulationR").value_or(0.5);
  if (r_value > 0) {
    duct.set_insulation(fields.Metres(kThinnestJacket + kJacketPerR * r_value));
  }
}

void WriteInsulation(const Duct& duct, Object& json) {
  json["insulated"] = duct.insulation() > 0;
  if (duct.insulation() == 0) return;
  const double r_value = (duct.insulation() - kThinnestJacket) / kJacketPerR;
  json["insulationR"] = std::clamp(std::round(r_value * 1e9) / 1e9, 1e-9, 12.0);
}

}  // namespace

std::vector<Kind> ServiceKinds() {
  using v1::DuctTerminal;
  using v1::HvacEquipment;
  const FieldSpec returns = Words("returns=system", {"supply", "return"});
  const FieldSpec vent = Words("vent=system", {"waste", "vent"});
  return {
      MapKind<Duct>({"duct-segment", "duct-segment_", Pose::kNone, 0,
                     "ductMaterial seamDetail insulationR"},
                    "path", "shape", "diameter in 2..48", "width in 4..60",
                    "height in 3..40", "roll",
                    Irregular(ReadInsulation, WriteInsulation), returns),
      MapKind<v1::DuctFitting>(
          {"duct-fitting", "duct-fitting_", Pose::kAngles, 0, "ductMaterial"},
          "type=fittingType", "shape", "diameter in 2..48", "width in 4..60",
          "height in 3..40", "branch_shape=shape2",
          "branch_diameter=diameter2 in 2..48", "branch_width=width2 in 4..60",
          "branch_height=height2 in 3..40", "angle deg 0..90",
          "branch_angle deg 45..135", returns),
      MapKind<DuctTerminal>(
          {"duct-terminal", "duct-terminal_", Pose::kYaw}, "type=terminalType",
          "mount", "width 0.1..1.5", "depth 0.05..1.5", "collar_shape",
          "collar_diameter in 4..20", "collar_width in 4..20",
          "collar_height in 3..20", SupportRow<DuctTerminal>()),
      MapKind<HvacEquipment>(
          {"hvac-equipment", "hvac-equipment_", Pose::kYaw},
          "type=equipmentType", "width 0.3..2", "depth 0.3..2",
          "height 0.4..2.5", "supply_shape", "supply_diameter in 6..30",
          "supply_width in 6..30", "supply_height in 6..30", "return_shape",
          "return_diameter in 6..30", "return_width in 6..30",
          "return_height in 6..30", SupportRow<HvacEquipment>()),
      MapKind<v1::Lineset>(
          {"lineset", "lineset_", Pose::kNone, 0, "liquidDiameter"}, "path",
          "diameter=suctionDiameter in 0.25..2", "insulated"),
      MapKind<v1::LiquidLine>({"liquid-line", "liquid-line_"}, "path",
                              "diameter in 0.125..1"),
      MapKind<v1::Pipe>({"pipe-segment", "pipe-segment_"}, "path",
                        "diameter in 1.25..8", "material=pipeMaterial", vent),
      MapKind<v1::PipeFitting>(
          {"pipe-fitting", "pipe-fitting_", Pose::kAngles}, "type=fittingType",
          "diameter in 1.25..8", "branch_diameter=diameter2 in 1.25..8",
          "angle deg 0..90", "material=pipeMaterial", vent),
      MapKind<v1::PipeTrap>({"pipe-trap", "pipe-trap_", Pose::kYaw},
                            "diameter in 1.25..4", "material=pipeMaterial",
                            "arm_length=armLengthM"),
  };
}

}  // namespace lintel::pascal
