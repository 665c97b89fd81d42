#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "formats/pascal/readers.h"

namespace lintel::pascal {
namespace {

using v1::RoofSegment;

// The rise of a roof whose pitch has a tangent of 1, with the default ratios.
double RisePerSlope(const RoofSegment& segment) {
  const double shorter = std::min(segment.width(), segment.depth());
  switch (segment.form()) {
    case RoofSegment::FORM_HIP:
      return shorter / 2;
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
    segment.set_pitch(std::atan2(rise, RisePerSlope(segment)));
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
      fields.Choice<RoofSegment::Form>("roofType",
                                       {{"gable", RoofSegment::FORM_GABLE},
                                        {"hip", RoofSegment::FORM_HIP},
                                        {"shed", RoofSegment::FORM_SHED},
                                        {"gambrel", RoofSegment::FORM_GAMBREL},
                                        {"mansard", RoofSegment::FORM_MANSARD},
                                        {"dutch", RoofSegment::FORM_DUTCH},
                                        {"flat", RoofSegment::FORM_FLAT}}));
  Set(segment, &RoofSegment::set_width, fields.Number("width"));
  Set(segment, &RoofSegment::set_depth, fields.Number("depth"));
  Set(segment, &RoofSegment::set_wall_height, fields.Number("wallHeight"));
  Set(segment, &RoofSegment::set_wall_thickness,
      fields.Number("wallThickness"));
  if (const double degrees = fields.Number("pitch").value_or(0); degrees > 0) {
    segment.set_pitch(degrees * std::numbers::pi / 180);
  } else {
    SetPitchFromRise(fields.Number("roofHeight").value_or(0), segment);
  }
}

v1::Node ReadLegacyRoofSegment(Fields& fields, std::string_view roof_id) {
  const std::vector<std::string_view> words = absl::StrSplit(roof_id, '_');
  v1::Node node;
  node.set_id(absl::StrCat("rseg_", words[words.size() > 1 ? 1 : 0]));
  node.set_parent(roof_id);
  RoofSegment& segment = *node.mutable_roof_segment();
  segment.set_width(fields.Number("length").value_or(8));
  const double left = fields.Number("leftWidth").value_or(2.2);
  segment.set_depth(left + fields.Number("rightWidth").value_or(2.2));
  SetPitchFromRise(fields.Number("height").value_or(2.5), segment);
  return node;
}

}  // namespace lintel::pascal
