// Maps doors and windows.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/pascal/kinds.h"
#include "systems/common/kinds.h"

namespace lintel::pascal {
namespace {

using v1::Door;
using v1::LeafRow;
using v1::Window;

// Maps the size and shape of the hole in the wall.
template <typename Opening>
Row<Opening> HoleRows() {
  return All<Opening>("width", "height", "shape=openingShape", "arch_height",
                      "corner_radius", "reveal=openingRevealRadius",
                      "roof_face");
}

// Any word but "opening" leaves the flag absent, and gets no warning.
template <typename Opening>
void ReadBare(Fields& fields, std::string_view key, Opening& opening) {
  if (fields.Text(key) == "opening") opening.set_bare(true);
}

// `type` is the editor's word for an opening that is not a bare hole.
template <typename Opening>
Row<Opening> FrameRows(const char* type) {
  return All<Opening>(
      ReadBy(ReadBare<Opening>, Words("bare=openingKind", {type, "opening"})),
      "frame_width=frameThickness", "frame_depth", "hinges=hingesSide");
}

// The list under `key` has the radii of `count` corners, clockwise from the top
// left. It applies only if "openingRadiusMode" is "individual".
template <typename Opening>
Row<Opening> RadiiRow(const char* key, size_t count) {
  const auto read = [=](Fields& fields, Opening& opening) {
    if (fields.Text("openingRadiusMode") != "individual") return;
    Fields::NumberList list =
        fields.Numbers(key, count)
            .value_or(Fields::NumberList(count, fields.Metres(0.15)));
    list.resize(4);
    v1::CornerRadii& radii = *opening.mutable_corner_radii();
    radii.set_top_left(std::max(list[0], 0.0));
    radii.set_top_right(std::max(list[1], 0.0));
    radii.set_bottom_right(std::max(list[2], 0.0));
    radii.set_bottom_left(std::max(list[3], 0.0));
  };
  const auto write = [=](const Opening& opening, Object& json) {
    json.emplace("openingShape", "rectangle");
    json["openingRadiusMode"] =
        opening.has_corner_radii() ? "individual" : "all";
    if (!opening.has_corner_radii()) return;
    json[key] = ListOf(opening.corner_radii());
    json[key].get_array().resize(count);
  };
  return {read, write};
}

constexpr double kFullSwing = std::numbers::pi / 2;

// The editor says how far a door is open by an angle if its leaves swing, and
// by a fraction otherwise. It rolls a garage door toward -Z, whatever
// "swingDirection" says.
void ReadMotion(Fields& fields, Door& door) {
  if (door.type() > Door::TYPE_FRENCH) {
    if (const auto open = fields.Within("operationState", 0, 1)) {
      door.set_open(*open);
    }
  } else if (const auto angle = fields.Within("swingAngle", 0, kFullSwing)) {
    door.set_open(*angle / kFullSwing);
  }
  if (IsGarageDoor(door)) return door.set_swings_back(true);
  if (const auto way = fields.Choice("swingDirection", {"inward", "outward"})) {
    door.set_swings_back(*way == 1);
  }
}

void WriteMotion(const Door& door, Object& json) {
  if (door.type() > Door::TYPE_FRENCH) {
    json["operationState"] = door.open();
  } else {
    json["swingAngle"] = door.open() * kFullSwing;
  }
  const bool swings = door.has_swings_back() && !IsGarageDoor(door);
  Put(json, "swingDirection",
      swings && door.swings_back() ? "outward" : "inward", swings);
}

bool Folds(const Door& door) { return door.type() == Door::TYPE_FOLDING; }

void ReadPadding(Fields& fields, Door& door) {
  if (const auto padding = fields.Numbers("contentPadding", 2)) {
    door.set_stile_width(std::max((*padding)[0], 0.0));
    door.set_rail_width(std::max((*padding)[1], 0.0));
  }
}

void WritePadding(const Door& door, Object& json) {
  json["contentPadding"] =
      boost::json::array{door.stile_width(), door.rail_width()};
}

// A negative depth is a sunken panel. Lintel draws it raised, and keeps the
// imported value so that its sign can be written back.
void ReadPanelDepth(Fields& fields, std::string_view key, LeafRow& row) {
  if (const auto depth = fields.Number(key)) {
    row.set_panel_depth(std::abs(*depth));
    if (*depth < 0) fields.Keep(key);
  }
}

void WriteLeafRow(const Row<LeafRow>& mapping, const LeafRow& row,
                  Object& json) {
  const boost::json::value sunk = -row.panel_depth();
  const bool was_sunk =
      json.contains("panelDepth") && json["panelDepth"] == sunk;
  // An imported list is kept whole, so it still has the values that were read.
  // One that the row no longer sets would be stale.
  for (const char* key : {"type", "heightRatio", "dividerThickness",
                          "panelDepth", "panelInset"}) {
    json.erase(key);
  }
  mapping.write(row, json);
  if (was_sunk) json["panelDepth"] = sunk;
}

// Maps the rows of a door's leaf, which the editor calls "segments".
Row<Door> LeafRows() {
  const Row<LeafRow> mapping = All<LeafRow>(
      "fill=type", Unclamped("share=heightRatio", /*least=*/0),
      "divider=dividerThickness", ReadBy(ReadPanelDepth, {"panel_depth"}),
      "panel_inset", "columns=columnRatios");
  const auto read = [=](Fields& fields, Door& door) {
    fields.Objects("segments",
                   [&](Fields& row) { mapping.read(row, *door.add_rows()); });
  };
  const auto write = [=](const Door& door, Object& json) {
    const size_t count = door.rows_size();
    if (count == 0) return;
    for (int i = 0; boost::json::value& row : ListIn(json, "segments", count)) {
      WriteLeafRow(mapping, door.rows(i++),
                   row.is_object() ? row.get_object() : row.emplace_object());
    }
  };
  return {read, write};
}

}  // namespace

std::vector<Kind> OpeningKinds() {
  return {
      MapKind<Door>(
          {"door", "door_", Pose::kAngles, kNamesHost,
           "side mark constructionType dimensionReference roughOpeningWidth "
           "roughOpeningHeight masonryOpeningWidth masonryOpeningHeight "
           "finishOpeningWidth finishOpeningHeight doorCategory leafCount "
           "garagePanelCount operationState trackStyle swingAngle "
           "swingDirection openingTopRadii"},
          HoleRows<Door>(),
          Details<Door>("type=doorType", FrameRows<Door>("door"),
                        "slides_to=slideDirection", "threshold",
                        "threshold_height", "handle", "handle_height",
                        "handle_side", "closer=doorCloser", "panic_bar",
                        "panic_bar_height"),
          RadiiRow<Door>("openingTopRadii", 2),
          Details<Door>(Irregular(ReadMotion, WriteMotion),
                        If<Door>(Folds, "panel_count=leafCount 1..4"),
                        If<Door>(std::not_fn(Folds),
                                 "panel_count=garagePanelCount 1..12"),
                        Irregular(ReadPadding, WritePadding), LeafRows())),
      MapKind<Window>(
          {"window", "window_", Pose::kAngles, kNamesHost,
           "side mark constructionType dimensionReference roughOpeningWidth "
           "roughOpeningHeight masonryOpeningWidth masonryOpeningHeight "
           "finishOpeningWidth finishOpeningHeight openingCornerRadii"},
          HoleRows<Window>(),
          Details<Window>("type=windowType", "open=operationState",
                          FrameRows<Window>("window"),
                          Words("paired=casementStyle", {"single", "french"}),
                          Words("hinged_below=awningDirection", {"up", "down"}),
                          "mullion_width=columnDividerThickness",
                          "transom_width=rowDividerThickness", "sill",
                          "sill_depth", "sill_thickness"),
          RadiiRow<Window>("openingCornerRadii", 4),
          Details<Window>("columns=columnRatios", "rows=rowRatios")),
  };
}

}  // namespace lintel::pascal
