// Maps roofs and their segments.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "formats/pascal/kinds.h"

namespace lintel::pascal {
namespace {

using std::numbers::pi;
using v1::RoofSegment;
using v1::RoofTrim;

constexpr double kSteepestDegrees = 85;

void SetPitchFromRise(double rise, RoofSegment& segment) {
  if (rise > 0 && segment.form() != RoofSegment::FORM_FLAT) {
    segment.set_pitch(std::min(std::atan2(rise, RisePerSlope(segment)),
                               kSteepestDegrees * pi / 180));
  }
}

// The editor's pitch is in degrees. Older files give "roofHeight" instead.
void ReadPitch(Fields& fields, RoofSegment& segment) {
  const double degrees =
      fields.Within("pitch", 0, kSteepestDegrees).value_or(0);
  if (degrees > 0) return segment.set_pitch(degrees * pi / 180);
  if (!fields.Peek("roofHeight")) return;
  if (!segment.has_width()) segment.set_width(fields.Metres(segment.width()));
  if (!segment.has_depth()) segment.set_depth(fields.Metres(segment.depth()));
  SetPitchFromRise(fields.Number("roofHeight").value_or(0), segment);
}

// The pitch is rounded, so that one that was read as 40 is written as 40.
void WritePitch(const RoofSegment& segment, Object& json) {
  json["pitch"] = std::min(std::round(segment.pitch() * 180 / pi * 1e12) / 1e12,
                           kSteepestDegrees);
}

// A cone that sweeps at least this angle is whole.
constexpr double kWholeCone = 2 * pi - 1e-4;

// A whole cone's angles have no effect, and stay among the imported fields. A
// cone that is flagged as partial, but has no partial sweep, is a half cone.
void ReadSector(Fields& fields, RoofSegment& segment) {
  const std::optional<double> sweep = fields.Number("conicalSweepAngle");
  const bool partial = sweep && std::abs(*sweep) < kWholeCone;
  const bool whole = fields.Flag("conicalFullCircle").value_or(!partial);
  fields.Replace("conicalFullCircle", whole ? "true" : "false");
  if (whole) {
    return fields.Keep("conicalSweepAngle");
  }
  if (const auto start = fields.Number("conicalStartAngle")) {
    segment.set_start_angle(*start);
  }
  segment.set_sweep(partial ? *sweep : -pi);
}

// An editor that has no cones refuses a whole file for one. So a cone is
// written as a square hip, unless it came from a file that had it.
void WriteSector(const RoofSegment& segment, Object& json) {
  if (!json.contains("conicalFullCircle")) {
    json["roofType"] = "hip";
    json["depth"] = segment.width();
    return;
  }
  json["conicalFullCircle"] =
      !segment.has_sweep() || std::abs(segment.sweep()) >= kWholeCone;
  if (segment.has_start_angle()) {
    json["conicalStartAngle"] = segment.start_angle();
  }
  if (segment.has_sweep()) json["conicalSweepAngle"] = segment.sweep();
}

// Maps the cut across one corner. The editor has "frontLeftX" and "frontLeftZ",
// and also "frontLeft", which stands for both of them while they are zero.
Row<RoofTrim> CornerRow(const std::string& key,
                        const RoofTrim::Corner& (RoofTrim::*corner)() const,
                        RoofTrim::Corner* (RoofTrim::*mutable_corner)()) {
  const auto read = [=](Fields& fields, RoofTrim& trim) {
    const double both = fields.Length(key).value_or(0);
    Vec2 size = {fields.Length(key + "X").value_or(0),
                 fields.Length(key + "Z").value_or(0)};
    if (size == Vec2{}) size = {both, both};
    fields.Keep(key);
    if (size == Vec2{}) {
      for (const char* axis : {"X", "Z"}) fields.Keep(key + axis);
      return;
    }
    (trim.*mutable_corner)()->set_x(size.x);
    (trim.*mutable_corner)()->set_z(size.y);
  };
  const auto write = [=](const RoofTrim& trim, Object& json) {
    const RoofTrim::Corner& cut = (trim.*corner)();
    if (cut.x() == 0 && cut.z() == 0 && json.contains(key)) json[key] = 0;
    if (cut.has_x()) json[key + "X"] = cut.x();
    if (cut.has_z()) json[key + "Z"] = cut.z();
  };
  return {read, write};
}

Row<RoofSegment> ShedPiecesRow() {
  const Row<RoofSegment> pieces("pieces=shedFootprintPieces");
  const auto any = [](const RoofSegment& segment) {
    return !segment.pieces().empty();
  };
  return {pieces.read, If<RoofSegment>(any, pieces).write};
}

// "shedSideInfillSpan" places both sides, unless each has a key of its own.
void ReadShedSides(Fields& fields, RoofSegment& segment) {
  const std::optional<double> span = NumberOf(fields["shedSideInfillSpan"]);
  const auto place = [&](std::string_view key, double sign) {
    const std::optional<double> x = fields.Number(key);
    return x || !span ? x : sign * *span / 2;
  };
  if (const auto x = place("shedSideInfillMinX", -1)) {
    segment.mutable_left_side()->set_x(*x);
  }
  if (const auto x = place("shedSideInfillMaxX", 1)) {
    segment.mutable_right_side()->set_x(*x);
  }
  simdjson::dom::array open;
  if (fields["shedOpenEndSides"].get(open) != simdjson::SUCCESS) return;
  for (const Json side : open) {
    (TextOf(Json(side)) == "left" ? segment.mutable_left_side()
                                  : segment.mutable_right_side())
        ->set_open(true);
  }
  fields.Skip("shedOpenEndSides");
}

void WriteShedSides(const RoofSegment& segment, Object& json) {
  boost::json::array open;
  const auto write = [&](const v1::ShedSide& side, const char* word,
                         const char* key) {
    if (side.open()) open.emplace_back(word);
    if (side.has_x()) json[key] = side.x();
  };
  write(segment.left_side(), "left", "shedSideInfillMinX");
  write(segment.right_side(), "right", "shedSideInfillMaxX");
  if (!open.empty()) json["shedOpenEndSides"] = std::move(open);
}

template <RoofSegment::Form kForm>
bool HasForm(const RoofSegment& segment) {
  return segment.form() == kForm;
}

}  // namespace

double RisePerSlope(const RoofSegment& segment) {
  const double shorter = std::min(segment.width(), segment.depth());
  const auto broken = [&](double span, double inset, double height) {
    if (segment.has_break_inset_ratio()) inset = segment.break_inset_ratio();
    if (segment.has_break_height_ratio()) height = segment.break_height_ratio();
    return span * inset / height;
  };
  switch (segment.form()) {
    case RoofSegment::FORM_HIP:
      return shorter / 2;
    case RoofSegment::FORM_CONICAL:
      return segment.width() / 2;
    case RoofSegment::FORM_SHED:
      return segment.depth();
    case RoofSegment::FORM_GAMBREL:
      return broken(segment.depth() / 2, 0.5, 0.6);
    case RoofSegment::FORM_MANSARD:
      return broken(shorter, 0.15, 0.7);
    case RoofSegment::FORM_DUTCH:
      return broken(shorter, 0.25, 0.5);
    case RoofSegment::FORM_FLAT:
      return 0;
    default:
      return segment.depth() / 2;
  }
}

std::vector<Kind> RoofKinds() {
  using Segment = RoofSegment;
  const Row<RoofTrim> trim = All<RoofTrim>(
      "left", "right", "front", "back",
      CornerRow("frontLeft", &RoofTrim::front_left,
                &RoofTrim::mutable_front_left),
      CornerRow("frontRight", &RoofTrim::front_right,
                &RoofTrim::mutable_front_right),
      CornerRow("backLeft", &RoofTrim::back_left, &RoofTrim::mutable_back_left),
      CornerRow("backRight", &RoofTrim::back_right,
                &RoofTrim::mutable_back_right));
  return {
      MapKind<v1::Roof>({"roof", "roof_", Pose::kYaw, kListsChildren,
                         "length height leftWidth rightWidth", "roof-segment"}),
      SinceVersion2<Segment>(
          MapKind<Segment>(
              {"roof-segment", "rseg_", Pose::kYaw, kListsChildren,
               "roofHeight gambrelLowerWidthRatio gambrelLowerHeightRatio "
               "mansardSteepWidthRatio mansardSteepHeightRatio "
               "dutchHipWidthRatio dutchHipHeightRatio dutchWaistLengthRatio "
               "dutchGabletRake dutchTopRakeThickness conicalFullCircle "
               "conicalStartAngle conicalSweepAngle arc shedFootprintPieces "
               "shedOpenEndSides shedSideInfillSpan shedSideInfillMinX "
               "shedSideInfillMaxX"},
              "form=roofType", "width", "depth", Unclamped("wall_height"),
              Unclamped("wall_thickness"), "deck_thickness",
              "shingle_thickness", "overhang", Irregular(ReadPitch, WritePitch),
              Nested<Segment>("trim", "trim", trim),
              If<Segment>(
                  HasForm<Segment::FORM_GAMBREL>,
                  "break_inset_ratio=gambrelLowerWidthRatio 0.1..0.9",
                  "break_height_ratio=gambrelLowerHeightRatio 0.1..0.9"),
              If<Segment>(
                  HasForm<Segment::FORM_MANSARD>,
                  "break_inset_ratio=mansardSteepWidthRatio 0.05..0.45",
                  "break_height_ratio=mansardSteepHeightRatio 0.1..0.9"),
              If<Segment>(
                  HasForm<Segment::FORM_DUTCH>,
                  "break_inset_ratio=dutchHipWidthRatio 0.05..0.45",
                  "break_height_ratio=dutchHipHeightRatio 0.1..0.9",
                  "ridge_scale=dutchWaistLengthRatio 0.1..1",
                  "gablet_rake=dutchGabletRake 0..3",
                  "gablet_board_thickness=dutchTopRakeThickness 0.01..0.5"),
              If<Segment>(HasForm<Segment::FORM_CONICAL>,
                          Irregular(ReadSector, WriteSector))),
          If<Segment>(HasForm<Segment::FORM_SHED>, BendRow<Segment>(),
                      ShedPiecesRow(),
                      Irregular(ReadShedSides, WriteShedSides))),
  };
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
