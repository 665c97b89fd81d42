#include "systems/fence/fence.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "systems/common/assembly.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/traits.h"
#include "systems/fence/route.h"
#include "systems/slab/components.h"
#include "systems/slab/support.h"
#include "systems/terrain/terrain.h"

namespace lintel {
namespace {

using v1::Fence;

constexpr std::string_view kPosts = "posts";
constexpr std::string_view kInfill = "infill";
constexpr std::string_view kBase = "base";
constexpr std::string_view kRail = "rail";

// The most posts and slats that are built. A plan in the wrong units would
// otherwise ask for millions.
constexpr double kMostUprights = 10000;
constexpr double kMostBoards = 100;

// A fence's sizes, once its style has adjusted them.
struct Sizes {
  explicit Sizes(const Fence& fence) {
    // Factors on the spacing, the posts, the base and the rail.
    std::array<double, 4> factors = {0.3, 0.55, 1, 0.75};
    if (fence.style() == Fence::STYLE_RAIL) factors = {0.68, 0.8, 0.85, 0.85};
    if (fence.style() == Fence::STYLE_PRIVACY) factors = {0.42, 1.35, 1.2, 1.2};
    if (fence.style() == Fence::STYLE_HORIZONTAL) factors = {1, 1.4, 1, 1};
    spacing = std::max(fence.post_spacing() * factors[0], 0.01);
    post = fence.post_size() * factors[1];
    const double base_height = std::max(fence.base_height() * factors[2], 0.04);
    rail = std::max(fence.rail_height() * factors[3], 0.01);
    const double foot = fence.floating() ? fence.clearance() : 0;
    base = {foot, foot + base_height};
    field = {base.to,
             base.to + std::max(fence.height() - base_height - rail, 0.08)};
    depth = std::max(fence.thickness(), 0.03);
  }

  double top() const { return field.to + rail; }

  double spacing;
  double post;
  double rail;
  double depth;
  // The heights that the base spans, and those of the infill between it and the
  // top rail.
  Interval base;
  Interval field;
};

struct Drawing {
  void Run(std::string_view slot, Interval stretch, Interval y,
           double depth) const {
    sketch.Painted(slot).Prism({route.Strip(stretch, depth)}, y);
  }

  void DrawUprights() const {
    const Interval all = {0, route.length()};
    const double rail_depth = std::max(0.55 * size.depth, 0.018);
    Run(kRail, all, {size.field.to, size.top()}, rail_depth);
    if (fence.floating()) {
      Run(kRail, all, {size.field.from, size.field.from + size.rail},
          rail_depth);
    } else {
      Run(kBase, all, size.base, 1.05 * size.depth);
      Run(kBase, all,
          Around(size.field.from + 0.15 * size.field.length(), 0.8 * size.rail),
          0.35 * size.depth);
    }
    const double between =
        std::max(route.length() - 2 * fence.edge_inset(), 0.0);
    const int gaps =
        fence.infill() ? std::max(std::floor(between / size.spacing), 1.0) : 1;
    for (int i = 0; i <= gaps; ++i) {
      const bool end = i == 0 || i == gaps;
      const Interval at =
          Around(fence.edge_inset() + between * i / gaps, size.post);
      const bool full = end && (fence.floating() || !fence.infill());
      Run(end ? kPosts : kInfill,
          {std::max(at.from, 0.0), std::min(at.to, all.to)},
          full ? Interval{0, size.top()} : size.field,
          std::max(0.35 * size.depth - 0.001, 0.011));
    }
  }

  void DrawBoards() const {
    const double inset = std::max(fence.edge_inset(), size.post / 2);
    const Interval run = {inset, route.length() - inset};
    Run(kRail, run, {size.field.to, size.top()}, 0.78 * size.post);
    if (!fence.floating()) Run(kBase, run, size.base, 0.92 * size.post);
    const int boards = std::clamp(
        std::round(size.field.length() / (0.145 + fence.board_gap())), 1.0,
        kMostBoards);
    const double pitch = size.field.length() / boards;
    for (int i = 0; fence.infill() && i < boards; ++i) {
      Run(kInfill, run,
          Around(size.field.from + (i + 0.5) * pitch,
                 pitch - fence.board_gap()),
          std::min(size.depth, size.post - 0.012));
    }
    const int gaps = std::max(std::floor(route.length() / size.spacing), 1.0);
    for (int i = 0; i <= gaps; ++i) {
      DrawPost(sketch.Painted(kPosts).In(route.At(route.length() * i / gaps)));
    }
  }

  void DrawPost(const Sketch& foot) const {
    const double cap = std::max(0.32 * size.post, 0.03);
    foot.Block({0, size.top() / 2, 0}, {size.post, size.top(), size.post});
    const Sketch head = foot.At({0, size.top(), 0});
    if (fence.cap() == Fence::CAP_FLAT) {
      head.Block({0, cap / 2, 0}, {1.22 * size.post, cap, 1.22 * size.post});
    } else if (fence.cap() != Fence::CAP_NONE) {
      head.Loft(Rectangle({}, {size.post, size.post}),
                {{1.18 / std::sqrt(2), 0}, {0, 1.8 * cap}});
    }
  }

  const Fence& fence;
  const Route& route;
  Sizes size;
  Sketch sketch;
};

struct MeshSystem {
  static constexpr std::string_view kName = "fence.mesh";
  using Query = List<Fence>;
  using Reads =
      List<Own<Fence>, OfParent<Ground>, Named<SlabPlan>, Nearby<SlabPlan>>;
  using Writes = List<Parts>;
  using Node = NodeContext<MeshSystem>;

  static double FootOf(Node& node, Vec2 start) {
    const v1::Support& support = node.Get<Fence>()->support();
    const SlabPlan* slab =
        support.has_slab() ? node.GetNamed<SlabPlan>(support.slab()) : nullptr;
    if (slab == nullptr) {
      CheckSlabExists<SlabPlan>(node, "support.slab", support.slab());
    }
    return support.offset() +
           (slab != nullptr ? slab->elevation : GroundAt(node, start));
  }

  static void BuildNode(Node& node) noexcept {
    const Fence& fence = *node.Get<Fence>();
    const Route route(fence);
    const Sizes size(fence);
    if (route.length() == 0) {
      return node.Warn("fence-too-small",
                       "the fence has no length; check its ends or its path");
    }
    if (route.length() / size.spacing > kMostUprights) {
      return node.Warn(
          "too-many-pieces",
          absl::StrCat("it would have over ", kMostUprights,
                       " uprights; check its length and post_spacing"));
    }
    const Vec3 origin =
        AtHeight(route.start(), FootOf(node, route.start())) + Vec3{};
    SetSketch(node, kPosts, origin, [&](const Sketch& sketch) {
      const Drawing drawing = {fence, route, size, sketch};
      fence.style() == Fence::STYLE_HORIZONTAL ? drawing.DrawBoards()
                                               : drawing.DrawUprights();
    });
  }
};

constexpr Limit kMaxPosts = {"posts", 5000, "posts and slats in a fence"};

// Returns about how many posts and slats a fence has. It measures the straight
// lines between the fence's points, which is quick, and falls short of the true
// length by a small factor unless the handles are very long.
Usage PostsOf(const v1::Node& node) {
  const Fence& fence = node.fence();
  double length = fence.path_size() < 2
                      ? Length(ToVec2(fence.end()) - ToVec2(fence.start()))
                      : 0;
  for (int i = 1; i < fence.path_size(); ++i) {
    length += Length(ToVec2(fence.path(i).point()) -
                     ToVec2(fence.path(i - 1).point()));
  }
  return {std::floor(length / Sizes(fence).spacing) + 1, "fence.post_spacing"};
}

void DrawFence(const NodeInPlan& placed, const PlanSheet& sheet) {
  const v1::Fence& fence = placed.view.authored().fence();
  const Route route(fence);
  sheet.Begin("fence", placed.id);
  sheet.Polygon(
      {Placed(placed.placement,
              Translated({route.Strip({0, route.length()}, fence.thickness())},
                         route.start())
                  .outline)},
      {"#fff", "#555", 0.15});
  sheet.End();
}

}  // namespace

Plugin FencePlugin() {
  Plugin plugin("fence");
  plugin.AddKind<Fence>(
      {.parents = FreeStandingParents(), .gauges = {{kMaxPosts, PostsOf}}},
      {{kPosts, "#ece7dc", 0.7},
       {kInfill, "#ece7dc", 0.7},
       {kBase, "#d5d0c5"},
       {kRail, "#ece7dc", 0.7}});
  plugin.AddSystem<MeshSystem>();
  plugin.Describe<Fence>({.ifc_class = "IfcRailing",
                          .ifc_type = "GUARDRAIL",
                          .solids_overlap = true,
                          .measure =
                              [](const NodeView& fence) {
                                return Takeoff{
                                    Route(*fence.Get<Fence>()).length()};
                              },
                          .layer = Traits::Layer::kFences,
                          .draw = DrawFence});
  return plugin;
}

}  // namespace lintel
