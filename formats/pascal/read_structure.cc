#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/escaping.h"
#include "formats/json/writer.h"
#include "formats/pascal/readers.h"

namespace lintel::pascal {
namespace {

// Nothing unless some layer has a thickness.
std::optional<double> ThicknessOfLayers(const Fields& fields) {
  const std::optional<Json> json = fields.Peek("assemblyLayers");
  simdjson::dom::array layers;
  if (!json || json->get(layers) != simdjson::SUCCESS) return std::nullopt;
  double sum = 0;
  for (const Json layer : layers) {
    if (Json thickness;
        layer["thickness"].get(thickness) == simdjson::SUCCESS) {
      sum += std::max(AsNumber(thickness).value_or(0), 0.0);
    }
  }
  return sum > 0 ? std::optional(sum) : std::nullopt;
}

std::optional<v1::Wall::Side> ReadSide(Fields& fields, std::string_view key) {
  const auto side = fields.Choice<v1::Wall::Side>(
      key, {{"unknown", v1::Wall::SIDE_UNSPECIFIED},
            {"interior", v1::Wall::SIDE_INTERIOR},
            {"exterior", v1::Wall::SIDE_EXTERIOR}});
  return side == v1::Wall::SIDE_UNSPECIFIED ? std::nullopt : side;
}

// Settings that are switched off stay with the fields that are not used.
bool IsEnabled(const Fields& fields, std::string_view key) {
  const std::optional<Json> json = fields.Peek(key);
  bool enabled = false;
  return json && (*json)["enabled"].get(enabled) == simdjson::SUCCESS &&
         enabled;
}

void ReadBands(Fields& fields, v1::Wall& wall) {
  const int count = fields.Count("count", 4).value_or(3);
  for (const auto& [key, height] :
       {std::pair("lowerHeight", 0.84), std::pair("middleHeight", 0.61),
        std::pair("upperHeight", 0.61)}) {
    if (wall.band_heights_size() + 1 < count) {
      wall.add_band_heights(fields.Length(key).value_or(fields.Metres(height)));
    }
  }
  count > 1 ? fields.Skip("enabled") : fields.Keep("count");
}

void ReadTrim(Fields& fields, v1::WallTrim& trim) {
  fields.Skip("enabled");
  const auto side = fields.Choice<v1::Wall::Side>(
      "sides", {{"both", v1::Wall::SIDE_UNSPECIFIED},
                {"interior", v1::Wall::SIDE_INTERIOR},
                {"exterior", v1::Wall::SIDE_EXTERIOR}});
  if (side != v1::Wall::SIDE_UNSPECIFIED) {
    Set(trim, &v1::WallTrim::set_side, side);
  }
  Set(trim, &v1::WallTrim::set_height, fields.Length("height"));
  Set(trim, &v1::WallTrim::set_depth, fields.Length("proud"));
  Set(trim, &v1::WallTrim::set_elevation, fields.Number("offsetY"));
}

void ReadFinishes(Fields& fields, v1::Wall& wall) {
  fields.Forgive();
  if (IsEnabled(fields, "faceBands")) {
    fields.Object("faceBands", [&](Fields& bands) { ReadBands(bands, wall); });
  }
  for (const auto& [key, trim] :
       {std::pair("skirting", &v1::Wall::mutable_skirting),
        std::pair("crown", &v1::Wall::mutable_crown),
        std::pair("chairRail", &v1::Wall::mutable_chair_rail)}) {
    if (IsEnabled(fields, key)) {
      fields.Object(key,
                    [&](Fields& inner) { ReadTrim(inner, *(wall.*trim)()); });
    }
  }
}

template <typename Surface>
void ReadOutlineAndHoles(Fields& fields, Surface& surface) {
  Set(surface, &Surface::mutable_outline, fields.Polygon("polygon"));
  const std::optional<Json> notes = fields.Peek("holeMetadata");
  JsonWriter kept_notes;
  kept_notes.Open('[');
  size_t index = 0;
  for (v1::Polygon& hole : fields.Polygons("holes")) {
    Json note;
    const bool has_note =
        notes && notes->at(index++).get(note) == simdjson::SUCCESS;
    std::string_view source;
    // The editor ignores a hole that is not yet a polygon, and makes stairs'
    // anew.
    if (hole.points_size() < 3 ||
        (has_note && note["source"].get(source) == simdjson::SUCCESS &&
         source == "stair")) {
      continue;
    }
    *surface.add_holes() = std::move(hole);
    if (has_note) kept_notes.Raw(simdjson::minify(note));
  }
  fields.Replace("holeMetadata", surface.holes().empty() || !notes
                                     ? ""
                                     : kept_notes.Close(']').text());
}

// Heights are little-endian 16-bit multiples of `step`, in base64.
void ReadTerrain(Fields& fields, v1::Site& site) {
  std::string bytes;
  const int columns = fields.Count("cols", INT16_MAX).value_or(0);
  const size_t count = static_cast<size_t>(columns) *
                       fields.Count("rows", INT16_MAX).value_or(0);
  const double spacing = fields.Number("spacing").value_or(fields.Metres(1));
  if (!absl::Base64Unescape(fields.Text("heights").value_or(""), &bytes) ||
      columns < 2 || count < 4 || bytes.size() != 2 * count ||
      spacing < 0.001) {
    for (const char* key : {"cols", "rows", "spacing", "heights"}) {
      fields.Keep(key);
    }
    return fields.Complain(
        "heights", "base64 of cols by rows samples, a positive spacing apart");
  }
  fields.Skip("type");
  v1::Terrain& terrain = *site.mutable_terrain();
  terrain.set_columns(columns);
  terrain.set_spacing(spacing);
  Set(terrain, &v1::Terrain::mutable_origin, fields.Point("origin"));
  const double step = fields.Number("step").value_or(fields.Metres(0.01));
  fields.Keep("step");
  for (size_t i = 0; i < bytes.size(); i += 2) {
    terrain.add_heights(
        step * static_cast<int16_t>(static_cast<uint8_t>(bytes[i]) |
                                    static_cast<uint8_t>(bytes[i + 1]) << 8));
  }
}

}  // namespace

void ReadSite(Fields& fields, v1::Node& node) {
  v1::Site& site = *node.mutable_site();
  // No mistake in its boundary is worth losing all that stands on it.
  fields.Forgive();
  fields.Object("terrain",
                [&](Fields& terrain) { ReadTerrain(terrain, site); });
  fields.Object("polygon", [&](Fields& polygon) {
    polygon.Skip("type");
    std::optional<v1::Polygon> boundary = polygon.Polygon("points");
    if (boundary && boundary->points_size() >= 3) {
      *site.mutable_boundary() = *std::move(boundary);
    } else {
      polygon.Keep("points");
    }
  });
}

void ReadBuilding(Fields& fields, v1::Node& node) {
  node.mutable_building();
  SetTransform(ReadPose(fields), node);
}

// Ordinals are given later, when the level's siblings are known.
void ReadLevel(Fields& fields, v1::Node& node) {
  v1::Level& level = *node.mutable_level();
  Set(level, &v1::Level::set_height, fields.Number("height"));
  fields.Forgive();
  Set(level, &v1::Level::set_offset, fields.Number("baseElevation"));
}

void ReadWall(Fields& fields, v1::Node& node) {
  using v1::Wall;
  Wall& wall = *node.mutable_wall();
  Set(wall, &Wall::mutable_start, fields.Point("start"));
  Set(wall, &Wall::mutable_end, fields.Point("end"));
  Set(wall, &Wall::set_thickness, fields.Number("thickness"));
  Set(wall, &Wall::set_thickness, ThicknessOfLayers(fields));
  Set(wall, &Wall::set_height, fields.Number("height"));
  Set(wall, &Wall::set_bulge, fields.Number("curveOffset"));
  Set(wall, &Wall::mutable_support, ReadSupport(fields));
  Set(wall, &Wall::set_front, ReadSide(fields, "frontSide"));
  Set(wall, &Wall::set_back, ReadSide(fields, "backSide"));
  ReadFinishes(fields, wall);
}

void ReadSlab(Fields& fields, v1::Node& node) {
  using v1::Slab;
  Slab& slab = *node.mutable_slab();
  ReadOutlineAndHoles(fields, slab);
  Set(slab, &Slab::set_elevation, fields.Number("elevation"));
  Set(slab, &Slab::set_thickness, fields.Number("thickness"));
  Set(slab, &Slab::set_recessed, fields.Flag("recessed"));
  Set(slab, &Slab::set_rim_elevation, fields.Number("recessedRimElevation"));
}

void ReadCeiling(Fields& fields, v1::Node& node) {
  v1::Ceiling& ceiling = *node.mutable_ceiling();
  ReadOutlineAndHoles(fields, ceiling);
  Set(ceiling, &v1::Ceiling::set_height, fields.Number("height"));
}

void ReadZone(Fields& fields, v1::Node& node) {
  Set(*node.mutable_zone(), &v1::Zone::mutable_outline,
      fields.Polygon("polygon"));
}

}  // namespace lintel::pascal
