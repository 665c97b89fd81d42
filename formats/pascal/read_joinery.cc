#include <algorithm>
#include <numbers>

#include "formats/pascal/readers.h"
#include "systems/common/kinds.h"

namespace lintel::pascal {
namespace {

using v1::Door;
using v1::LeafRow;
using v1::Window;

std::optional<v1::Hand> ReadHand(Fields& fields, std::string_view key) {
  return fields.Choice<v1::Hand>(
      key, {{"left", v1::HAND_LEFT}, {"right", v1::HAND_RIGHT}});
}

void ReadShares(Fields& fields, std::string_view key,
                google::protobuf::RepeatedField<double>& shares) {
  for (const double share :
       fields.Numbers(key, 0).value_or(Fields::NumberList())) {
    shares.Add(std::max(share, 0.0));
  }
}

template <typename Opening>
void ReadFrame(Fields& fields, Opening& opening) {
  if (fields.Text("openingKind") == "opening") opening.set_bare(true);
  Set(opening, &Opening::set_frame_width, fields.Length("frameThickness"));
  Set(opening, &Opening::set_frame_depth, fields.Length("frameDepth"));
  Set(opening, &Opening::set_hinges, ReadHand(fields, "hingesSide"));
}

void ReadRow(Fields& fields, LeafRow& row) {
  Set(row, &LeafRow::set_fill,
      fields.Choice<LeafRow::Fill>("type", {{"panel", LeafRow::FILL_PANEL},
                                            {"glass", LeafRow::FILL_GLASS},
                                            {"empty", LeafRow::FILL_EMPTY}}));
  Set(row, &LeafRow::set_share, fields.Length("heightRatio"));
  ReadShares(fields, "columnRatios", *row.mutable_columns());
  Set(row, &LeafRow::set_divider, fields.Length("dividerThickness"));
  if (const auto depth = fields.Number("panelDepth")) {
    row.set_panel_depth(std::abs(*depth));
    if (*depth < 0) fields.Keep("panelDepth");
  }
  Set(row, &LeafRow::set_panel_inset, fields.Length("panelInset"));
}

// Leaves that swing have an angle, and the others a share.
void ReadMotion(Fields& fields, Door& door) {
  if (door.type() <= Door::TYPE_FRENCH) {
    const double right_angle = std::numbers::pi / 2;
    if (const auto angle = fields.Within("swingAngle", 0, right_angle)) {
      door.set_open(*angle / right_angle);
    }
  } else {
    Set(door, &Door::set_open, fields.Within("operationState", 0, 1));
  }
  // The editor rolls a garage door toward -Z, whichever way it is said to
  // swing.
  Set(door, &Door::set_swings_back,
      IsGarageDoor(door)
          ? true
          : fields.Choice<bool>("swingDirection",
                                {{"inward", false}, {"outward", true}}));
  Set(door, &Door::set_slides_to, ReadHand(fields, "slideDirection"));
  Set(door, &Door::set_panel_count,
      fields.Count(
          door.type() == Door::TYPE_FOLDING ? "leafCount" : "garagePanelCount",
          12));
}

}  // namespace

void ReadJoinery(Fields& fields, Door& door) {
  ReadFrame(fields, door);
  Set(door, &Door::set_type,
      fields.Choice<Door::Type>(
          "doorType", {{"hinged", Door::TYPE_HINGED},
                       {"double", Door::TYPE_DOUBLE},
                       {"french", Door::TYPE_FRENCH},
                       {"sliding", Door::TYPE_SLIDING},
                       {"pocket", Door::TYPE_POCKET},
                       {"barn", Door::TYPE_BARN},
                       {"folding", Door::TYPE_FOLDING},
                       {"garage-sectional", Door::TYPE_GARAGE_SECTIONAL},
                       {"garage-rollup", Door::TYPE_GARAGE_ROLLUP},
                       {"garage-tiltup", Door::TYPE_GARAGE_TILTUP}}));
  ReadMotion(fields, door);
  fields.Objects("segments",
                 [&](Fields& row) { ReadRow(row, *door.add_rows()); });
  if (const auto padding = fields.Numbers("contentPadding", 2)) {
    door.set_stile_width(std::max((*padding)[0], 0.0));
    door.set_rail_width(std::max((*padding)[1], 0.0));
  }
  Set(door, &Door::set_threshold, fields.Flag("threshold"));
  Set(door, &Door::set_threshold_height, fields.Length("thresholdHeight"));
  Set(door, &Door::set_handle, fields.Flag("handle"));
  Set(door, &Door::set_handle_height, fields.Length("handleHeight"));
  Set(door, &Door::set_handle_side, ReadHand(fields, "handleSide"));
  Set(door, &Door::set_closer, fields.Flag("doorCloser"));
  Set(door, &Door::set_panic_bar, fields.Flag("panicBar"));
  Set(door, &Door::set_panic_bar_height, fields.Length("panicBarHeight"));
}

void ReadJoinery(Fields& fields, Window& window) {
  ReadFrame(fields, window);
  Set(window, &Window::set_type,
      fields.Choice<Window::Type>("windowType",
                                  {{"fixed", Window::TYPE_FIXED},
                                   {"casement", Window::TYPE_CASEMENT},
                                   {"awning", Window::TYPE_AWNING},
                                   {"hopper", Window::TYPE_HOPPER},
                                   {"louvered", Window::TYPE_LOUVERED},
                                   {"sliding", Window::TYPE_SLIDING},
                                   {"single-hung", Window::TYPE_SINGLE_HUNG},
                                   {"double-hung", Window::TYPE_DOUBLE_HUNG},
                                   {"bay", Window::TYPE_BAY},
                                   {"bow", Window::TYPE_BOW}}));
  Set(window, &Window::set_open, fields.Within("operationState", 0, 1));
  Set(window, &Window::set_paired,
      fields.Choice<bool>("casementStyle",
                          {{"single", false}, {"french", true}}));
  Set(window, &Window::set_hinged_below,
      fields.Choice<bool>("awningDirection", {{"up", false}, {"down", true}}));
  ReadShares(fields, "columnRatios", *window.mutable_columns());
  ReadShares(fields, "rowRatios", *window.mutable_rows());
  Set(window, &Window::set_mullion_width,
      fields.Length("columnDividerThickness"));
  Set(window, &Window::set_transom_width, fields.Length("rowDividerThickness"));
  Set(window, &Window::set_sill, fields.Flag("sill"));
  Set(window, &Window::set_sill_depth, fields.Length("sillDepth"));
  Set(window, &Window::set_sill_thickness, fields.Length("sillThickness"));
}

}  // namespace lintel::pascal
