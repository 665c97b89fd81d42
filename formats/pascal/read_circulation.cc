#include "formats/pascal/readers.h"

namespace lintel::pascal {
namespace {

using v1::Column;
using v1::Fence;
using v1::Stair;

constexpr int kMostSteps = 500;

void ReadStairFittings(Fields& fields, Stair& stair) {
  Set(stair, &Stair::set_centre_post, fields.Flag("showCenterColumn"));
  Set(stair, &Stair::set_step_supports, fields.Flag("showStepSupports"));
  if (fields.Text("topLandingMode") == "integrated") {
    stair.set_landing_depth(
        fields.Length("topLandingDepth").value_or(fields.Metres(0.9)));
  }
  Set(stair, &Stair::set_railing,
      fields.Choice<Stair::Railing>("railingMode",
                                    {{"none", Stair::RAILING_NONE},
                                     {"left", Stair::RAILING_LEFT},
                                     {"right", Stair::RAILING_RIGHT},
                                     {"both", Stair::RAILING_BOTH}}));
  Set(stair, &Stair::set_railing_height, fields.Length("railingHeight"));
  // The editor makes no hole for a hidden stair.
  const bool visible = fields.Flag("visible").value_or(true);
  fields.Keep("visible");
  if (!visible || fields.Text("slabOpeningMode") != "destination") return;
  Stair::Well& well = *stair.mutable_well();
  if (const auto from = fields.Text("fromLevelId")) well.set_from_level(*from);
  if (const auto to = fields.Text("toLevelId")) well.set_to_level(*to);
  Set(well, &Stair::Well::set_margin, fields.Length("openingOffset"));
}

// A style that is not built is drawn as the plain one, and keeps its name.
void ReadColumnEnds(Fields& fields, Column& column) {
  const std::optional<std::string_view> base = fields.Text("baseStyle");
  if (base == "none") {
    column.set_base(Column::BASE_NONE);
  } else if (base && base != "round-rings") {
    column.set_base(Column::BASE_BLOCK);
    if (base != "simple-square") fields.Keep("baseStyle");
  }
  const std::optional<std::string_view> capital = fields.Text("capitalStyle");
  if (capital == "none") column.set_capital(Column::CAPITAL_NONE);
  if (capital != "none" && capital != "simple") fields.Keep("capitalStyle");
  Set(column, &Column::set_base_height, fields.Length("baseHeight"));
  Set(column, &Column::set_base_width_scale,
      fields.Within("baseWidthScale", 0, 100));
  Set(column, &Column::set_base_depth_scale,
      fields.Within("baseDepthScale", 0, 100));
  Set(column, &Column::set_capital_height, fields.Length("capitalHeight"));
  Set(column, &Column::set_capital_width_scale,
      fields.Within("capitalWidthScale", 0, 100));
  Set(column, &Column::set_capital_depth_scale,
      fields.Within("capitalDepthScale", 0, 100));
}

void ReadShaft(Fields& fields, Column& column) {
  Set(column, &Column::set_shaft_foot_scale,
      fields.Within("shaftStartScale", 0, 100));
  Set(column, &Column::set_shaft_top_scale,
      fields.Within("shaftEndScale", 0, 100));
  Set(column, &Column::set_taper, fields.Within("shaftTaper", -10, 1));
  const std::optional<double> sense =
      fields.Choice<double>("shaftProfile", {{"straight", 0},
                                             {"tapered", 0},
                                             {"bulged", 1},
                                             {"baluster", 1},
                                             {"hourglass", -1}});
  fields.Keep("shaftProfile");
  if (sense.value_or(0) != 0) {
    column.set_swell(*sense * fields.Within("shaftBulge", -10, 10).value_or(0));
  }
}

// An entry of `tangents` may be null, for an automatic handle.
void ReadPath(Fields& fields, Fence& fence) {
  const std::optional<Json> tangents = fields.Peek("tangents");
  const v1::Polygon path = fields.Polygon("path").value_or(v1::Polygon());
  for (int i = 0; i < path.points_size(); ++i) {
    Fence::Knot& knot = *fence.add_path();
    *knot.mutable_point() = path.points(i);
    double x = 0;
    double z = 0;
    if (tangents && tangents->at(i).at(0).get(x) == simdjson::SUCCESS &&
        tangents->at(i).at(1).get(z) == simdjson::SUCCESS) {
      knot.mutable_handle()->set_x(x);
      knot.mutable_handle()->set_z(z);
    }
  }
  fields.Skip("tangents");
}

void ReadFenceStyle(Fields& fields, Fence& fence) {
  Set(fence, &Fence::set_style,
      fields.Choice<Fence::Style>("style",
                                  {{"slat", Fence::STYLE_SLAT},
                                   {"rail", Fence::STYLE_RAIL},
                                   {"privacy", Fence::STYLE_PRIVACY},
                                   {"horizontal", Fence::STYLE_HORIZONTAL}}));
  Set(fence, &Fence::set_floating,
      fields.Choice<bool>("baseStyle",
                          {{"grounded", false}, {"floating", true}}));
  Set(fence, &Fence::set_cap,
      fields.Choice<Fence::Cap>("postCap", {{"none", Fence::CAP_NONE},
                                            {"flat", Fence::CAP_FLAT},
                                            {"pyramid", Fence::CAP_PYRAMID}}));
  Set(fence, &Fence::set_clearance, fields.Length("groundClearance"));
  Set(fence, &Fence::set_base_height, fields.Length("baseHeight"));
  Set(fence, &Fence::set_rail_height, fields.Length("topRailHeight"));
  Set(fence, &Fence::set_post_spacing, fields.Length("postSpacing"));
  Set(fence, &Fence::set_post_size, fields.Length("postSize"));
  Set(fence, &Fence::set_edge_inset, fields.Length("edgeInset"));
  Set(fence, &Fence::set_infill, fields.Flag("showInfill"));
  Set(fence, &Fence::set_board_gap, fields.Length("slatGap"));
}

}  // namespace

void ReadStair(Fields& fields, v1::Node& node) {
  Stair& stair = *node.mutable_stair();
  fields.Forgive();
  SetTransform(ReadPose(fields), node);
  Set(stair, &Stair::set_form,
      fields.Choice<Stair::Form>("stairType",
                                 {{"straight", Stair::FORM_STRAIGHT},
                                  {"curved", Stair::FORM_CURVED},
                                  {"spiral", Stair::FORM_SPIRAL}}));
  Set(stair, &Stair::set_rise, fields.Number("totalRise"));
  if (const auto deck = fields.Text("deckSlabId")) stair.set_deck_slab(*deck);
  Set(stair, &Stair::mutable_support, ReadSupport(fields));
  Set(stair, &Stair::set_width, fields.Number("width"));
  Set(stair, &Stair::set_inner_radius, fields.Number("innerRadius"));
  Set(stair, &Stair::set_sweep, fields.Within("sweepAngle", -100, 100));
  Set(stair, &Stair::set_step_count, fields.Count("stepCount", kMostSteps));
  Set(stair, &Stair::set_thickness, fields.Length("thickness"));
  Set(stair, &Stair::set_filled, fields.Flag("fillToFloor"));
  ReadStairFittings(fields, stair);
}

void ReadStairSegment(Fields& fields, v1::Node& node) {
  using Segment = v1::StairSegment;
  Segment& segment = *node.mutable_stair_segment();
  fields.Forgive();
  Set(segment, &Segment::set_landing,
      fields.Choice<bool>("segmentType",
                          {{"stair", false}, {"landing", true}}));
  Set(segment, &Segment::set_width, fields.Number("width"));
  Set(segment, &Segment::set_length, fields.Number("length"));
  Set(segment, &Segment::set_height, fields.Number("height"));
  // A landing has 0, which is no count of Lintel's.
  if (!segment.landing()) {
    Set(segment, &Segment::set_step_count,
        fields.Count("stepCount", kMostSteps));
  }
  Set(segment, &Segment::set_thickness, fields.Length("thickness"));
  Set(segment, &Segment::set_filled, fields.Flag("fillToFloor"));
  Set(segment, &Segment::set_attachment,
      fields.Choice<Segment::Attachment>(
          "attachmentSide", {{"front", Segment::ATTACHMENT_FRONT},
                             {"left", Segment::ATTACHMENT_LEFT},
                             {"right", Segment::ATTACHMENT_RIGHT}}));
}

void ReadColumn(Fields& fields, v1::Node& node) {
  Column& column = *node.mutable_column();
  SetTransform(ReadPose(fields), node);
  Set(column, &Column::set_section,
      fields.Choice<Column::Section>(
          "crossSection", {{"round", Column::SECTION_ROUND},
                           {"octagonal", Column::SECTION_OCTAGONAL},
                           {"sixteen-sided", Column::SECTION_SIXTEEN_SIDED},
                           {"square", Column::SECTION_SQUARE},
                           {"rectangular", Column::SECTION_RECTANGULAR}}));
  Set(column, &Column::set_height, fields.Number("height"));
  Set(column, &Column::set_radius, fields.Number("radius"));
  Set(column, &Column::set_width, fields.Number("width"));
  Set(column, &Column::set_depth, fields.Number("depth"));
  Set(column, &Column::mutable_support, ReadSupport(fields));
  fields.Forgive();
  ReadColumnEnds(fields, column);
  ReadShaft(fields, column);
}

void ReadFence(Fields& fields, v1::Node& node) {
  Fence& fence = *node.mutable_fence();
  Set(fence, &Fence::mutable_start, fields.Point("start"));
  Set(fence, &Fence::mutable_end, fields.Point("end"));
  Set(fence, &Fence::set_bulge, fields.Number("curveOffset"));
  Set(fence, &Fence::set_height, fields.Number("height"));
  Set(fence, &Fence::set_thickness, fields.Number("thickness"));
  Set(fence, &Fence::mutable_support, ReadSupport(fields));
  ReadPath(fields, fence);
  fields.Forgive();
  ReadFenceStyle(fields, fence);
}

}  // namespace lintel::pascal
