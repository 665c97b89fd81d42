// Maps dormers, skylights and chimneys. What depends on the roof that they
// stand on is left in the editor's terms, for fixtures.h to convert.

#include <algorithm>
#include <cmath>

#include "formats/pascal/kinds.h"

namespace lintel::pascal {
namespace {

using v1::Chimney;
using v1::Dormer;
using v1::Skylight;

// The editor's dormer is smaller than Lintel's by default, and its thicknesses
// are fixed.
void ReadDormerSizes(Fields& fields, Dormer& dormer) {
  dormer.set_width(fields.Number("width").value_or(fields.Metres(1.21)));
  dormer.set_depth(fields.Number("depth").value_or(fields.Metres(1.55)));
  dormer.set_height(
      std::max(fields.Number("height").value_or(0), fields.Metres(0.05)));
  fields.Keep("height");
  fields.Rename("rotation", kImportedYaw);
  fields.Keep(kImportedYaw);
  dormer.set_wall_thickness(fields.Metres(0.05));
  dormer.set_deck_thickness(fields.Metres(0.04));
  dormer.set_shingle_thickness(fields.Metres(0.02));
  dormer.set_overhang(fields.Metres(0.08));
  if (dormer.form() == Dormer::FORM_FLAT) return;
  const double rise = fields.Length("roofHeight").value_or(fields.Metres(0.49));
  dormer.set_pitch(std::min(std::atan2(rise, RisePerSlope(dormer)), 1.49));
}

// The editor has a flag that switches the curb off, and keeps its height.
void ReadCurb(Fields& fields, Skylight& skylight) {
  if (fields.Flag("curb") == false) return skylight.set_curb_height(0);
  if (const auto height = fields.Length("curbHeight")) {
    skylight.set_curb_height(*height);
  }
}

void WriteCurb(const Skylight& skylight, Object& json) {
  json["curb"] = skylight.curb_height() > 0;
  Put(json, "curbHeight", skylight.curb_height(), skylight.curb_height() > 0);
}

void SetEditorsHinge(Fields& fields, Skylight& skylight) {
  if (!fields.Peek("openingSide")) skylight.set_hinge(Skylight::SIDE_BOTTOM);
  if (!fields.Peek("openingAngle")) skylight.set_opening_angle(0);
}

void ReadChimneyHeight(Fields& fields, Chimney& chimney) {
  chimney.set_height_above_ridge(
      fields.Number("heightAboveRidge").value_or(fields.Metres(1)));
}

// The editor has a flag that switches the cap off, and keeps its shape.
Row<Chimney> CapRow() {
  const Row<Chimney> shape("cap=capShape");
  return {[=](Fields& fields, Chimney& chimney) {
            if (fields.Flag("cap") == false) {
              return chimney.set_cap(Chimney::CAP_NONE);
            }
            shape.read(fields, chimney);
          },
          [=](const Chimney& chimney, Object& json) {
            const bool off =
                chimney.cap() == Chimney::CAP_NONE && json.contains("capShape");
            json["cap"] = !off;
            if (!off) shape.write(chimney, json);
          }};
}

void ReadBandStyle(Fields& fields, Chimney& chimney) {
  if (const auto count =
          fields.Choice("bandStyle", {"none", "single", "double"})) {
    chimney.set_band_count(*count);
  }
}

void WriteBandStyle(const Chimney& chimney, Object& json) {
  constexpr const char* kWords[] = {"none", "single", "double"};
  json["bandStyle"] = kWords[std::clamp(chimney.band_count(), 0, 2)];
}

}  // namespace

double RisePerSlope(const Dormer& dormer) {
  const bool shed = dormer.form() == Dormer::FORM_SHED;
  v1::RoofSegment segment;
  segment.set_form(static_cast<v1::RoofSegment::Form>(dormer.form()));
  segment.set_width(shed ? dormer.width() : dormer.depth());
  segment.set_depth(shed ? dormer.depth() : dormer.width());
  return RisePerSlope(segment);
}

std::vector<Kind> FixtureKinds() {
  constexpr double kThinnest = 0.002;
  return {
      MapKind<Dormer>(
          {"dormer", "dormer_", Pose::kYaw, kNamesHost,
           "roofHeight importedRotation windowCornerRadii windowArchHeight"},
          "form=roofType", ReadOnly(ReadDormerSizes)),
      MapKind<Skylight>(
          {"skylight", "skylight_", Pose::kYaw, kNamesHost,
           "curbHeight motorHousing motorHousingSize slideFraction "
           "cutoutOffset surfaceNormal"},
          "width", "length=height",
          Unclamped("frame_width=frameThickness", kThinnest),
          Details<Skylight>(
              "type=skylightType", "frame_depth",
              Irregular(ReadCurb, WriteCurb),
              Unclamped("glass_thickness", kThinnest),
              Unclamped("lantern_height", 0.05), "lantern_top_scale",
              "open=operationState", ReadOnly(SetEditorsHinge),
              // The editor's "top" is the side that is lowest on the slope.
              Words("hinge=openingSide",
                    {"bottom", "bottom", "top", "left", "right"}),
              "opening_angle",
              Words("slides_across=slideDirection", {"z", "x"}),
              "track_width")),
      MapKind<Chimney>(
          {"chimney", "chimney_", Pose::kYaw, kNamesHost,
           "capShape bodyHollowDepth bodyHollowMargin cutoutOffset cornerBevel "
           "flueWallThickness shoulderStyle shoulderHeight shoulderExtent "
           "cricketStyle cricketLength cricketHeight cricketSide panelStyle "
           "panelDepth panelHeight panelOffsetTop panelMargin"},
          "section=bodyShape", "width", "depth", ReadOnly(ReadChimneyHeight),
          Details<Chimney>(
              CapRow(), "cap_overhang", "cap_thickness", "flue_count",
              "flue_section=flueShape", Unclamped("flue_height", 0.02),
              Unclamped("flue_diameter", 0.02), "flue_spacing",
              Irregular(ReadBandStyle, WriteBandStyle),
              Unclamped("band_height", 0.02), "band_extent", "band_offset")),
  };
}

}  // namespace lintel::pascal
