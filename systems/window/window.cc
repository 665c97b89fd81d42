#include "systems/window/window.h"

#include <algorithm>
#include <utility>

#include "systems/common/kinds.h"
#include "systems/common/traits.h"
#include "systems/opening/joinery.h"
#include "systems/opening/profile.h"
#include "systems/opening/traits.h"
#include "systems/window/sashes.h"

namespace lintel {
namespace {

struct Mechanism {
  void (*add)(const Light&, Assembly&);
  // True if the frame follows an arched or rounded hole.
  bool shaped;
};

Mechanism MechanismOf(const v1::Window& window) {
  switch (window.type()) {
    case v1::Window::TYPE_CASEMENT:
      return {AddCasement, true};
    case v1::Window::TYPE_AWNING:
    case v1::Window::TYPE_HOPPER:
      return {AddAwningOrHopper, true};
    case v1::Window::TYPE_LOUVERED:
      return {AddLouvres, true};
    case v1::Window::TYPE_SLIDING:
      return {AddSlidingPanes, false};
    case v1::Window::TYPE_SINGLE_HUNG:
    case v1::Window::TYPE_DOUBLE_HUNG:
      return {AddHungSashes, false};
    case v1::Window::TYPE_BAY:
      return {AddBay, false};
    case v1::Window::TYPE_BOW:
      return {AddBow, false};
    default:
      return {AddFixedPanes, true};
  }
}

void DrawSill(const v1::Window& window, const Sketch& sketch) {
  const double depth = window.sill_depth();
  sketch.Block({0, -(window.height() + window.sill_thickness()) / 2,
                (window.frame_depth() + depth) / 2},
               {window.width() + 0.4 * depth, window.sill_thickness(), depth});
}

struct MeshSystem {
  static constexpr std::string_view kName = "window.mesh";
  using Query = List<v1::Window>;
  using Reads = List<Own<v1::Window>, Own<Openness>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const v1::Window& window = *node.Get<v1::Window>();
    if (!window.bare()) SetJoinery(node, window, BuildWindow);
  }
};

void NamePartitioning(const v1::Window& window, TypeKey& key) {
  const v1::Window::Type type = window.type();
  if (type == v1::Window::TYPE_SLIDING ||
      (type == v1::Window::TYPE_CASEMENT && window.paired())) {
    key.operation = "DOUBLE_PANEL_VERTICAL";
  } else if (type == v1::Window::TYPE_SINGLE_HUNG ||
             type == v1::Window::TYPE_DOUBLE_HUNG) {
    key.operation = "DOUBLE_PANEL_HORIZONTAL";
  } else if (type != v1::Window::TYPE_BAY && type != v1::Window::TYPE_BOW) {
    key.operation = "SINGLE_PANEL";
  }
}

Usage PanesOf(const v1::Node& node) {
  const v1::Window& window = node.window();
  return {std::max<double>(window.rows_size(), 1) *
              std::max(window.columns_size(), 1),
          "window.rows"};
}

}  // namespace

Parts BuildWindow(const v1::Window& window, MeshPool& meshes) {
  const auto [add_sashes, shaped] = MechanismOf(window);
  const OpeningOutline outer =
      shaped ? OpeningOutline::Of(window)
             : OpeningOutline{{window.width(), window.height()}};
  const OpeningOutline inner = outer.Shrunk(window.frame_width());
  const bool has_light = std::min(inner.size.x, inner.size.y) > 0.001;
  const Light light = {window, has_light ? inner.Trace() : Ring(), inner.size};

  Assembly parts(meshes, RecipeOf(window));
  parts.Add("frame", kFrameSlot, {}, [&](const Sketch& sketch) {
    sketch.Plate({outer.Trace(), {light.outline}},
                 Around(0, window.frame_depth()));
    if (window.sill()) DrawSill(window, sketch);
  });
  if (has_light) add_sashes(light, parts);
  return std::move(parts).Finish();
}

Plugin WindowPlugin() {
  Plugin plugin("window");
  plugin.AddKind<v1::Window>(
      {.parents = OpeningParents(),
       .gauges = {{kMaxOpenings, OneOfItsParent}, {kMaxPanes, PanesOf}}},
      {{kFrameSlot, "#f4f2ec", 0.6}, kGlassDefault});
  plugin.AddSystem<MeshSystem>();
  plugin.Describe<v1::Window>(
      TraitsOfOpening<v1::Window, NamePartitioning>("IfcWindow", "WINDOW"));
  return plugin;
}

}  // namespace lintel
