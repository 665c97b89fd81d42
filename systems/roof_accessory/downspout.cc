#include <algorithm>
#include <cmath>
#include <utility>

#include "systems/common/assembly.h"
#include "systems/common/kinds.h"
#include "systems/common/symbols.h"
#include "systems/roof_accessory/rainwater.h"
#include "systems/transform/ancestors.h"

namespace lintel::accessory {
namespace {

using v1::Downspout;

// A downspout's dimensions. Its origin is at its outlet.
struct DownspoutPipe {
  static constexpr std::string_view kName = "_DownspoutPipe";

  friend bool operator==(const DownspoutPipe&, const DownspoutPipe&) = default;

  // Half the size of its section, along X and across.
  Vec2 half;
  bool is_round;
  // How far it steps back toward the wall.
  double offset;
};

// How far a downspout falls.
struct DownspoutFall {
  static constexpr std::string_view kName = "_DownspoutFall";

  friend bool operator==(const DownspoutFall&, const DownspoutFall&) = default;

  double length;
};

DownspoutPipe PipeOf(const Downspout& spout, const Outlet& outlet,
                     double overhang) {
  const bool round = spout.shape() <= Downspout::SHAPE_AUTO
                         ? outlet.is_round
                         : spout.shape() == Downspout::SHAPE_ROUND;
  const double half = std::max(spout.diameter() / 2, 0.01);
  const double across = round ? half : 0.7 * half;
  const double out = std::max(overhang - 0.04, 0.0) + outlet.from_back;
  return {
      {half, across}, round, std::max(out - across - spout.standoff(), 0.0)};
}

struct DownspoutPlaceSystem {
  static constexpr std::string_view kName = "downspout.place";
  using Query = List<Downspout>;
  using Reads =
      List<Own<Downspout>, Named<GutterOutlets>, OfParent<v1::RoofSegment>>;
  using Writes = List<Placement, DownspoutPipe>;

  static void BuildNode(NodeContext<DownspoutPlaceSystem>& node) noexcept {
    const Downspout& spout = *node.Get<Downspout>();
    const auto* const outlets = node.GetNamed<GutterOutlets>(spout.gutter());
    if (outlets == nullptr || outlets->segment != node.parent_id()) {
      return node.Warn(
          "outlet-missing",
          absl::StrCat("downspout.gutter names \"", spout.gutter(),
                       "\", which is no gutter on ", node.parent_id()));
    }
    for (const Outlet& outlet : outlets->list) {
      if (spout.has_outlet() && outlet.id != spout.outlet()) continue;
      node.Set(Placement{outlet.frame});
      return node.Set(
          PipeOf(spout, outlet, node.GetParent<v1::RoofSegment>()->overhang()));
    }
    node.Warn("outlet-missing",
              absl::StrCat(spout.gutter(), " has no outlet",
                           spout.has_outlet() ? " " + spout.outlet() : "",
                           "; add one to its gutter.outlets"),
              {spout.gutter()});
  }
};

// Draws the pipe through `route`, whose points are a z and a y.
void DrawPipe(const DownspoutPipe& pipe, Ring route, const Sketch& sketch) {
  route.erase(std::unique(route.begin(), route.end(),
                          [](Vec2 a, Vec2 b) { return Distance(a, b) < 1e-3; }),
              route.end());
  if (route.size() < 2) return;
  const Ring edges = Ribbon(route, 2);
  sketch.Sweep(PipeSection(pipe.half, pipe.is_round), route.size(),
               [&](int i, Vec2 point) {
                 const Vec2 at = route[i] + (edges[i] - route[i]) * point.y;
                 return Vec3{point.x, at.y, at.x};
               });
}

// The pipe drops from its outlet, slopes back to the wall, and runs down it.
void DrawDownspout(const Downspout& spout, const DownspoutPipe& pipe,
                   double length, const Sketch& sketch) {
  const double stub = std::min(0.05, 0.15 * length);
  const double top = -stub - std::clamp(length - stub - 0.1, 0.0, pipe.offset);
  const double wall = -pipe.offset;
  const bool kicks =
      spout.terminal() != Downspout::TERMINAL_STRAIGHT && length + top > 0.15;
  const double bottom =
      (kicks ? std::min(0.1, 0.3 * (length + top)) : 0) - length;
  const double mouth = wall + (kicks ? 0.08 : 0);
  DrawPipe(pipe,
           {{0, 0}, {0, -stub}, {wall, top}, {wall, bottom}, {mouth, -length}},
           sketch);
  if (const double run = top - bottom - 0.6; spout.straps() && run >= 0.05) {
    const double count = run / std::max(spout.strap_spacing(), 0.2) + 1;
    for (const double y :
         SpreadOver({bottom + 0.3, top - 0.3}, std::min(count, 200.0))) {
      sketch.Block({0, y, wall},
                   AtHeight(pipe.half * 2 + Vec2{0.028, 0.028}, 0.022));
    }
  }
  if (spout.terminal() > Downspout::TERMINAL_SPLASH) return;
  sketch
      .In({{0, -length - 0.025, mouth + 0.17}, Quaternion::Euler({0.1, 0, 0})})
      .Block({}, {0.22, 0.05, 0.34});
}

struct DownspoutMeshSystem {
  static constexpr std::string_view kName = "downspout.mesh";
  using Query = List<Downspout, With<DownspoutPipe>>;
  using Reads = List<Own<Downspout>, Own<DownspoutPipe>, Named<v1::Node>,
                     Named<Placement>>;
  using Writes = List<Parts, DownspoutFall>;

  static void BuildNode(NodeContext<DownspoutMeshSystem>& node) noexcept {
    Downspout spout = *node.Get<Downspout>();
    const DownspoutPipe& pipe = *node.Get<DownspoutPipe>();
    const auto is_ground = [](const v1::Node& each) {
      return each.has_building() || each.has_site();
    };
    const double length = std::max(
        spout.has_length() ? spout.length()
                           : FindAncestor(node, is_ground).matrix.origin.y,
        0.1);
    node.Set(DownspoutFall{length});
    spout.clear_gutter();
    spout.clear_outlet();
    SetSharedSketch(
        node, spout, kRainwaterSlot.slot,
        [&](const Sketch& sketch) {
          DrawDownspout(spout, pipe, length, sketch);
        },
        Recipe(pipe.is_round ? " round" : " flat", Vec2{length, pipe.offset}));
  }
};

Takeoff MeasureDownspout(const NodeView& node) {
  return {node.Get<DownspoutFall>()->length};
}

}  // namespace

void AddDownspouts(Plugin& plugin) {
  Archetype rules = HoldingAnything(KindsOf<v1::RoofSegment>());
  rules.placed_by = DownspoutPlaceSystem::kName;
  plugin.AddKind<Downspout>(std::move(rules), {kRainwaterSlot});
  plugin.AddSystem<DownspoutPlaceSystem>();
  plugin.AddSystem<DownspoutMeshSystem>();
  plugin.Describe<Downspout>({.ifc_class = "IfcPipeSegment",
                              .ifc_type = "RIGIDSEGMENT",
                              .solids_overlap = true,
                              .measure = MeasureDownspout,
                              .draw = DrawOutline});
}

}  // namespace lintel::accessory
