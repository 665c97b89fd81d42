#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "formats/pascal/readers.h"

namespace lintel::pascal {
namespace {

using v1::RoofSegment;

constexpr double kSteepestDegrees = 85;

// The rise of a roof whose pitch has a tangent of 1, with the default ratios.
double RisePerSlope(const RoofSegment& segment) {
  const double shorter = std::min(segment.width(), segment.depth());
  switch (segment.form()) {
    case RoofSegment::FORM_HIP:
      return shorter / 2;
    case RoofSegment::FORM_CONICAL:
      return segment.width() / 2;
    case RoofSegment::FORM_SHED:
      return segment.depth();
    case RoofSegment::FORM_GAMBREL:
      return segment.depth() / 2 * 0.5 / 0.6;
    case RoofSegment::FORM_MANSARD:
      return shorter * 0.15 / 0.7;
    case RoofSegment::FORM_DUTCH:
      return shorter * 0.25 / 0.5;
    default:
      return segment.depth() / 2;
  }
}

void SetPitchFromRise(double rise, RoofSegment& segment) {
  if (rise > 0 && segment.form() != RoofSegment::FORM_FLAT) {
    segment.set_pitch(std::min(std::atan2(rise, RisePerSlope(segment)),
                               kSteepestDegrees * std::numbers::pi / 180));
  }
}

// The editor keeps a pair of ratios for each form that breaks.
void ReadBreak(Fields& fields, RoofSegment& segment) {
  for (const auto& [form, prefix] :
       {std::pair(RoofSegment::FORM_GAMBREL, "gambrelLower"),
        std::pair(RoofSegment::FORM_MANSARD, "mansardSteep"),
        std::pair(RoofSegment::FORM_DUTCH, "dutchHip")}) {
    if (segment.form() != form) continue;
    Set(segment, &RoofSegment::set_break_inset_ratio,
        fields.Within(absl::StrCat(prefix, "WidthRatio"), 0.01, 0.99));
    Set(segment, &RoofSegment::set_break_height_ratio,
        fields.Within(absl::StrCat(prefix, "HeightRatio"), 0.01, 1));
  }
  if (segment.form() != RoofSegment::FORM_DUTCH) return;
  Set(segment, &RoofSegment::set_ridge_scale,
      fields.Within("dutchWaistLengthRatio", 0.01, 2));
  Set(segment, &RoofSegment::set_gablet_rake, fields.Length("dutchGabletRake"));
  Set(segment, &RoofSegment::set_gablet_board_thickness,
      fields.Length("dutchTopRakeThickness"));
}

// The editor keeps a whole cone's angles for later, so they stay in the rest.
// With no sweep short of a full turn, a cone that is not whole is half of one.
void ReadSector(Fields& fields, RoofSegment& segment) {
  const std::optional<double> sweep = fields.Number("conicalSweepAngle");
  const bool partial = sweep && std::abs(*sweep) < 2 * std::numbers::pi - 1e-4;
  if (fields.Flag("conicalFullCircle").value_or(!partial)) {
    return fields.Keep("conicalSweepAngle");
  }
  Set(segment, &RoofSegment::set_start_angle,
      fields.Number("conicalStartAngle"));
  segment.set_sweep(partial ? *sweep : -std::numbers::pi);
}

void ReadTrim(Fields& fields, v1::RoofTrim& trim) {
  using v1::RoofTrim;
  Set(trim, &RoofTrim::set_left, fields.Length("left"));
  Set(trim, &RoofTrim::set_right, fields.Length("right"));
  Set(trim, &RoofTrim::set_front, fields.Length("front"));
  Set(trim, &RoofTrim::set_back, fields.Length("back"));
  for (const auto& [key, corner] :
       {std::pair("frontLeft", &RoofTrim::mutable_front_left),
        std::pair("frontRight", &RoofTrim::mutable_front_right),
        std::pair("backLeft", &RoofTrim::mutable_back_left),
        std::pair("backRight", &RoofTrim::mutable_back_right)}) {
    const double both = fields.Length(key).value_or(0);
    Vec2 size = {fields.Length(absl::StrCat(key, "X")).value_or(0),
                 fields.Length(absl::StrCat(key, "Z")).value_or(0)};
    if (size == Vec2{}) size = {both, both};
    fields.Keep(key);
    if (size == Vec2{}) {
      for (const char* axis : {"X", "Z"}) fields.Keep(absl::StrCat(key, axis));
      continue;
    }
    (trim.*corner)()->set_x(size.x);
    (trim.*corner)()->set_z(size.y);
  }
}

}  // namespace

void ReadRoof(Fields& fields, v1::Node& node) {
  node.mutable_roof();
  SetTransform(ReadPose(fields), node);
}

void ReadRoofSegment(Fields& fields, v1::Node& node) {
  RoofSegment& segment = *node.mutable_roof_segment();
  SetTransform(ReadPose(fields), node);
  Set(segment, &RoofSegment::set_form,
      fields.Choice<RoofSegment::Form>(
          "roofType", {{"gable", RoofSegment::FORM_GABLE},
                       {"hip", RoofSegment::FORM_HIP},
                       {"shed", RoofSegment::FORM_SHED},
                       {"gambrel", RoofSegment::FORM_GAMBREL},
                       {"mansard", RoofSegment::FORM_MANSARD},
                       {"dutch", RoofSegment::FORM_DUTCH},
                       {"flat", RoofSegment::FORM_FLAT},
                       {"conical", RoofSegment::FORM_CONICAL}}));
  Set(segment, &RoofSegment::set_width, fields.Number("width"));
  Set(segment, &RoofSegment::set_depth, fields.Number("depth"));
  Set(segment, &RoofSegment::set_wall_height, fields.Number("wallHeight"));
  Set(segment, &RoofSegment::set_wall_thickness,
      fields.Number("wallThickness"));
  Set(segment, &RoofSegment::set_deck_thickness,
      fields.Length("deckThickness"));
  Set(segment, &RoofSegment::set_shingle_thickness,
      fields.Length("shingleThickness"));
  Set(segment, &RoofSegment::set_overhang, fields.Length("overhang"));
  ReadBreak(fields, segment);
  if (segment.form() == RoofSegment::FORM_CONICAL) ReadSector(fields, segment);
  fields.Object("trim",
                [&](Fields& trim) { ReadTrim(trim, *segment.mutable_trim()); });
  if (const double degrees =
          fields.Within("pitch", 0, kSteepestDegrees).value_or(0);
      degrees > 0) {
    segment.set_pitch(degrees * std::numbers::pi / 180);
  } else if (fields.Peek("roofHeight")) {
    if (!segment.has_width()) segment.set_width(fields.Metres(segment.width()));
    if (!segment.has_depth()) segment.set_depth(fields.Metres(segment.depth()));
    SetPitchFromRise(fields.Number("roofHeight").value_or(0), segment);
  }
}

v1::Node ReadLegacyRoofSegment(Fields& fields, std::string_view roof_id) {
  const std::vector<std::string_view> words = absl::StrSplit(roof_id, '_');
  v1::Node node;
  node.set_id(absl::StrCat("rseg_", words[words.size() > 1 ? 1 : 0]));
  node.set_parent(roof_id);
  RoofSegment& segment = *node.mutable_roof_segment();
  segment.set_width(fields.Number("length").value_or(fields.Metres(8)));
  const double left = fields.Number("leftWidth").value_or(fields.Metres(2.2));
  segment.set_depth(left +
                    fields.Number("rightWidth").value_or(fields.Metres(2.2)));
  SetPitchFromRise(fields.Number("height").value_or(fields.Metres(2.5)),
                   segment);
  return node;
}

}  // namespace lintel::pascal
