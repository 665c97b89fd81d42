// Maps columns, and the lean-tos that stand on them.

#include <algorithm>

#include "formats/pascal/kinds.h"

namespace lintel::pascal {
namespace {

using v1::Column;
using v1::LeanTo;

// Returns 1 if the shaft's profile swells in the middle, -1 if it narrows
// there, and 0 otherwise. "shaftBulge" says by how much.
int SwellSign(std::string_view profile) {
  if (profile == "hourglass") return -1;
  return profile == "bulged" || profile == "baluster" ? 1 : 0;
}

void ReadSwell(Fields& fields, Column& column) {
  if (!fields.Choice("shaftProfile", {"straight", "tapered", "bulged",
                                      "baluster", "hourglass"})) {
    return;
  }
  const int sign = SwellSign(fields.Text("shaftProfile").value_or(""));
  fields.Keep("shaftProfile");
  if (sign == 0) return;
  column.set_swell(sign * fields.Within("shaftBulge", -10, 10).value_or(0));
}

void WriteSwell(const Column& column, Object& json) {
  if (SwellSign(TextIn(json, "shaftProfile")) == 0) {
    if (column.swell() == 0) return;
    json["shaftProfile"] = column.swell() > 0 ? "bulged" : "hourglass";
  }
  json["shaftBulge"] = std::clamp(
      SwellSign(TextIn(json, "shaftProfile")) * column.swell(), -0.5, 0.8);
}

// "style" and "shaftDetail" stay among the imported fields.
void ReadShaftStyle(Fields& fields, Column& column) {
  if (TextOf(fields["style"]) == "cluster") column.set_clustered(true);
  if (TextOf(fields["shaftDetail"]) == "fluted") {
    column.set_flute_count(std::max(column.flute_count(), 16));
  }
}

void WriteShaftStyle(const Column& column, Object& json) {
  if (column.clustered() != (TextIn(json, "style") == "cluster")) {
    json["style"] = column.clustered() ? "cluster" : "plain";
  }
}

// An upright column keeps the sizes of its braces among its imported fields.
Row<Column> FrameRow() {
  const Row<Column> frame = Nested<Column>(
      "frame", nullptr,
      All<v1::BraceFrame>("form=supportStyle", "width=braceWidth 0.001..1e9",
                          "depth=braceDepth 0.001..1e9",
                          "bottom_spread=braceBottomSpread 0.2..1e9",
                          "top_spread=braceTopSpread",
                          "plates=bracePlateEnabled"));
  return {[=](Fields& fields, Column& column) {
            const std::string_view style = TextOf(fields["supportStyle"]);
            if (!style.empty() && style != "vertical") {
              frame.read(fields, column);
            }
          },
          [=](const Column& column, Object& json) {
            if (column.has_frame()) json.erase("supportStyle");
            frame.write(column, json);
          }};
}

Kind ColumnKind() {
  const FieldSpec base = {
      .names = "base=baseStyle",
      .words = {"round-rings", "none", "simple-square", "round-rings",
                "square-plinth", "stepped-square", "lotus",
                "panelled-pedestal"},
      .synonyms = {{"ribbed-lotus", Column::BASE_LOTUS}}};
  const FieldSpec capital = {
      .names = "capital=capitalStyle",
      .words = {"simple", "none", "simple", "rounded", "stepped", "volute",
                "leaf-carved", "wood-bracket"},
      .synonyms = {{"simple-slab", Column::CAPITAL_SIMPLE},
                   {"doric", Column::CAPITAL_ROUNDED},
                   {"ionic-volute", Column::CAPITAL_VOLUTE},
                   {"corinthian-leaf", Column::CAPITAL_LEAF},
                   {"south-indian-bracket", Column::CAPITAL_BRACKET}}};
  return SinceVersion2<Column>(
      MapKind<Column>(
          {"column", "column_", Pose::kYaw, 0,
           "edgeSoftness shaftBulge shaftCornerRadius baseRoundBandCount "
           "baseRibCount baseCarvingLevel basePanelInset capitalBandCount "
           "voluteCount leafCount leafRows pendantCount capitalCarvingLevel "
           "fluteDepth spiralTwist spiralRibCount panelCount panelInsetDepth "
           "panelShape latheRingCount latheRingSpacing carvingLevel "
           "carvingPlacement lowerBandEnabled lowerBandHeight "
           "lowerBandCarvingLevel dentilCount beadCount braceWidth braceDepth "
           "braceBottomSpread braceTopSpread bracePlateEnabled"},
          "section=crossSection", "height", "radius", "width", "depth",
          Details<Column>("base_height", "base_width_scale 0.4..3",
                          "base_depth_scale 0.4..3", "capital_height",
                          "capital_width_scale 0.4..3",
                          "capital_depth_scale 0.4..3",
                          "shaft_foot_scale=shaftStartScale 0.2..2",
                          "shaft_top_scale=shaftEndScale 0.2..2",
                          "taper=shaftTaper 0..0.85"),
          SupportRow<Column>(),
          Details<Column>(Irregular(ReadSwell, WriteSwell))),
      base, capital, "base_plinth_ratio=basePlinthHeightRatio 0.2..0.7",
      "base_band_scale=baseRoundBandScale 0.5..1.2", "base_neck_scale 0.35..1",
      "base_tiers=baseTierCount 1..8", "base_spread=baseStepSpread",
      "capital_tiers=capitalTierCount 1..8", "capital_spread=capitalStepSpread",
      "volute_size 0.02..0.3", "bracket_tiers=bracketTierCount 0..8",
      "bracket_depth 0..1.5", "twist_step=shaftTwistStep deg -90..90",
      "twist_slices=shaftSegmentCount", "ring_count 0..16", "ring_placement",
      "ring_thickness 0.01..0.14", "ring_spread 0.04..0.45",
      "flute_count 0..32", "flute_width 0.005..0.1",
      Irregular(ReadShaftStyle, WriteShaftStyle), FrameRow());
}

// "postCount" applies only if "postLayoutMode" says so.
Row<LeanTo> PostCountRow() {
  const Row<LeanTo> count("post_count");
  return {[=](Fields& fields, LeanTo& lean_to) {
            if (fields.Text("postLayoutMode") != "count") return;
            lean_to.set_post_count(3);
            count.read(fields, lean_to);
          },
          [=](const LeanTo& lean_to, Object& json) {
            json["postLayoutMode"] =
                lean_to.has_post_count() ? "count" : "target-spacing";
            count.write(lean_to, json);
          }};
}

// The editor works out the joints with other lean-tos, and notes them in the
// metadata.
void ReadJoints(Fields& fields, LeanTo& lean_to) {
  const auto extension = [&](const char* side) {
    return NumberOf(
        fields["metadata"]["leanToCornerJoints"][side]["beamExtension"]);
  };
  if (const auto left = extension("left")) {
    lean_to.set_left_beam_extension(*left);
  }
  if (const auto right = extension("right")) {
    lean_to.set_right_beam_extension(*right);
  }
}

// The editor would otherwise stretch a new lean-to along its whole wall, and
// raise it to the nearest eave.
void WriteFixedSize(const LeanTo&, Object& json) {
  if (json.contains("autoSpan")) return;
  json["autoSpan"] = false;
  json.emplace("connectionMode", "manual");
}

Kind LeanToKind() {
  return MapKind<LeanTo>(
      {"lean-to-extension", "leanto_", Pose::kAngles, kListsChildren,
       "autoSpan lowEdgeHeight resizeLock autoMiterCorners gutterEnabled "
       "gutterProfile gutterSize downspoutEnabled downspoutPosition "
       "connectionMode hostRoofId hostRoofSegmentId hostRoofEdge "
       "hostRoofEdgeRange connectionOffset connectionInset "
       "matchHostRoofStructure postCount footingStyle",
       "column roof"},
      "span 0.5..100", "projection 0.5..10", "height=highEdgeHeight 0.8..10",
      "pitch deg 1..45", "arc_centre=spanArcCenterZ",
      "arc_radius=spanArcRadius",
      Details<LeanTo>(
          "high_overhang 0..1.5", "low_overhang 0..1.5", "left_overhang 0..1.5",
          "right_overhang 0..1.5", "deck_thickness=roofThickness 0.02..0.5",
          "shingle_thickness 0..0.5", "covering=coveringType",
          "beam_width 0.05..0.6", "beam_height 0.05..0.8",
          "beam_inset=lowBeamInset 0..2",
          Words("high_beam=highSideMode",
                {"wall-ledger", "independent-high-beam"}),
          "high_beam_width=ledgerDepth 0.03..0.5",
          "high_beam_height=ledgerHeight 0.05..0.8",
          "high_beam_offset=ledgerVerticalOffset -1..1",
          "framing=framingStrategy", "rafter_width 0.03..0.4",
          "rafter_height 0.03..0.5", "rafter_spacing 0.2..3",
          "rafter_inset=rafterEndInset 0..3", "purlin_width 0.03..0.4",
          "purlin_height 0.03..0.5", "purlin_spacing 0.2..3",
          "post_width 0.05..0.6", "post_depth 0.05..0.6", PostCountRow(),
          "post_spacing 0.3..10", "post_inset 0..3",
          Words("knee_braces=postBracing", {"none", "knee"}),
          "left_end=leftEndCondition", "right_end=rightEndCondition",
          "flashing=sideFlashing",
          "flashing_width=flashingProjection 0.01..0.5",
          "flashing_height 0.03..0.5", Irregular(ReadJoints, WriteFixedSize)));
}

}  // namespace

std::vector<Kind> ColumnKinds() { return {ColumnKind(), LeanToKind()}; }

}  // namespace lintel::pascal
