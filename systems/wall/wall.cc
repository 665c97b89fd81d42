#include "systems/wall/wall.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "kernel/geometry/region.h"
#include "systems/common/convert.h"
#include "systems/common/display.h"
#include "systems/common/layers.h"
#include "systems/common/lengths.h"
#include "systems/level/level.h"
#include "systems/slab/support.h"
#include "systems/transform/transform.h"
#include "systems/wall/axis.h"
#include "systems/wall/components.h"
#include "systems/wall/footprint.h"
#include "systems/wall/foundation.h"
#include "systems/wall/junction.h"
#include "systems/wall/mistakes.h"
#include "systems/wall/overlaps.h"
#include "systems/wall/paint.h"
#include "systems/wall/ties.h"
#include "systems/wall/trim.h"
#include "systems/wall/under_roof.h"
#include "systems/wall/wall_mesh.h"

namespace lintel {
namespace {

// Marks a wall that is too large to be in metres.
struct Oversized {
  static constexpr std::string_view kName = "_Oversized";

  Box Bounds() const { return {start, start}; }

  friend bool operator==(const Oversized&, const Oversized&) = default;

  Vec2 start;
  double length;
};

bool IsOversized(const v1::Wall& wall, const Centreline& line) {
  return wall.has_thickness() || !wall.layers().empty()
             ? ThicknessOf(wall) >= 2.5 && line.chord() >= 20
             : line.chord() >= 1000;
}

struct UnitsSystem {
  static constexpr std::string_view kName = "wall.units";
  using Query = List<v1::Level>;
  using Reads = List<Nearby<Oversized>>;
  using Writes = List<>;

  static void BuildNode(NodeContext<UnitsSystem>& node) noexcept {
    const auto walls = node.GetNearby<Oversized>(node.id(), kEverywhere);
    if (walls.size() < 3) return;
    const auto& longest = *std::ranges::max_element(
        walls, {}, [](const auto& wall) { return wall->length; });
    const bool millimetres = longest->length >= 2000;
    node.Warn(
        "not-in-metres",
        absl::StrCat(longest.id, " is ", longest->length,
                     " m long, so the plan looks like ",
                     millimetres ? "millimetres" : "inches",
                     "; read it with --units ", millimetres ? "mm" : "in"),
        {longest.id});
  }
};

struct AxisSystem {
  static constexpr std::string_view kName = "wall.axis";
  using Query = List<v1::Wall>;
  using Reads = List<Own<v1::Wall>>;
  using Writes = List<WallAxis, Oversized>;

  static void BuildNode(NodeContext<AxisSystem>& node) noexcept {
    const v1::Wall& wall = *node.Get<v1::Wall>();
    WallAxis axis = AxisOf(wall);
    const Centreline line = axis.line;
    const double thickness = ThicknessOf(wall);
    const auto [least, most] = std::minmax({line.chord(), thickness});
    if (line.chord() == 0 && ReferenceLineOf(wall).curved()) {
      return node.Warn("wall-too-small",
                       "the wall is too thick for the curve of its outer face; "
                       "check its thickness, bulge and reference");
    }
    if (least < 4 * FeatureSizeAt(most)) {
      return node.Warn("wall-too-small",
                       "the wall has next to no length or thickness; "
                       "check its ends, or delete it");
    }
    node.Set(std::move(axis));
    CheckThickness(node, "wall", wall);
    if (IsOversized(wall, line)) {
      node.Set(Oversized{line.start(), line.chord()});
      return;
    }
    CheckUnits(node, "wall.thickness", thickness, 0.2, 10);
    CheckUnits(node, "wall.height", wall.height(), 3, 100);
  }
};

struct FootprintSystem {
  static constexpr std::string_view kName = "wall.footprint";
  using Query = List<v1::Wall>;
  using Reads = List<Own<WallAxis>, Nearby<WallAxis>, Global<v1::Options>>;
  using Writes = List<WallFootprint>;
  using Node = NodeContext<FootprintSystem>;

  static Junction JunctionAt(Node& node, const WallEnd& end) {
    const auto search = [&](const Box& box) {
      return node.GetNearby<WallAxis>(box);
    };
    Junction junction(end, node.GetGlobal<v1::Options>().junction_tolerance(),
                      search);
    if (junction.too_large()) {
      node.Warn("junction-too-large",
                absl::StrCat("over ", Meeting::kMaxEnds,
                             " ends meet it at one place, so none is mitred; "
                             "lower junction_tolerance, or use fewer walls"));
    }
    if (junction.too_large() || !junction.free()) return junction;
    const Vec2 point = end.point();
    for (const auto& other : search(Box{point, point}.Grown(kNearMiss))) {
      const std::optional<double> gap = NearMiss(point, *other.value);
      if (!gap) continue;
      node.Warn(
          "junction-near-miss",
          absl::StrCat("its ", end.is_start ? "start" : "end", " misses ",
                       other.id, " by ", InMetres(*gap),
                       "; move it onto that wall's ",
                       other->reference == 0 ? "centreline" : "reference line",
                       " to join them"),
          {other.id});
      break;
    }
    return junction;
  }

  static void BuildNode(Node& node) noexcept {
    const Related<WallAxis> wall = {node.id(), node.Get<WallAxis>()};
    if (wall.value == nullptr) return;
    const Junction start = JunctionAt(node, {wall, true});
    const Junction end = JunctionAt(node, {wall, false});
    node.Set(CutFootprint(*wall.value, start, end));
  }
};

struct SpanSystem {
  static constexpr std::string_view kName = "wall.span";
  using Query = List<v1::Wall>;
  using Reads = List<Own<v1::Wall>, Own<WallAxis>, OfParent<Storey>,
                     OfParent<Ground>, Nearby<SlabFloor>, Nearby<SlabPlan>>;
  using Writes = List<Placement, WallSpan, TallWall>;
  using Node = NodeContext<SpanSystem>;

  // Returns how high the wall reaches above its base. A wall that stands in a
  // pit keeps its top where it would be on the level.
  static WallHead HeadOf(Node& node, const WallAxis& axis, double base) {
    const v1::Wall& wall = *node.Get<v1::Wall>();
    if (wall.has_height()) {
      return {wall.height() - (base > 0 || wall.support().ground() ? 0 : base)};
    }
    const auto& [floor_to_floor, above, below] = *node.GetParent<Storey>();
    if (above.empty()) return {floor_to_floor - base};
    return FindHead(axis, floor_to_floor - base,
                    node.GetNearby<SlabPlan>(above, axis.Bounds()));
  }

  // Lowers the wall's bottom to the lowest ground under either face.
  static void FillToGround(const Node& node, const WallAxis& axis, double base,
                           std::vector<WallSpan::Step>& steps) {
    if (node.GetParent<Ground>() == nullptr) return;
    double bottom = std::ranges::min(steps, {}, &WallSpan::Step::bottom).bottom;
    for (const double side : {-1, 1}) {
      axis.ForEachPiece(WallAxis::kFacets, side * axis.half_thickness,
                        [&](Vec2 from, Vec2 to, Interval) {
                          bottom = std::min(
                              bottom, LowestGround(node, from, to) - base);
                        });
    }
    steps = {{0, bottom}};
  }

  static void BuildNode(Node& node) noexcept {
    const v1::Wall& wall = *node.Get<v1::Wall>();
    const WallAxis* axis = node.Get<WallAxis>();
    if (axis == nullptr) {
      return node.Set(Placement{Frame::At(AtHeight(ToVec2(wall.start()), 0))});
    }
    auto [base, steps, on_named_slab] = FindFoundation(
        *axis, wall.support(), GroundAt(node, axis->line.start()),
        node.GetNearby<SlabFloor>(axis->Bounds()));
    node.Set(Placement{{AtHeight(axis->line.start(), base),
                        Quaternion::Toward(axis->line.direction())}});
    if (wall.fills_to_ground()) FillToGround(node, *axis, base, steps);
    if (!on_named_slab) {
      CheckSlabExists<SlabFloor>(node, "support.slab", wall.support().slab());
    }
    auto [top, notches] = HeadOf(node, *axis, base);
    if (top < kSlabTolerance) {
      return node.Warn("wall-has-no-height",
                       "its base is not below its top; check the slabs under "
                       "and over it, or give it a height");
    }
    if (wall.top() == v1::Wall::TOP_ROOF ||
        base + top >
            node.GetParent<Storey>()->floor_to_floor + TallWall::kMargin) {
      node.Set(TallWall{axis->Bounds()});
    }
    node.Set(WallSpan{base, top, std::move(steps), std::move(notches)});
  }
};

struct MeshSystem {
  static constexpr std::string_view kName = "wall.mesh";
  using Query = List<v1::Wall>;
  using Reads = List<Own<v1::Wall>, Own<WallAxis>, Own<WallFootprint>,
                     Own<WallSpan>, Own<WallTies>, Own<WallOverlaps>,
                     Own<WallTrims>, Own<WallRoofline>, OfChildren<Cutout>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const WallRoofline* const roofline = node.Get<WallRoofline>();
    const WallSpan* span = BuiltSpan(node.Get<WallSpan>(), roofline);
    if (span == nullptr) return;
    std::optional<Parts> parts = BuildWallSolids(
        {*node.Get<v1::Wall>(), *node.Get<WallAxis>(),
         *node.Get<WallFootprint>(), *span, node.Get<WallOverlaps>(),
         node.Get<WallTies>(), node.GetChildren<Cutout>()},
        node.meshes());
    if (!parts) {
      return node.Warn(
          "too-intricate",
          "its openings are tangled at a scale of 0.01 mm; part them");
    }
    if (parts->list.empty()) {
      return node.Warn("wall-cut-away",
                       "its openings leave nothing of it; make them smaller");
    }
    if (const WallTrims* trims = node.Get<WallTrims>()) {
      parts->list.push_back(trims->part);
      parts->list.back().role = Part::Role::kTrim;
    }
    if (roofline != nullptr &&
        !CutToRoofline(*roofline, node.meshes(), *parts)) {
      return node.Warn("wall-cut-away",
                       "its openings, and the roof or its cuts, leave nothing "
                       "of it; move it");
    }
    node.Set(*std::move(parts));
  }
};

constexpr Limit kMaxJunction = {"junction-walls", 128, "walls at a junction"};

// Counts a wall's end together with those that round to the same millimetre.
// Meeting::kMaxEnds bounds the ends that meet in any other way.
Usage EndAt(const v1::Node& node, const v1::Point& end, const char* field) {
  const auto cell = [](double metres) {
    return std::round(metres * 1e3) + 0.0;
  };
  return {1, field, Recipe(node.parent(), Vec2{cell(end.x()), cell(end.z())})};
}
Usage StartOf(const v1::Node& node) {
  return EndAt(node, node.wall().start(), "wall.start");
}
Usage EndOf(const v1::Node& node) {
  return EndAt(node, node.wall().end(), "wall.end");
}

auto MaterialsOfWall(const v1::Node& node) {
  return MaterialsNamedBy("wall.layers", node.wall().layers());
}

}  // namespace

Plugin WallPlugin() {
  Plugin plugin("wall");
  plugin.AddResource<v1::Options>();
  std::vector<SlotDefault> slots = WallSlots();
  absl::c_copy(TrimSlots(), std::back_inserter(slots));
  plugin.AddKind<v1::Wall>(
      {.parents = KindsOf<v1::Level>(),
       .placed_by = "wall.span",
       .gauges = {{kMaxJunction, StartOf}, {kMaxJunction, EndOf}},
       .named_materials = MaterialsOfWall},
      slots);
  plugin.AddSystem<AxisSystem>();
  plugin.AddSystem<FootprintSystem>();
  AddOverlaps(plugin);
  plugin.AddSystem<UnitsSystem>();
  plugin.AddSystem<SpanSystem>();
  AddTies(plugin);
  AddRooflines(plugin);
  AddTrims(plugin);
  plugin.AddSystem<MeshSystem>();
  DescribeWalls(plugin);
  return plugin;
}

}  // namespace lintel
