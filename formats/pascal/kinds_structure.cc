// Maps walls, slabs, ceilings and zones.

#include <algorithm>

#include "formats/json/writer.h"
#include "formats/pascal/kinds.h"
#include "formats/pascal/trim_profiles.h"
#include "systems/wall/trim.h"

namespace lintel::pascal {
namespace {

using v1::Ceiling;
using v1::Slab;
using v1::Wall;
using v1::WallTrim;

// A wall that has layers is as thick as their sum, whatever "thickness" says.
void ReadLayers(Fields& fields, Wall& wall) {
  const std::optional<Json> json = fields.Peek("assemblyLayers");
  simdjson::dom::array layers;
  if (!json || json->get(layers) != simdjson::SUCCESS) return;
  double sum = 0;
  for (const Json layer : layers) {
    if (Json thickness;
        layer["thickness"].get(thickness) == simdjson::SUCCESS) {
      sum += std::max(AsNumber(thickness).value_or(0), 0.0);
    }
  }
  if (sum > 0) wall.set_thickness(sum);
}

// The editor draws each wall to its full height, whatever roof is over it.
void ReadTop(Fields&, Wall& wall) { wall.set_top(Wall::TOP_THROUGH_ROOF); }

// True if the object under `key` has "enabled": true. An object that is
// switched off is not read, and so stays among the imported fields.
bool IsEnabled(const Fields& fields, std::string_view key) {
  const std::optional<Json> json = fields.Peek(key);
  bool enabled = false;
  return json && (*json)["enabled"].get(enabled) == simdjson::SUCCESS &&
         enabled;
}

// The key of each band's height, from the lowest up, and its default in metres.
constexpr std::pair<const char*, double> kBands[] = {
    {"lowerHeight", 0.84}, {"middleHeight", 0.61}, {"upperHeight", 0.61}};

void ReadBands(Fields& fields, Wall& wall) {
  if (!IsEnabled(fields, "faceBands")) return;
  fields.Object("faceBands", [&](Fields& bands) {
    const int count = bands.Count("count", 4).value_or(3);
    for (const auto& [key, height] : std::span(kBands, count - 1)) {
      wall.add_band_heights(bands.Length(key).value_or(bands.Metres(height)));
    }
    count > 1 ? bands.Skip("enabled") : bands.Keep("count");
  });
}

void WriteBands(const Wall& wall, Object& json) {
  if (wall.band_heights().empty()) return;
  Object& bands = ObjectIn(json, "faceBands");
  bands["enabled"] = true;
  bands["count"] = wall.band_heights_size() + 1;
  for (int i = 0; const auto& [key, height] : kBands) {
    if (i < wall.band_heights_size()) bands[key] = wall.band_heights(i++);
  }
}

// Maps one of a wall's trims: its skirting, crown moulding or chair rail. The
// editor requires their sizes, so Lintel's defaults are written out.
Row<Wall> TrimRow(const char* name, const char* key) {
  const Row<WallTrim> enabled(
      [](Fields& fields, WallTrim&) { fields.Skip("enabled"); },
      [](const WallTrim&, Object& json) { json["enabled"] = true; });
  const Row<WallTrim> words(
      Words("side=sides", {"both", "interior", "exterior"}));
  // ReadLaterWall reads the words "a" and "b".
  const Row<WallTrim> side(
      [=](Fields& fields, WallTrim& trim) {
        if (TextOf(fields["sides"]).size() != 1) words.read(fields, trim);
      },
      words.write);
  const Row<Wall> row =
      Nested<Wall>(name, key,
                   All<WallTrim>(enabled, side, "height", "depth=proud",
                                 Fallback<WallTrim>("profile", "flat"),
                                 "elevation=offsetY"));
  return {[=](Fields& fields, Wall& wall) {
            if (IsEnabled(fields, key)) row.read(fields, wall);
          },
          [=](const Wall& wall, Object& json) {
            row.write(WithTrimDefaults(wall), json);
          }};
}

// "holeMetadata" has one entry for each hole, which says what made it.
template <typename Surface>
void ReadHoles(Fields& fields, std::string_view key, Surface& surface) {
  const std::optional<Json> notes = fields.Peek("holeMetadata");
  JsonWriter kept_notes;
  kept_notes.Open('[');
  size_t index = 0;
  for (v1::Polygon& hole : fields.Polygons(key)) {
    Json note;
    const bool has_note =
        notes && notes->at(index++).get(note) == simdjson::SUCCESS;
    std::string_view source;
    // The editor ignores a hole of under three points. That of a stair or an
    // elevator is dropped too, because it is derived again.
    if (hole.points_size() < 3 ||
        (has_note && note["source"].get(source) == simdjson::SUCCESS &&
         (source == "stair" || source == "elevator"))) {
      continue;
    }
    *surface.add_holes() = std::move(hole);
    if (has_note) kept_notes.Raw(simdjson::minify(note));
  }
  fields.Replace("holeMetadata", surface.holes().empty() || !notes
                                     ? ""
                                     : kept_notes.Close(']').text());
}

template <typename Surface>
void WriteHoleNotes(const Surface& surface, Object& json) {
  const size_t count = surface.holes_size();
  const boost::json::value* const notes = json.if_contains("holeMetadata");
  if (notes != nullptr && notes->is_array() &&
      notes->get_array().size() == count) {
    return;
  }
  json["holeMetadata"] =
      boost::json::array(count, Object{{"source", "manual"}});
}

template <typename Element>
Row<Element> FillRow() {
  const Row<Element> fill("fills_to_ground=fillToTerrain");
  return {fill.read, If<Element>(&Element::has_fills_to_ground, fill).write};
}

}  // namespace

std::vector<Kind> StructureKinds() {
  const std::vector<std::string> sides = {"unknown", "interior", "exterior"};
  return {
      SinceVersion2<Wall>(
          MapKind<Wall>({"wall", "wall_", Pose::kNone, kListsChildren, "",
                         "item door window lean-to-extension"},
                        "start", "end", "thickness", ReadOnly(ReadLayers),
                        "height", ReadOnly(ReadTop), "bulge=curveOffset",
                        SupportRow<Wall>(), Words("front=frontSide", sides),
                        Words("back=backSide", sides),
                        Details<Wall>(TrimRow("skirting", "skirting"),
                                      TrimRow("crown", "crown"),
                                      TrimRow("chair_rail", "chairRail"),
                                      Irregular(ReadBands, WriteBands))),
          FillRow<Wall>(), ReadOnly(ReadTrimProfiles)),
      SinceVersion2<Slab>(
          MapKind<Slab>({"slab", "slab_", Pose::kNone, 0, "autoFromWalls"},
                        "outline=polygon", ReadBy(ReadHoles<Slab>, {"holes"}),
                        "elevation", Unclamped("thickness"), "recessed",
                        "rim_elevation=recessedRimElevation",
                        WriteOnly(WriteHoleNotes<Slab>)),
          FillRow<Slab>()),
      MapKind<Ceiling>({"ceiling", "ceiling_", Pose::kNone,
                        kListsChildren | kAlwaysDrawn, "", "item"},
                       "outline=polygon", ReadBy(ReadHoles<Ceiling>, {"holes"}),
                       "height", WriteOnly(WriteHoleNotes<Ceiling>)),
      MapKind<v1::Zone>({"zone", "zone_", Pose::kNone, 0,
                         "autoFromWalls boundaryWallIds spaceRole roomNumber "
                         "enclosureStatus floorFinish wallFinish ceilingFinish "
                         "ceilingHeight occupancy clearDimensionPolicy color"},
                        "outline=polygon", Fallback<v1::Zone>("name", "")),
  };
}

}  // namespace lintel::pascal
