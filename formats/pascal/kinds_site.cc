// Maps sites with their terrain, buildings and levels.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "absl/strings/escaping.h"
#include "formats/pascal/kinds.h"

namespace lintel::pascal {
namespace {

// The editor stores heights as little-endian 16-bit multiples of "step", in
// base64.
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
  if (const auto origin = fields.Point("origin")) {
    *terrain.mutable_origin() = *origin;
  }
  const double step = fields.Number("step").value_or(fields.Metres(0.01));
  fields.Keep("step");
  for (size_t i = 0; i < bytes.size(); i += 2) {
    terrain.add_heights(
        step * static_cast<int16_t>(static_cast<uint8_t>(bytes[i]) |
                                    static_cast<uint8_t>(bytes[i + 1]) << 8));
  }
}

// Returns a step of which every height is a 16-bit multiple: the imported step
// (or 1 m), 1 cm or 1 mm. Failing those, it returns the finest step that
// reaches the largest height.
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

// Returns the terrain with every second sample, or every third and so on, if
// that is needed to bring it within the editor's 257 a side. Its last row and
// column are repeated where the coarser grid reaches past them.
v1::Terrain Coarsened(const v1::Terrain& terrain) {
  constexpr int kMostCells = 256;
  const int columns = std::max(terrain.columns(), 1);
  const int rows = terrain.heights_size() / columns;
  const int stride = (std::max(columns, rows) - 2) / kMostCells + 1;
  if (stride == 1) return terrain;
  v1::Terrain coarse;
  *coarse.mutable_origin() = terrain.origin();
  coarse.set_spacing(terrain.spacing() * stride);
  coarse.set_columns((columns - 2) / stride + 2);
  for (int row = 0; row < rows - 1 + stride; row += stride) {
    for (int column = 0; column < columns - 1 + stride; column += stride) {
      coarse.add_heights(terrain.heights(std::min(row, rows - 1) * columns +
                                         std::min(column, columns - 1)));
    }
  }
  return coarse;
}

void WriteTerrain(const v1::Terrain& terrain, Object& json) {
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

void ReadSite(Fields& fields, v1::Site& site) {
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

void WriteSite(const v1::Site& site, Object& json) {
  if (site.has_terrain()) {
    WriteTerrain(Coarsened(site.terrain()), ObjectIn(json, "terrain"));
  }
  EraseUnlessItHas("terrain", "heights", json);
  if (site.has_boundary()) {
    ObjectIn(json, "polygon")["points"] = ListOf(site.boundary());
  }
  if (json.contains("polygon") && json["polygon"].is_object()) {
    ObjectIn(json, "polygon")["type"] = "polygon";
  }
}

// This has no reader, because a level's ordinal depends on its siblings. See
// RenumberLevels in migrate.h.
void WriteOrdinal(const v1::Level& level, Object& json) {
  json["level"] = level.ordinal();
}

}  // namespace

std::vector<Kind> SiteKinds() {
  using v1::Level;
  return {
      // A site is lenient, since disabling it would disable all that is on it.
      MapKind<v1::Site>({"site", "site_", Pose::kNone,
                         kListsChildren | kAlwaysDrawn | kLenient},
                        Irregular(ReadSite, WriteSite)),
      MapKind<v1::Building>({"building", "building_", Pose::kAngles,
                             kListsChildren | kAlwaysDrawn, "",
                             "level elevator"}),
      MapKind<Level>(
          {"level", "level_", Pose::kNone, kListsChildren | kAlwaysDrawn},
          WriteOnly(WriteOrdinal), "height",
          Details<Level>("offset=baseElevation")),
  };
}

}  // namespace lintel::pascal
