// Maps stairs and their segments, elevators and fences.

#include "formats/pascal/kinds.h"

namespace lintel::pascal {
namespace {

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

// Older files list the levels that an elevator serves, from the lowest up.
void ReadServedLevels(Fields& fields, v1::Elevator& elevator) {
  simdjson::dom::array ids;
  if (fields["servedLevelIds"].get(ids) != simdjson::SUCCESS ||
      ids.size() == 0 || elevator.has_from_level() || elevator.has_to_level()) {
    return;
  }
  elevator.set_from_level(TextOf(ids.at(0)));
  elevator.set_to_level(TextOf(ids.at(ids.size() - 1)));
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
          {"stair", "stair_", Pose::kYaw, kListsChildren | kLenient,
           "fromLevelId toLevelId openingOffset topLandingDepth "
           "slabOpeningMode",
           "stair-segment"},
          "form=stairType", Unclamped("rise=totalRise"), "deck_slab=deckSlabId",
          "width", Unclamped("inner_radius"), "sweep=sweepAngle", "step_count",
          "thickness", "filled=fillToFloor", "centre_post=showCenterColumn",
          "step_supports=showStepSupports",
          ReadBy(ReadLanding, {"landing_depth=topLandingDepth"}),
          "railing=railingMode", "railing_height", SupportRow<Stair>(),
          WriteOnly(WriteLandingMode), WellRow()),
      MapKind<StairSegment>(
          {"stair-segment", "sseg_", Pose::kNone, kLenient, "stepCount"},
          Words("landing=segmentType", {"stair", "landing"}), "width", "length",
          Unclamped("height"), StepCountRow(), "thickness",
          "filled=fillToFloor", "attachment=attachmentSide"),
      MapKind<v1::Elevator>(
          {"elevator", "elevator_", Pose::kYaw, 0,
           "disabledLevelIds serviceOnlyLevelIds speed doorDurationMs dwellMs"},
          "width", "depth", "cab_height", "shaft_width 0.001..1e9",
          "shaft_depth 0.001..1e9", "wall_thickness=shaftWallThickness",
          "from_level=fromLevelId", "to_level=toLevelId",
          "cab_level=defaultLevelId", ReadOnly(ReadServedLevels),
          Details<v1::Elevator>(Words("glazed=shaftStyle", {"solid", "glass"}),
                                "door_width", "door_height", "doors=doorStyle",
                                "door_panel=doorPanelStyle")),
      MapKind<Fence>(
          {"fence", "fence_", Pose::kNone, 0, "color"}, "start", "end",
          "bulge=curveOffset", "height", "thickness",
          Details<Fence>(
              "style", Words("floating=baseStyle", {"grounded", "floating"}),
              "cap=postCap", "clearance=groundClearance", "base_height",
              "rail_height=topRailHeight", "post_spacing", "post_size",
              "edge_inset", "infill=showInfill", "board_gap=slatGap"),
          SupportRow<Fence>(), Irregular(ReadPath, WritePath)),
  };
}

}  // namespace lintel::pascal
