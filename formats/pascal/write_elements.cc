#include <algorithm>
#include <boost/json/array.hpp>
#include <cmath>
#include <numbers>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "formats/pascal/writers.h"
#include "systems/common/kinds.h"
#include "systems/item/asset.h"
#include "systems/wall/trim.h"

namespace lintel::pascal {

// What the editor does not store field for field. Each writer mirrors a reader.

namespace {

using boost::json::array;
using std::numbers::pi;

array ListOf(const v1::Point& point) { return {point.x(), point.z()}; }

void Write(const v1::Support& support, Object& json) {
  WritePlainFields(support, json);
  if (support.ground()) json["supportSlabId"] = "ground";
}

// The first of the usual steps that holds the heights exactly, or else the
// finest.
double StepFor(const v1::Terrain& terrain, const Object& json) {
  const boost::json::value* const imported = json.if_contains("step");
  for (const double step :
       {imported != nullptr && imported->is_double() ? imported->get_double()
                                                     : 1.0,
        0.01, 0.001}) {
    const auto fits = [&](double height) {
      return std::abs(height / step) <= INT16_MAX &&
             std::abs(std::remainder(height, step)) < 1e-9;
    };
    if (std::ranges::all_of(terrain.heights(), fits)) return step;
  }
  const auto [least, most] = std::ranges::minmax(terrain.heights());
  return std::max(-least, most) / INT16_MAX;
}

void Write(const v1::Terrain& terrain, Object& json) {
  const double step = StepFor(terrain, json);
  std::string bytes;
  for (const double height : terrain.heights()) {
    const auto sample = static_cast<uint16_t>(std::lround(height / step));
    bytes += {static_cast<char>(sample), static_cast<char>(sample >> 8)};
  }
  json["type"] = "heightfield";
  json["origin"] = ListOf(terrain.origin());
  json["spacing"] = terrain.spacing();
  json["cols"] = terrain.columns();
  json["rows"] = terrain.heights_size() / std::max(terrain.columns(), 1);
  json["step"] = step;
  json["heights"] = absl::Base64Escape(bytes);
}

void Write(const v1::Site& site, Object& json) {
  if (site.has_terrain()) Write(site.terrain(), ObjectIn(json, "terrain"));
  EraseUnlessItHas("terrain", "heights", json);
  if (site.has_boundary()) {
    WriteField(site, "boundary", "points", ObjectIn(json, "polygon"));
  }
  if (json.contains("polygon") && json["polygon"].is_object()) {
    ObjectIn(json, "polygon")["type"] = "polygon";
  }
}

std::string_view WordFor(v1::Wall::Side side, std::string_view unspecified) {
  return side == v1::Wall::SIDE_INTERIOR   ? "interior"
         : side == v1::Wall::SIDE_EXTERIOR ? "exterior"
                                           : unspecified;
}

void WriteTrim(const v1::WallTrim& trim, Object& json) {
  json["enabled"] = true;
  json["sides"] = WordFor(trim.side(), "both");
  json["height"] = trim.height();
  json["proud"] = trim.depth();
  json.emplace("profile", "flat");
  WriteField(trim, "elevation", "offsetY", json);
}

void Write(const v1::Wall& given, Object& json) {
  const v1::Wall wall = WithTrimDefaults(given);
  Write(wall.support(), json);
  json["frontSide"] =
      wall.has_front() ? WordFor(wall.front(), "unknown") : "unknown";
  json["backSide"] =
      wall.has_back() ? WordFor(wall.back(), "unknown") : "unknown";
  if (wall.has_skirting()) {
    WriteTrim(wall.skirting(), ObjectIn(json, "skirting"));
  }
  if (wall.has_crown()) WriteTrim(wall.crown(), ObjectIn(json, "crown"));
  if (wall.has_chair_rail()) {
    WriteTrim(wall.chair_rail(), ObjectIn(json, "chairRail"));
  }
  if (wall.band_heights().empty()) return;
  Object& bands = ObjectIn(json, "faceBands");
  bands["enabled"] = true;
  bands["count"] = wall.band_heights_size() + 1;
  for (int i = 0;
       const char* key : {"lowerHeight", "middleHeight", "upperHeight"}) {
    if (i < wall.band_heights_size()) bands[key] = wall.band_heights(i++);
  }
}

void WriteHoleNotes(size_t count, Object& json) {
  const boost::json::value* const notes = json.if_contains("holeMetadata");
  if (notes != nullptr && notes->is_array() &&
      notes->get_array().size() == count) {
    return;
  }
  json["holeMetadata"] = array(count, Object{{"source", "manual"}});
}

void WriteShares(const google::protobuf::RepeatedField<double>& shares,
                 std::string_view key, Object& json) {
  json[key] =
      shares.empty() ? array(1, 1) : array(shares.begin(), shares.end());
}

template <typename Opening>
void WriteOutline(const Opening& opening, std::string_view radii_key,
                  size_t corners, Object& json) {
  json.emplace("openingShape", "rectangle");
  json["openingRadiusMode"] = opening.has_corner_radii() ? "individual" : "all";
  if (!opening.has_corner_radii()) return;
  WriteField(opening, "corner_radii", radii_key, json);
  json[radii_key].get_array().resize(corners);
}

void WriteRows(const v1::Door& door, Object& json) {
  const size_t count = door.rows_size();
  if (count == 0) return;
  boost::json::value& rows = json["segments"];
  if (!rows.is_array() || rows.get_array().size() != count) rows = array(count);
  for (size_t i = 0; i < count; ++i) {
    boost::json::value& row = rows.get_array()[i];
    Object& fields = row.is_object() ? row.get_object() : row.emplace_object();
    const boost::json::value sunk = -door.rows(i).panel_depth();
    const bool was_sunk =
        fields.contains("panelDepth") && fields["panelDepth"] == sunk;
    // The list was kept whole, so what the row no longer sets would be stale.
    for (const char* key : {"type", "heightRatio", "dividerThickness",
                            "panelDepth", "panelInset"}) {
      fields.erase(key);
    }
    WritePlainFields(door.rows(i), fields);
    if (was_sunk) fields["panelDepth"] = sunk;
    WriteShares(door.rows(i).columns(), "columnRatios", fields);
  }
}

void Write(const v1::Door& door, Object& json) {
  WriteOutline(door, "openingTopRadii", 2, json);
  if (door.type() <= v1::Door::TYPE_FRENCH) {
    json["swingAngle"] = door.open() * (pi / 2);
  } else {
    json["operationState"] = door.open();
  }
  json.emplace("swingDirection", "inward");
  if (door.has_swings_back() && !IsGarageDoor(door)) {
    json["swingDirection"] = door.swings_back() ? "outward" : "inward";
  }
  WriteField(
      door, "panel_count",
      door.type() == v1::Door::TYPE_FOLDING ? "leafCount" : "garagePanelCount",
      json);
  json["contentPadding"] = array{door.stile_width(), door.rail_width()};
  WriteRows(door, json);
}

void Write(const v1::Window& window, Object& json) {
  WriteOutline(window, "openingCornerRadii", 4, json);
  WriteShares(window.columns(), "columnRatios", json);
  WriteShares(window.rows(), "rowRatios", json);
}

void WriteItem(const v1::Node& node, Object& json) {
  const v1::Item& item = node.item();
  Write(item.support(), json);
  WriteField(item, "scale", "scale", json);
  if (IsOnFace(item)) {
    json["side"] =
        item.mount() == v1::Item::MOUNT_WALL_FRONT ? "front" : "back";
  }
  Object& asset = ObjectIn(json, "asset");
  asset["id"] = item.asset().id();
  asset["category"] = item.asset().category();
  asset["src"] = item.asset().uri();
  asset.emplace("name", node.name().empty() ? item.asset().id() : node.name());
  asset.emplace("thumbnail", "");
  WriteField(item, "size", "dimensions", asset);
  WriteCorrection(item.asset().correction(), asset);
  if (item.mount() == v1::Item::MOUNT_UNSPECIFIED) return;
  asset["attachTo"] = item.mount() == v1::Item::MOUNT_IN_WALL ? "wall"
                      : IsOnFace(item)                        ? "wall-side"
                                                              : "ceiling";
  if (item.mount() == v1::Item::MOUNT_IN_CEILING) asset["recessed"] = true;
}

void Write(const v1::RoofTrim& trim, Object& json) {
  WritePlainFields(trim, json);
  for (const auto& [key, corner] :
       {std::pair("frontLeft", &trim.front_left()),
        std::pair("frontRight", &trim.front_right()),
        std::pair("backLeft", &trim.back_left()),
        std::pair("backRight", &trim.back_right())}) {
    // It would stand for both of the others.
    if (corner->x() == 0 && corner->z() == 0 && json.contains(key)) {
      json[key] = 0;
    }
    WriteField(*corner, "x", absl::StrCat(key, "X"), json);
    WriteField(*corner, "z", absl::StrCat(key, "Z"), json);
  }
}

void Write(const v1::RoofSegment& segment, Object& json) {
  using v1::RoofSegment;
  // So that 40 degrees comes back as 40.
  json["pitch"] = std::round(segment.pitch() * 180 / pi * 1e12) / 1e12;
  if (segment.has_trim()) Write(segment.trim(), ObjectIn(json, "trim"));
  for (const auto& [form, prefix] :
       {std::pair(RoofSegment::FORM_GAMBREL, "gambrelLower"),
        std::pair(RoofSegment::FORM_MANSARD, "mansardSteep"),
        std::pair(RoofSegment::FORM_DUTCH, "dutchHip")}) {
    if (segment.form() != form) continue;
    WriteField(segment, "break_inset_ratio", absl::StrCat(prefix, "WidthRatio"),
               json);
    WriteField(segment, "break_height_ratio",
               absl::StrCat(prefix, "HeightRatio"), json);
  }
  if (segment.form() == RoofSegment::FORM_CONICAL) {
    json["conicalFullCircle"] =
        !segment.has_sweep() || std::abs(segment.sweep()) >= 2 * pi - 1e-4;
    WriteField(segment, "start_angle", "conicalStartAngle", json);
    WriteField(segment, "sweep", "conicalSweepAngle", json);
  }
  if (segment.form() != RoofSegment::FORM_DUTCH) return;
  WriteField(segment, "ridge_scale", "dutchWaistLengthRatio", json);
  WriteField(segment, "gablet_rake", "dutchGabletRake", json);
  WriteField(segment, "gablet_board_thickness", "dutchTopRakeThickness", json);
}

void Write(const v1::Stair& stair, Object& json) {
  Write(stair.support(), json);
  json["topLandingMode"] = stair.has_landing_depth() ? "integrated" : "none";
  json.emplace("slabOpeningMode", "none");
  if (stair.has_well()) json["slabOpeningMode"] = "destination";
  WritePlainFields(stair.well(), json);
}

// A style that is built as another keeps its name.
void Write(const v1::Column& column, Object& json) {
  using v1::Column;
  Write(column.support(), json);
  json.emplace("baseStyle", "simple-square");
  if (column.base() != Column::BASE_BLOCK) {
    json["baseStyle"] =
        column.base() == Column::BASE_NONE ? "none" : "round-rings";
  }
  json.emplace("capitalStyle", "simple");
  if (column.capital() == Column::CAPITAL_NONE) json["capitalStyle"] = "none";
  const std::string_view profile = TextIn(json, "shaftProfile");
  const bool swells =
      profile == "bulged" || profile == "baluster" || profile == "hourglass";
  if (!swells && column.swell() == 0) return;
  if (!swells) {
    json["shaftProfile"] = column.swell() > 0 ? "bulged" : "hourglass";
  }
  json["shaftBulge"] = TextIn(json, "shaftProfile") == "hourglass"
                           ? -column.swell()
                           : column.swell();
}

void Write(const v1::Fence& fence, Object& json) {
  Write(fence.support(), json);
  if (fence.path().empty()) return;
  array points;
  array tangents;
  for (const v1::Fence::Knot& knot : fence.path()) {
    points.push_back(ListOf(knot.point()));
    tangents.push_back(knot.has_handle() ? ListOf(knot.handle())
                                         : boost::json::value());
  }
  json["path"] = std::move(points);
  json["tangents"] = std::move(tangents);
}

}  // namespace

void WriteElement(const v1::Node& node, const v1::Node* parent, Object& json) {
  WritePose(node, parent, json);
  WritePlainFields(
      node.GetReflection()->GetMessage(
          node, node.GetDescriptor()->FindFieldByNumber(node.kind_case())),
      json);
  if (node.has_site()) Write(node.site(), json);
  if (node.has_level()) json.emplace("level", 0);
  if (node.has_wall()) Write(node.wall(), json);
  if (node.has_slab() || node.has_ceiling()) {
    WriteHoleNotes(node.slab().holes_size() + node.ceiling().holes_size(),
                   json);
  }
  if (node.has_zone()) json.emplace("name", "");
  if (node.has_door()) Write(node.door(), json);
  if (node.has_window()) Write(node.window(), json);
  if (node.has_item()) WriteItem(node, json);
  if (node.has_roof_segment()) Write(node.roof_segment(), json);
  if (node.has_stair()) Write(node.stair(), json);
  if (node.has_column()) Write(node.column(), json);
  if (node.has_fence()) Write(node.fence(), json);
  if (node.has_foreign()) Write(node.foreign().support(), json);
  if (parent == nullptr ||
      !(node.has_door() || node.has_window() || node.has_item())) {
    return;
  }
  if (parent->has_wall()) json["wallId"] = parent->id();
  if (parent->has_roof_segment()) json["roofSegmentId"] = parent->id();
}

}  // namespace lintel::pascal
