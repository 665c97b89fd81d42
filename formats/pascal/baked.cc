#include "formats/pascal/baked.h"

#include <simdjson.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "formats/pascal/kinds.h"
#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

using Rest = simdjson::simdjson_result<simdjson::dom::element>;

std::string LabelOfLevel(const v1::Node& node) {
  const int64_t ordinal = node.level().ordinal();
  if (!node.name().empty() && node.name() != absl::StrCat("Level ", ordinal)) {
    return node.name();
  }
  if (ordinal >= 0) {
    return ordinal == 0 ? "Ground floor" : absl::StrCat("Floor ", ordinal);
  }
  return ordinal == -1 ? "Basement" : absl::StrCat("Basement ", -ordinal);
}

std::string LabelOf(const v1::Node& node, std::string type, const Rest& rest) {
  if (node.has_level()) return LabelOfLevel(node);
  if (!node.name().empty()) return node.name();
  if (std::string_view name;
      node.has_item() && rest["asset"]["name"].get(name) == simdjson::SUCCESS &&
      !name.empty()) {
    return std::string(name);
  }
  if (node.has_stair()) return "Stairs";
  for (const char* plain : {"item", "wall", "door", "window", "slab", "ceiling",
                            "roof", "fence", "column", "cabinet"}) {
    if (type == plain) type[0] = absl::ascii_toupper(type[0]);
  }
  return type;
}

}  // namespace

void WriteBakedExtras(const Model& model, const ModelNode& node,
                      std::string_view clip, JsonWriter& json) {
  const v1::Node& look = node.look();
  const Kind* const kind = FindKind(look.kind_case());
  std::string type = absl::StrReplaceAll(node.kind, {{"_", "-"}});
  if (kind != nullptr) {
    type = kind->type.empty() ? look.foreign().type() : kind->type;
  }
  simdjson::dom::parser parser;
  const Rest rest = parser.parse(look.imported().pascal());
  json.Field("pascalId", node.authored->id())
      .Field("kind", type)
      .Field("label", LabelOf(look, type, rest));
  if (simdjson::dom::object camera;
      rest["camera"].get(camera) == simdjson::SUCCESS) {
    json.Key("camera").Raw(simdjson::minify(camera));
  }
  if (!clip.empty()) json.Key("openable").Raw("true").List("clips", clip);
  if (type == "spawn") {
    const Vec2 ahead = InPlan(node.transform.rotation.Rotate({1, 0, 0}));
    json.Field("rotation", -AngleOf(ahead) + 0.0);
  }
  if (!look.has_zone()) return;
  json.Field("color", model.MaterialOf(node, "fill").color())
      .Key("polygon")
      .Open('[');
  for (const v1::Point& point : look.zone().outline().points()) {
    json.Open('[').Value(point.x()).Value(point.z()).Close(']');
  }
  json.Close(']');
}

}  // namespace lintel::pascal
