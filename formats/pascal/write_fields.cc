#include <boost/json/array.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "formats/pascal/writers.h"

namespace lintel::pascal {
namespace {

using boost::json::value;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// By message, words of the form `field=key`, or `field` where the key is the
// same in camel case. A flag that the editor spells out is `field=key=no=yes`.
constexpr std::pair<std::string_view, std::string_view> kPlainFields[] = {
    {"Level", "ordinal=level height offset=baseElevation"},
    {"Wall", "start end thickness height bulge=curveOffset"},
    {"Slab",
     "outline=polygon holes elevation thickness recessed "
     "rim_elevation=recessedRimElevation"},
    {"Ceiling", "outline=polygon holes height"},
    {"Zone", "outline=polygon"},
    {"Door",
     "width height shape=openingShape arch_height corner_radius "
     "reveal=openingRevealRadius roof_face type=doorType "
     "bare=openingKind=door=opening frame_width=frameThickness frame_depth "
     "hinges=hingesSide "
     "slides_to=slideDirection "
     "threshold threshold_height handle handle_height "
     "handle_side closer=doorCloser panic_bar panic_bar_height"},
    {"LeafRow",
     "fill=type share=heightRatio divider=dividerThickness panel_depth "
     "panel_inset"},
    {"Window",
     "width height shape=openingShape arch_height corner_radius "
     "reveal=openingRevealRadius roof_face type=windowType "
     "open=operationState bare=openingKind=window=opening "
     "frame_width=frameThickness frame_depth hinges=hingesSide "
     "paired=casementStyle=single=french hinged_below=awningDirection=up=down "
     "mullion_width=columnDividerThickness "
     "transom_width=rowDividerThickness sill sill_depth sill_thickness"},
    {"Item", "roof_face"},
    {"RoofSegment",
     "form=roofType width depth wall_height wall_thickness deck_thickness "
     "shingle_thickness overhang"},
    {"RoofTrim", "left right front back"},
    {"Stair",
     "form=stairType rise=totalRise deck_slab=deckSlabId width inner_radius "
     "sweep=sweepAngle step_count thickness "
     "filled=fillToFloor centre_post=showCenterColumn "
     "step_supports=showStepSupports landing_depth=topLandingDepth "
     "railing=railingMode railing_height"},
    {"Well", "from_level=fromLevelId to_level=toLevelId margin=openingOffset"},
    {"StairSegment",
     "landing=segmentType=stair=landing width length height step_count "
     "thickness filled=fillToFloor attachment=attachmentSide"},
    {"Column",
     "section=crossSection height radius width depth base_height "
     "base_width_scale base_depth_scale capital_height "
     "capital_width_scale capital_depth_scale shaft_foot_scale=shaftStartScale "
     "shaft_top_scale=shaftEndScale taper=shaftTaper"},
    {"Fence",
     "start end bulge=curveOffset height thickness style "
     "floating=baseStyle=grounded=floating cap=postCap "
     "clearance=groundClearance base_height rail_height=topRailHeight "
     "post_spacing post_size edge_inset infill=showInfill board_gap=slatGap"},
    {"Support", "slab=supportSlabId offset=supportOffset"},
};

// TYPE_GARAGE_ROLLUP is "garage-rollup".
std::string WordFor(const google::protobuf::EnumValueDescriptor& choice) {
  const size_t prefix = choice.type()->value(0)->name().rfind('_') + 1;
  return absl::StrReplaceAll(
      absl::AsciiStrToLower(choice.name().substr(prefix)), {{"_", "-"}});
}

value ValueOf(const Message& message, const FieldDescriptor& field);

// A point, a size or a scale is a list of its fields, and a polygon of its
// points.
value ListOf(const Message& message) {
  const auto& type = *message.GetDescriptor();
  if (type.field(0)->is_repeated()) return ValueOf(message, *type.field(0));
  boost::json::array list;
  for (int i = 0; i < type.field_count(); ++i) {
    list.push_back(ValueOf(message, *type.field(i)));
  }
  return list;
}

value ValueOf(const Message& message, const FieldDescriptor& field) {
  const auto& values = *message.GetReflection();
  if (field.is_repeated()) {
    boost::json::array list;
    for (int i = 0; i < values.FieldSize(message, &field); ++i) {
      list.push_back(field.message_type() != nullptr
                         ? ListOf(values.GetRepeatedMessage(message, &field, i))
                         : value(values.GetRepeatedDouble(message, &field, i)));
    }
    return list;
  }
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return values.GetDouble(message, &field);
    case FieldDescriptor::CPPTYPE_INT32:
      return values.GetInt32(message, &field);
    case FieldDescriptor::CPPTYPE_BOOL:
      return values.GetBool(message, &field);
    case FieldDescriptor::CPPTYPE_ENUM:
      return value(WordFor(*values.GetEnum(message, &field)));
    case FieldDescriptor::CPPTYPE_STRING:
      return value(values.GetString(message, &field));
    default:
      return ListOf(values.GetMessage(message, &field));
  }
}

bool IsSet(const Message& message, const FieldDescriptor& field) {
  const auto& values = *message.GetReflection();
  if (field.is_repeated()) return values.FieldSize(message, &field) > 0;
  return values.HasField(message, &field) &&
         (field.enum_type() == nullptr ||
          values.GetEnumValue(message, &field) != 0);
}

// Of a field that is not set.
bool HasDefault(const Message& message, const FieldDescriptor& field) {
  if (field.is_repeated()) return field.message_type() != nullptr;
  if (field.message_type() != nullptr) {
    return field.message_type()->field(0)->has_default_value();
  }
  return !message.GetReflection()->HasField(message, &field) &&
         (field.has_default_value() ||
          field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL);
}

}  // namespace

void WriteField(const Message& message, std::string_view field,
                std::string_view key, Object& json) {
  const FieldDescriptor& found =
      *message.GetDescriptor()->FindFieldByName(field);
  if (key.empty()) key = found.json_name();
  if (IsSet(message, found) ||
      (HasDefault(message, found) && !json.contains(key))) {
    json[key] = ValueOf(message, found);
  }
}

void WritePlainFields(const Message& message, Object& json) {
  for (const auto& [type, words] : kPlainFields) {
    if (type != message.GetDescriptor()->name()) continue;
    for (const std::string_view word : absl::StrSplit(words, ' ')) {
      const std::array<std::string_view, 4> parts = absl::StrSplit(word, '=');
      const auto [field, key, no, yes] = parts;
      WriteField(message, field, key, json);
      if (!yes.empty() && json[key].is_bool()) {
        json[key] = json[key].get_bool() ? yes : no;
      }
    }
  }
}

}  // namespace lintel::pascal
