#include "formats/pascal/dormer_windows.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "formats/pascal/mapping.h"
#include "formats/pascal/poses.h"
#include "kernel/scene/validate.h"

namespace lintel::pascal {
namespace {

using v1::Window;

constexpr const char* kIdKeys[] = {"frontWindowId", "backWindowId"};
constexpr double kUsualSkirt = 2.73;

std::string UsualWindowId(std::string_view dormer, int end) {
  return absl::StrCat("window_", absl::StripPrefix(dormer, "dormer_"),
                      end == 0 ? "_front" : "_back");
}

std::string ReadWindowId(const Fields& fields, std::string_view dormer,
                         int end) {
  const std::optional<Json> metadata = fields.Peek("metadata");
  std::string_view id;
  return metadata && (*metadata)[kIdKeys[end]].get(id) == simdjson::SUCCESS &&
                 (id.empty() || !CheckId(id))
             ? std::string(id)
             : UsualWindowId(dormer, end);
}

void ReadPanes(Fields& fields, Window& window) {
  window.mutable_columns()->Resize(fields.Count("windowColumns", 8).value_or(3),
                                   1);
  window.mutable_rows()->Resize(fields.Count("windowRows", 8).value_or(3), 1);
  const double bar =
      fields.Length("windowDividerThickness").value_or(fields.Metres(0.02));
  window.set_mullion_width(bar);
  window.set_transom_width(bar);
}

void WritePanes(const Window& window, Object& json) {
  json["windowColumns"] = std::clamp(window.columns_size(), 1, 8);
  json["windowRows"] = std::clamp(window.rows_size(), 1, 8);
  json["windowDividerThickness"] = window.mullion_width();
}

void ReadCorners(Fields& fields, Window& window) {
  if (window.shape() != v1::OPENING_SHAPE_ROUNDED) return;
  const auto list = fields.Numbers("windowCornerRadii", 4);
  if (!list) return window.set_corner_radius(fields.Metres(0.15));
  v1::CornerRadii& radii = *window.mutable_corner_radii();
  radii.set_top_left(std::max((*list)[0], 0.0));
  radii.set_top_right(std::max((*list)[1], 0.0));
  radii.set_bottom_right(std::max((*list)[2], 0.0));
  radii.set_bottom_left(std::max((*list)[3], 0.0));
}

void WriteCorners(const Window& window, Object& json) {
  if (window.shape() != v1::OPENING_SHAPE_ROUNDED) return;
  json["windowCornerRadii"] =
      window.has_corner_radii() ? ListOf(window.corner_radii())
                                : boost::json::array(4, window.corner_radius());
}

const Row<Window>& WindowRows() {
  static const auto* const rows = new Row<Window>(All<Window>(
      "width=windowWidth", "height=windowHeight",
      "frame_width=windowFrameThickness", "frame_depth=windowFrameDepth",
      "shape=windowShape", "arch_height=windowArchHeight", "sill=windowSill",
      "sill_depth=windowSillDepth", "sill_thickness=windowSillThickness",
      Irregular(ReadPanes, WritePanes), Irregular(ReadCorners, WriteCorners)));
  return *rows;
}

}  // namespace

DormerWindow ReadDormerWindow(Fields& fields, const v1::Node& dormer) {
  DormerWindow found = {.ids = {ReadWindowId(fields, dormer.id(), 0),
                                ReadWindowId(fields, dormer.id(), 1)}};
  Window& window = *found.node.mutable_window();
  window.set_width(fields.Metres(0.76));
  window.set_height(fields.Metres(0.68));
  window.set_frame_depth(fields.Metres(0.06));
  window.set_sill(false);
  WindowRows().read(fields, window);
  if (window.shape() == v1::OPENING_SHAPE_ROUNDED) window.set_reveal(0);
  const double skirt = std::max(
      fields.Number("wallSkirtHeight").value_or(fields.Metres(kUsualSkirt)),
      fields.Metres(0.05));
  const double least = fields.Metres(0.1);
  const auto fitted = [&](double size, double wall) {
    return std::clamp(size, least, std::max(wall - least, least));
  };
  window.set_width(fitted(window.width(), dormer.dormer().width()));
  window.set_height(fitted(window.height(), skirt));
  SetTransform({{fields.Number("windowOffsetX").value_or(fields.Metres(0.02)),
                 fields.Number("windowOffsetY").value_or(fields.Metres(0.99)) -
                     skirt / 2,
                 0}},
               found.node);
  // The fields also stay with the dormer, which may show no window.
  for (const std::string_view key : fields.Keys()) {
    if (key.starts_with("window") || key == "wallSkirtHeight") fields.Keep(key);
  }
  return found;
}

double SkirtOf(const Object& json, double least) {
  const boost::json::value* const kept = json.if_contains("wallSkirtHeight");
  return std::max(kept != nullptr && kept->is_number()
                      ? kept->to_number<double>()
                      : kUsualSkirt,
                  std::max(Tidied(least), 0.05));
}

void WriteDormerWindow(const Window& window, Vec2 centre, double skirt,
                       Object& json) {
  // No imported value may stand in for one of Lintel's defaults.
  Object own;
  WindowRows().write(window, own);
  own.emplace("windowShape", "rectangle");
  for (const auto& [key, member] : own) json[key] = member;
  json["windowOffsetX"] = Tidied(centre.x);
  json["windowOffsetY"] = Tidied(centre.y + skirt / 2);
}

void WriteWindowId(std::string_view dormer, int end,
                   std::optional<std::string_view> id, Object& json) {
  if (id && *id != UsualWindowId(dormer, end)) {
    ObjectIn(json, "metadata")[kIdKeys[end]] = *id;
  } else if (Object* const metadata = json["metadata"].if_object()) {
    metadata->erase(kIdKeys[end]);
  }
}

double Tidied(double number) {
  const double round = std::round(number * 1e9) / 1e9;
  return (std::abs(round - number) < 1e-12 ? round : number) + 0.0;
}

}  // namespace lintel::pascal
