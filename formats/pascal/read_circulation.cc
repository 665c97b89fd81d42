#include "formats/pascal/readers.h"

namespace lintel::pascal {

void ReadStair(Fields& fields, v1::Node& node) {
  using v1::Stair;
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
  Set(stair, &Stair::set_sweep, fields.Number("sweepAngle"));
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
  Set(segment, &Segment::set_attachment,
      fields.Choice<Segment::Attachment>(
          "attachmentSide", {{"front", Segment::ATTACHMENT_FRONT},
                             {"left", Segment::ATTACHMENT_LEFT},
                             {"right", Segment::ATTACHMENT_RIGHT}}));
}

void ReadColumn(Fields& fields, v1::Node& node) {
  using v1::Column;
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
}

void ReadFence(Fields& fields, v1::Node& node) {
  using v1::Fence;
  Fence& fence = *node.mutable_fence();
  Set(fence, &Fence::mutable_start, fields.Point("start"));
  Set(fence, &Fence::mutable_end, fields.Point("end"));
  Set(fence, &Fence::set_bulge, fields.Number("curveOffset"));
  Set(fence, &Fence::set_height, fields.Number("height"));
  Set(fence, &Fence::set_thickness, fields.Number("thickness"));
}

}  // namespace lintel::pascal
