// Maps gutters, downspouts, vents, cupolas and solar panels. Their heights and
// yaws are left in the editor's terms, for fixtures.h to convert.

#include <algorithm>
#include <numbers>

#include "formats/pascal/kinds.h"

namespace lintel::pascal {
namespace {

using v1::Downspout;
using v1::Gutter;
using v1::SolarPanel;

// The editor notes the height and the mitres of a lean-to's gutter in its
// metadata, and obeys them on any gutter.
void ReadFixedEdges(Fields& fields, Gutter& gutter) {
  const auto notes = fields["metadata"];
  if (const auto height = NumberOf(notes["leanToGutterEaveY"])) {
    gutter.set_height(*height);
  }
  const auto mitre = [&](const char* side) {
    return std::clamp(NumberOf(notes["leanToGutterMitres"][side]).value_or(0),
                      -1.31, 1.31);
  };
  if (mitre("left") != 0) gutter.set_left_mitre(mitre("left"));
  if (mitre("right") != 0) gutter.set_right_mitre(mitre("right"));
}

void WriteFixedEdges(const Gutter& gutter, Object& json) {
  if (gutter.has_height()) {
    ObjectIn(json, "metadata")["leanToGutterEaveY"] = gutter.height();
  }
  if (!gutter.has_left_mitre() && !gutter.has_right_mitre()) return;
  ObjectIn(json, "metadata")["leanToGutterMitres"] =
      Object{{"left", gutter.left_mitre()}, {"right", gutter.right_mitre()}};
}

// The editor saves the length that it has worked out, terrain included, so that
// is used even if the downspout is to reach the ground.
void ReadFall(Fields& fields, Downspout& spout) {
  const bool to_ground = TextOf(fields["lengthMode"]) == "to-ground";
  const std::optional<double> length = fields.Length("length");
  if (length || !to_ground) {
    spout.set_length(length.value_or(fields.Metres(2.5)));
  }
}

void WriteFall(const Downspout& spout, Object& json) {
  if (spout.has_length()) {
    json["length"] = spout.length();
  } else {
    json["lengthMode"] = "to-ground";
  }
}

// "tiltAngle" applies only if "mountingType" says so.
Row<SolarPanel> TiltRow() {
  const Row<SolarPanel> tilt("tilt=tiltAngle deg");
  return {[=](Fields& fields, SolarPanel& panel) {
            if (fields.Text("mountingType") != "tilted") return;
            panel.set_tilt(std::numbers::pi / 12);
            tilt.read(fields, panel);
          },
          [=](const SolarPanel& panel, Object& json) {
            json["mountingType"] = panel.has_tilt() ? "tilted" : "flush";
            tilt.write(panel, json);
          }};
}

}  // namespace

std::vector<Kind> AccessoryKinds() {
  using v1::BoxVent;
  constexpr unsigned kOnRoof = kNamesHost | kLenient;
  const FieldSpec box_style = {
      .names = "style",
      .synonyms = {{"standard", BoxVent::STYLE_CAP},
                   {"low-profile", BoxVent::STYLE_BOX}}};
  return {
      MapKind<Gutter>(
          {"gutter", "gutter_", Pose::kYaw, kOnRoof}, "length", "size",
          "thickness", "profile", "left_cap=endCapLeft",
          "right_cap=endCapRight",
          Words("hangers=hangerStyle", {"none", "strap"}), "hanger_spacing",
          Each<Gutter>("outlets", "outlets",
                       All<Gutter::Outlet>("id", "offset", "diameter")),
          BendRow<Gutter>(), Irregular(ReadFixedEdges, WriteFixedEdges)),
      MapKind<Downspout>({"downspout", "downspout_", Pose::kNone, kLenient},
                         "gutter=gutterId", "outlet=outletId",
                         Irregular(ReadFall, WriteFall), "diameter", "standoff",
                         "shape", Words("straps=strapStyle", {"none", "band"}),
                         "strap_spacing", "terminal"),
      MapKind<BoxVent>(
          {"box-vent", "bvent_", Pose::kYaw, kOnRoof, "cornerBevel"}, box_style,
          "width", "depth", "height", "overhang=hoodOverhang", "cap_height",
          "cap_gap", "taper=topTaper", "base_inset", "base_height",
          "dome_curvature"),
      MapKind<v1::TurbineVent>({"turbine-vent", "tvent_", Pose::kYaw, kOnRoof,
                                "vaneCount spinSpeed"},
                               "style", "diameter", "height", "neck_height",
                               "overhang=baseOverhang"),
      MapKind<v1::EyebrowVent>(
          {"eyebrow-vent", "eyebrow-vent_", Pose::kYaw, kOnRoof}, "style",
          "width", "depth", "height", "louvre_count=louverCount 0..8",
          "back_ratio 0.15..1"),
      MapKind<v1::RidgeVent>(
          {"ridge-vent", "rvent_", Pose::kYaw, kOnRoof, "endCaps"}, "style",
          "length", "width", "height"),
      MapKind<v1::Cupola>({"cupola", "cupola_", Pose::kYaw, kOnRoof}, "width",
                          "depth", "height", "top=roofStyle", "finial"),
      MapKind<SolarPanel>({"solar-panel", "solarpanel_", Pose::kYaw, kOnRoof,
                           "panelTypePreset surfaceNormal tiltAngle"},
                          "rows 1..20", "columns 1..20",
                          "module_width=panelWidth",
                          "module_length=panelHeight", "column_gap=gapX",
                          "row_gap=gapY", TiltRow(), "standoff=standoffHeight",
                          "frame_width=frameThickness", "frame_depth"),
  };
}

}  // namespace lintel::pascal
