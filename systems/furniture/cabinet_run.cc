#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "systems/common/kinds.h"
#include "systems/common/symbols.h"
#include "systems/furniture/carcass.h"
#include "systems/furniture/kinds.h"
#include "systems/opening/joinery.h"
#include "systems/slab/support.h"

namespace lintel {
namespace {

using Bar = v1::Cabinet::Bar;

// Modules this close, in metres, touch or are level with each other.
constexpr double kFlush = 1e-4;

// Modules that share a plinth and a countertop, in the frame of their run.
struct Stretch {
  friend bool operator==(const Stretch&, const Stretch&) = default;

  Interval x;
  Interval z;
  double top;
  bool has_counter;
  std::vector<Ring> sink_holes;
};

// The stretches of a run, in order of x.
struct CabinetRun {
  static constexpr std::string_view kName = "_CabinetRun";

  Box Bounds() const { return bounds; }

  friend bool operator==(const CabinetRun&, const CabinetRun&) = default;

  std::vector<Stretch> stretches;
  // The outline of each stretch in the plan of the run's parent, and their
  // bounds.
  std::vector<Ring> footprints;
  Box bounds;
  // True for a run of wall units, which hangs above any countertop.
  bool on_wall = false;
};

bool Continues(const Stretch& before, const Stretch& next) {
  return next.x.from - before.x.to <= kFlush &&
         next.has_counter == before.has_counter &&
         std::abs(next.top - before.top) <= kFlush &&
         std::abs(next.z.from - before.z.from) <= kFlush &&
         std::abs(next.z.to - before.z.to) <= kFlush;
}

std::vector<Stretch> Merged(std::vector<Stretch> modules) {
  std::ranges::stable_sort(modules, {},
                           [](const Stretch& each) { return each.x.from; });
  std::vector<Stretch> merged;
  for (Stretch& next : modules) {
    if (merged.empty() || !Continues(merged.back(), next)) {
      merged.push_back(std::move(next));
      continue;
    }
    merged.back().x.to = std::max(merged.back().x.to, next.x.to);
    std::ranges::move(next.sink_holes,
                      std::back_inserter(merged.back().sink_holes));
  }
  return merged;
}

struct RunLayoutSystem {
  static constexpr std::string_view kName = "cabinet.layout";
  using Query = List<v1::Cabinet>;
  using Reads = List<Own<v1::Cabinet>, Own<v1::Transform>,
                     OfChildren<v1::CabinetModule>, Named<v1::Transform>,
                     OfParent<Storey>, OfParent<Ground>, Nearby<SlabFloor>>;
  using Writes = List<Placement, CabinetRun>;
  using Node = NodeContext<RunLayoutSystem>;

  static std::vector<Stretch> StretchesOf(Node& node) {
    const bool is_base =
        node.Get<v1::Cabinet>()->tier() <= v1::Cabinet::TIER_BASE;
    RelatedList<v1::CabinetModule> children =
        node.GetChildren<v1::CabinetModule>();
    std::ranges::sort(children, {}, &Related<v1::CabinetModule>::id);
    std::vector<Stretch> modules;
    for (const auto& [id, module] : children) {
      const Vec3 at = ToTransform(node.GetNamed<v1::Transform>(id)).position;
      modules.push_back({Around(at.x, module->width()),
                         Around(at.z, module->depth()), at.y + module->height(),
                         is_base && !module->tall(),
                         cabinet::Carcass(*module).SinkHoles(InPlan(at))});
    }
    return Merged(std::move(modules));
  }

  static void BuildNode(Node& node) noexcept {
    const Transform own = ToTransform(node.Get<v1::Transform>());
    CabinetRun run = {StretchesOf(node)};
    if (run.stretches.empty()) return;
    run.on_wall = node.Get<v1::Cabinet>()->tier() == v1::Cabinet::TIER_WALL;
    std::vector<SupportRectangle> feet;
    for (const Stretch& stretch : run.stretches) {
      const Box plan = Spanning(stretch.x, stretch.z);
      const auto placed = [&](const Box& box) {
        return PlacedInPlan(Rectangle(box.centre(), box.size()), own);
      };
      run.footprints.push_back(placed(plan));
      for (const Vec2 corner : run.footprints.back()) run.bounds.Add(corner);
      feet.push_back({InPlan(own.Apply(AtHeight(plan.centre(), 0))),
                      placed(plan.Grown(-0.01))});
    }
    node.Set(Placement{Frame::At(
        {0, LiftOf(node, feet, node.Get<v1::Cabinet>()->support()), 0})});
    node.Set(std::move(run));
  }
};

// How a stretch's countertop ends at one side.
struct CounterEnd {
  double overhang;
  // True if nothing stands against the end.
  bool exposed;
};

void DrawRaisedBar(const v1::Cabinet& run, Interval x, Interval z,
                   const Stretch& stretch, const Sketch& sketch) {
  const Bar& bar = run.bar();
  const double thickness = std::max(run.countertop_thickness(), 0.02);
  const double height = std::max(bar.height() - thickness, 0.1);
  const auto draw = [&](double reach, Interval y, std::string_view slot) {
    const double back =
        stretch.z.from - (run.finished_back() ? run.board_thickness() : 0);
    if (bar.edge() == Bar::EDGE_LEFT) {
      x = {stretch.x.from - reach, stretch.x.from};
    } else if (bar.edge() == Bar::EDGE_RIGHT) {
      x = {stretch.x.to, stretch.x.to + reach};
    } else {
      z = {back - reach, back};
    }
    sketch.Painted(slot).Block(x, y, z);
  };
  draw(run.board_thickness(), {0, height}, cabinet::kFront);
  draw(bar.depth(), {height, height + thickness}, cabinet::kCountertop);
}

void DrawStretch(const v1::Cabinet& run, const Stretch& stretch,
                 CounterEnd left, CounterEnd right, bool has_bar,
                 const Sketch& sketch) {
  const double board = run.board_thickness();
  const auto [back, front] = stretch.z;
  if (run.plinth()) {
    const double kick =
        std::min(run.toe_kick_depth(), front - back - 2 * board);
    sketch.Painted(cabinet::kPlinth)
        .Block(stretch.x, {0, run.plinth_height()}, {back, front - kick});
  }
  if (run.finished_back()) {
    sketch.Painted(cabinet::kFront)
        .Block(stretch.x, {0, stretch.top}, {back - board, back});
  }
  if (!stretch.has_counter) return;
  const bool bar_behind = has_bar && run.bar().edge() <= Bar::EDGE_BACK;
  const Interval x = {stretch.x.from - left.overhang,
                      stretch.x.to + right.overhang};
  const Interval z = {back - (bar_behind ? 0 : run.countertop_back_overhang()),
                      front + run.countertop_overhang()};
  const double thickness = run.countertop_thickness();
  if (const Box plan = Spanning(x, z); run.countertop()) {
    sketch.Prism({Rectangle(plan.centre(), plan.size()), stretch.sink_holes},
                 {stretch.top, stretch.top + thickness});
  }
  if (run.waterfall() && left.exposed) {
    sketch.Block({x.from, x.from + thickness}, {0, stretch.top}, z);
  }
  if (run.waterfall() && right.exposed) {
    sketch.Block({x.to - thickness, x.to}, {0, stretch.top}, z);
  }
  if (has_bar) DrawRaisedBar(run, x, z, stretch, sketch);
}

struct RunMeshSystem {
  static constexpr std::string_view kName = "cabinet.mesh";
  using Query = List<v1::Cabinet, With<CabinetRun>>;
  using Reads = List<Own<v1::Cabinet>, Own<v1::Transform>, Own<CabinetRun>,
                     OfChildren<v1::Cabinet>, Nearby<CabinetRun>>;
  using Writes = List<Parts>;
  using Node = NodeContext<RunMeshSystem>;

  // True if a stretch of another run stands at a point of this run's plan.
  static bool IsTaken(Node& node, Vec2 point) {
    const Vec2 at = InPlan(
        ToTransform(node.Get<v1::Transform>()).Apply(AtHeight(point, 0)));
    for (const auto& other : node.GetNearby<CabinetRun>({at, at})) {
      if (other->on_wall) continue;
      for (const Ring& footprint : other->footprints) {
        if (Encloses(footprint, at)) return true;
      }
    }
    return false;
  }

  // True if that end of the run meets the other leg of an L.
  static bool IsCorner(const Node& node, v1::Hand side) {
    const v1::Hand own = node.Get<v1::Cabinet>()->corner();
    return (own != v1::HAND_UNSPECIFIED && own != side) ||
           std::ranges::any_of(
               node.GetChildren<v1::Cabinet>(),
               [&](const auto& leg) { return leg->corner() == side; });
  }

  static CounterEnd EndOf(Node& node, size_t index, v1::Hand side) {
    const v1::Cabinet& run = *node.Get<v1::Cabinet>();
    const std::vector<Stretch>& all = node.Get<CabinetRun>()->stretches;
    const Stretch& own = all[index];
    const bool left = side == v1::HAND_LEFT;
    const double overhang = run.countertop_overhang();
    if (left ? index > 0 : index + 1 < all.size()) {
      const Stretch& next = all[left ? index - 1 : index + 1];
      const double gap = left ? own.x.from - next.x.to : next.x.from - own.x.to;
      return {gap <= kFlush && next.top > own.top - kFlush ? 0 : overhang,
              false};
    }
    const double beyond = SignOf(side) * (overhang + kFlush);
    const bool exposed =
        !(run.has_bar() &&
          run.bar().edge() == (left ? Bar::EDGE_LEFT : Bar::EDGE_RIGHT)) &&
        !IsTaken(node, {(left ? own.x.from : own.x.to) + beyond,
                        (own.z.from + own.z.to) / 2});
    return {exposed && !IsCorner(node, side) ? overhang : 0, exposed};
  }

  // A run that draws nothing, such as one of wall units, is no mistake.
  static void BuildNode(Node& node) noexcept {
    const v1::Cabinet& run = *node.Get<v1::Cabinet>();
    const std::vector<Stretch>& all = node.Get<CabinetRun>()->stretches;
    MeshBuilder builder;
    for (size_t i = 0; i < all.size(); ++i) {
      const size_t with_bar =
          run.bar().edge() == Bar::EDGE_LEFT ? 0 : all.size() - 1;
      DrawStretch(run, all[i], EndOf(node, i, v1::HAND_LEFT),
                  EndOf(node, i, v1::HAND_RIGHT),
                  run.has_bar() &&
                      (run.bar().edge() <= Bar::EDGE_BACK || i == with_bar),
                  Sketch(builder, cabinet::kCountertop));
    }
    if (Mesh mesh = std::move(builder).Build(); !mesh.empty()) {
      SetMesh(node, std::move(mesh));
    }
  }
};

// Draws the edge of each countertop. The modules draw what is under it.
void DrawRun(const NodeInPlan& placed, const PlanSheet& sheet) {
  const v1::Cabinet& run = placed.view.authored().cabinet();
  sheet.Begin(RoleOf(placed), placed.id);
  for (const Stretch& stretch : placed.view.Get<CabinetRun>()->stretches) {
    if (!stretch.has_counter || !run.countertop()) continue;
    const Box plan =
        Spanning(stretch.x, {stretch.z.from - run.countertop_back_overhang(),
                             stretch.z.to + run.countertop_overhang()});
    sheet.Polygon(
        {Placed(placed.placement, Rectangle(plan.centre(), plan.size()))},
        {.stroke = "#555"});
  }
  sheet.End();
}

// The length is that of all the run's modules.
Takeoff MeasureRun(const NodeView& node) {
  Takeoff takeoff;
  for (const Stretch& stretch : node.Get<CabinetRun>()->stretches) {
    takeoff.length += stretch.x.length();
  }
  return takeoff;
}

}  // namespace

void AddCabinetRuns(Plugin& plugin) {
  plugin.AddKind<v1::Cabinet>(HoldingAnything(), cabinet::Slots());
  plugin.AddSystem<RunLayoutSystem>();
  plugin.AddSystem<RunMeshSystem>();
  plugin.Describe<v1::Cabinet>({.category = Traits::Class::kFurnishing,
                                .ifc_class = "IfcFurniture",
                                .solids_overlap = true,
                                .measure = MeasureRun,
                                .draw = DrawRun});
}

}  // namespace lintel
