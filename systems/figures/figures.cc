#include "systems/figures/figures.h"

#include <memory>
#include <optional>
#include <utility>

#include "systems/common/display.h"
#include "systems/common/kinds.h"

namespace lintel {
namespace {

// The Fill functions set every field, since not every language's Protobuf knows
// the defaults.

void Fill(const v1::Camera& from, v1::Camera& to) {
  if (from.has_orthographic()) {
    to.mutable_orthographic()->set_width(from.orthographic().width());
    to.mutable_orthographic()->set_height(from.orthographic().height());
  } else {
    to.mutable_perspective()->set_field_of_view(
        from.perspective().field_of_view());
  }
  to.set_near(from.near());
  to.set_far(from.far());
}

void Fill(const v1::Label& from, v1::Label& to) {
  to.set_text(from.text());
  to.set_height(from.height());
  to.set_color(from.color());
}

void Fill(const v1::Sprite& from, v1::Sprite& to) {
  to.set_uri(from.uri());
  to.set_width(from.width());
  to.set_height(from.height());
  to.set_color(from.color());
}

struct FigureSystem {
  static constexpr std::string_view kName = "figure";
  using Query = List<v1::Camera, v1::Label, v1::Sprite>;
  using Reads = List<Own<v1::Camera>, Own<v1::Label>, Own<v1::Sprite>>;
  using Writes = List<Figure>;

  static void BuildNode(NodeContext<FigureSystem>& node) noexcept {
    auto figure = std::make_shared<v1::Figure>();
    if (const auto* camera = node.Get<v1::Camera>()) {
      Fill(*camera, *figure->mutable_camera());
    } else if (const auto* label = node.Get<v1::Label>()) {
      Fill(*label, *figure->mutable_label());
    } else {
      Fill(*node.Get<v1::Sprite>(), *figure->mutable_sprite());
    }
    node.Set(Figure{std::move(figure)});
  }
};

std::optional<Fault> CheckRange(const v1::Camera& camera) {
  if (camera.far() > camera.near()) return std::nullopt;
  return Fault{"far", "must be beyond near"};
}

}  // namespace

Plugin FiguresPlugin() {
  Plugin plugin("figures");
  plugin.AddKind<v1::Camera>(LikeAGroup(), {}, {CheckRange});
  plugin.AddKind<v1::Label>(LikeAGroup());
  plugin.AddKind<v1::Sprite>(LikeAGroup());
  plugin.AddSystem<FigureSystem>();
  return plugin;
}

}  // namespace lintel
