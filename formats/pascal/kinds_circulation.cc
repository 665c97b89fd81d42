// Maps stairs and their segments, columns and fences.

#include "formats/pascal/kinds.h"

namespace lintel::pascal {
namespace {

using v1::Column;
using v1::Fence;
using v1::Stair;
using v1::StairSegment;

// A spiral stair has a top landing only if "topLandingMode" says so.
void ReadLanding(Fields& fields, std::string_view key, Stair& stair) {
  if (fields.Text("topLandingMode") != "integrated") return;
  stair.set_landing_depth(fields.Length(key).value_or(fields.Metres(0.9)));
}

void WriteLandingMode(const Stair& stair, Object& json) {
  json["topLandingMode"] = stair.has_landing_depth() ? "integrated" : "none";
}

// Maps the stairwell, whose fields the editor keeps among the stair's own.
Row<Stair> WellRow() {
  const Row<Stair> well = Nested<Stair>(
      "well", nullptr,
      All<Stair::Well>("from_level=fromLevelId", "to_level=toLevelId",
                       "margin=openingOffset"));
  const auto read = [=](Fields& fields, Stair& stair) {
    // The editor makes no hole for a hidden stair.
    const bool visible = fields.Flag("visible").value_or(true);
    fields.Keep("visible");
    if (visible && fields.Text("slabOpeningMode") == "destination") {
      well.read(fields, stair);
    }
  };
  const auto write = [=](const Stair& stair, Object& json) {
    Put(json, "slabOpeningMode", stair.has_well() ? "destination" : "none",
        stair.has_well());
    well.write(stair, json);
  };
  return {read, write};
}

// The editor gives a landing 0 steps, which Lintel does not allow, so a
// landing's count stays among the imported fields.
Row<StairSegment> StepCountRow() {
  const Row<StairSegment> count("step_count");
  return {[=](Fields& fields, StairSegment& segment) {
            if (!segment.landing()) count.read(fields, segment);
          },
          count.write};
}

// A base or capital that Lintel cannot build is drawn as the plain one. The
// name of its style stays among the imported fields, and is written back.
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
}

void WriteColumnEnds(const Column& column, Object& json) {
  json.emplace("baseStyle", "simple-square");
  if (column.base() != Column::BASE_BLOCK) {
    json["baseStyle"] =
        column.base() == Column::BASE_NONE ? "none" : "round-rings";
  }
  json.emplace("capitalStyle", "simple");
  if (column.capital() == Column::CAPITAL_NONE) json["capitalStyle"] = "none";
}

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
  json["shaftBulge"] = SwellSign(TextIn(json, "shaftProfile")) * column.swell();
}

// A curved fence has its points in "path", and their Bézier handles in
// "tangents", where null stands for an automatic handle.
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

void WritePath(const Fence& fence, Object& json) {
  if (fence.path().empty()) return;
  boost::json::array points;
  boost::json::array tangents;
  for (const Fence::Knot& knot : fence.path()) {
    points.push_back(ListOf(knot.point()));
    tangents.push_back(knot.has_handle() ? ListOf(knot.handle())
                                         : boost::json::value());
  }
  json["path"] = std::move(points);
  json["tangents"] = std::move(tangents);
}

}  // namespace

std::vector<Kind> CirculationKinds() {
  return {
      MapKind<Stair>(
          {"stair", "stair_", Pose::kYaw, kListsChildren | kLenient},
          "form=stairType", Unclamped("rise=totalRise"), "deck_slab=deckSlabId",
          "width", Unclamped("inner_radius"), "sweep=sweepAngle", "step_count",
          "thickness", "filled=fillToFloor", "centre_post=showCenterColumn",
          "step_supports=showStepSupports",
          ReadBy(ReadLanding, {"landing_depth=topLandingDepth"}),
          "railing=railingMode", "railing_height", SupportRow<Stair>(),
          WriteOnly(WriteLandingMode), WellRow()),
      MapKind<StairSegment>({"stair-segment", "sseg_", Pose::kNone, kLenient},
                            Words("landing=segmentType", {"stair", "landing"}),
                            "width", "length", Unclamped("height"),
                            StepCountRow(), "thickness", "filled=fillToFloor",
                            "attachment=attachmentSide"),
      MapKind<Column>(
          {"column", "column_", Pose::kYaw}, "section=crossSection", "height",
          "radius", "width", "depth",
          Details<Column>("base_height", "base_width_scale", "base_depth_scale",
                          "capital_height", "capital_width_scale",
                          "capital_depth_scale",
                          "shaft_foot_scale=shaftStartScale",
                          "shaft_top_scale=shaftEndScale", "taper=shaftTaper"),
          SupportRow<Column>(),
          Details<Column>(Irregular(ReadColumnEnds, WriteColumnEnds),
                          Irregular(ReadSwell, WriteSwell))),
      MapKind<Fence>(
          {"fence", "fence_"}, "start", "end", "bulge=curveOffset", "height",
          "thickness",
          Details<Fence>(
              "style", Words("floating=baseStyle", {"grounded", "floating"}),
              "cap=postCap", "clearance=groundClearance", "base_height",
              "rail_height=topRailHeight", "post_spacing", "post_size",
              "edge_inset", "infill=showInfill", "board_gap=slatGap"),
          SupportRow<Fence>(), Irregular(ReadPath, WritePath)),
  };
}

}  // namespace lintel::pascal
