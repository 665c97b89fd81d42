#include "systems/stair/stair.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "systems/common/assembly.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/lengths.h"
#include "systems/slab/support.h"
#include "systems/stair/layout.h"
#include "systems/stair/steps.h"
#include "systems/stair/wells.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

SupportRectangle SupportRectangleAt(const Transform& stair, const Frame& within,
                                    Vec2 size) {
  return SupportRectangle::Of({stair.Apply(within.position),
                               stair.rotation * within.rotation, stair.scale},
                              size);
}

std::vector<SupportRectangle> SupportRectanglesOf(const v1::Stair& stair,
                                                  const Transform& own,
                                                  const Segments& segments) {
  std::vector<SupportRectangle> rectangles;
  if (const std::optional<StairArc> arc = StairArc::Of(stair)) {
    const double radius = (arc->inner + arc->outer) / 2;
    const Vec2 size = {arc->outer - arc->inner,
                       radius * arc->sweep / arc->steps};
    for (int i = 0; i < arc->steps; ++i) {
      const Vec2 out = Bearing(arc->AngleAt(i + 0.5));
      rectangles.push_back(SupportRectangleAt(
          own, {AtHeight(out * radius, 0), Quaternion::Toward(out)}, size));
    }
    return rectangles;
  }
  const StairLayout layout = StairLayout::Of(segments, std::nullopt);
  for (size_t i = 0; i < segments.size(); ++i) {
    const Vec2 size = {segments[i]->width(), segments[i]->length()};
    rectangles.push_back(SupportRectangleAt(
        own, layout.segments[i].frame * Frame::At({0, 0, size.y / 2}), size));
  }
  return rectangles;
}

// Returns the point just beyond the head, in the stair's plan.
Vec2 ArrivalOf(const v1::Stair& stair, const Segments& segments) {
  constexpr double kStride = 0.15;
  if (const std::optional<StairArc> arc = StairArc::Of(stair)) {
    const Vec2 out =
        Bearing(arc->AngleAt(arc->steps) + LandingAngleOf(stair, *arc));
    return out * ((arc->inner + arc->outer) / 2) +
           Left(out) * std::copysign(kStride, arc->sweep + 0.0);
  }
  if (segments.empty()) return {};
  const Frame last =
      StairLayout::Of(segments, std::nullopt).segments.back().frame;
  return InPlan(last.Apply({0, 0, segments.back()->length() + kStride}));
}

// Returns the height of the floor at `arrival`, or else of one near it, or else
// zero. Holes do not count, since the stair's own may be among them.
double FloorAt(Vec2 arrival, absl::Span<const Related<SlabPlan>> near) {
  std::tuple<bool, bool, bool, double> best = {false, false, false, 0};
  for (const Related<SlabPlan>& slab : near) {
    if (slab->recessed) continue;
    best = std::max(
        best, {true, !slab->floating(), Encloses(slab->shape.outline, arrival),
               slab->elevation});
  }
  return std::get<double>(best);
}

// Warns of steps that no one could climb.
template <typename Node>
void CheckRisers(Node& node, const std::string& id, std::string_view field,
                 double height, int count) {
  constexpr double kHighest = 0.3;
  constexpr double kUsual = 0.18;
  if (height / count <= kHighest + kSlabTolerance) return;
  node.WarnOf(
      id, "risers-too-high",
      absl::StrCat(field, " is ", count, " for a rise of ", InMetres(height),
                   ", so each riser is ", InMetres(height / count), " high; ",
                   std::ceil(height / kUsual), " steps would suit"));
}

// Places a stair and lays out its segments. The stair stands on SlabOutline,
// which has no stairwells, because those depend on the stair.
struct LayoutSystem {
  static constexpr std::string_view kName = "stair.layout";
  using Query = List<v1::Stair>;
  using Reads =
      List<Own<v1::Stair>, Own<v1::Transform>, OfChildren<v1::StairSegment>,
           OfParent<Storey>, OfParent<Ground>, Nearby<SlabOutline>,
           Nearby<SlabPlan>, Named<SlabPlan>>;
  using Writes = List<Placement, StairLayout, Occupancy>;
  using Node = NodeContext<LayoutSystem>;

  // Returns the height, in the stair's level, at which the stair should end.
  static std::optional<double> HeadOf(Node& node, const SlabPlan* deck,
                                      Vec2 arrival) {
    constexpr double kNear = 0.5;
    if (deck != nullptr) return deck->elevation;
    const Storey* storey = node.GetParent<Storey>();
    if (storey == nullptr) return std::nullopt;
    if (storey->above.empty()) return storey->floor_to_floor;
    return storey->floor_to_floor +
           FloorAt(arrival,
                   node.GetNearby<SlabPlan>(
                       storey->above, Box{arrival, arrival}.Grown(kNear)));
  }

  // `placed` takes the stair's frame to its parent's.
  static StairLayout LayOut(Node& node, const Segments& segments,
                            const Transform& placed) {
    constexpr double kUsualRise = 2.5;
    const v1::Stair& stair = *node.Get<v1::Stair>();
    const SlabPlan* deck = stair.deck_slab().empty()
                               ? nullptr
                               : node.GetNamed<SlabPlan>(stair.deck_slab());
    if (deck == nullptr) {
      CheckSlabExists<SlabPlan>(node, "stair.deck_slab", stair.deck_slab());
    }
    std::optional<double> rise = stair.rise();
    if (!stair.has_rise()) {
      rise =
          HeadOf(node, deck,
                 InPlan(placed.Apply(AtHeight(ArrivalOf(stair, segments), 0))));
      if (rise) {
        rise = (*rise - placed.position.y) / std::max(placed.scale.y, 0.01);
      }
    }
    StairLayout layout = StairLayout::Of(
        segments, stair.has_rise() && deck == nullptr ? std::nullopt : rise);
    if (StairArc::Of(stair)) layout.rise = rise.value_or(kUsualRise);
    return layout;
  }

  static void CheckSteps(Node& node, const Segments& segments,
                         const StairLayout& layout) {
    const std::optional<StairArc> arc = StairArc::Of(*node.Get<v1::Stair>());
    if (!arc) {
      for (size_t i = 0; i < segments.size(); ++i) {
        if (segments[i]->landing()) continue;
        CheckRisers(node, layout.segments[i].id, "stair_segment.step_count",
                    layout.segments[i].height, segments[i]->step_count());
      }
      return;
    }
    CheckRisers(node, node.id(), "stair.step_count", layout.rise, arc->steps);
    if (std::abs(arc->sweep) < 30 || std::abs(arc->sweep) / arc->steps < 1) {
      return;
    }
    node.Warn("not-in-radians",
              absl::StrCat("stair.sweep is ", arc->sweep,
                           ", which looks like degrees; in radians it is ",
                           arc->sweep * std::numbers::pi / 180));
  }

  static void BuildNode(Node& node) noexcept {
    const v1::Stair& stair = *node.Get<v1::Stair>();
    const Transform own = ToTransform(node.Get<v1::Transform>());
    const Segments segments = node.GetChildren<v1::StairSegment>();
    const double lift = LiftOf<SlabOutline>(
        node, SupportRectanglesOf(stair, own, segments), stair.support());
    const Frame frame = Frame::At({0, lift, 0});
    StairLayout layout = LayOut(node, segments, frame * own);
    CheckSteps(node, segments, layout);
    node.Set(Placement{frame});
    node.Set(OccupancyOf(stair, segments, layout));
    node.Set(std::move(layout));
  }
};

struct SegmentSystem {
  static constexpr std::string_view kName = "stair.segment";
  using Query = List<v1::StairSegment>;
  using Reads = List<OfParent<StairLayout>>;
  using Writes = List<Placement>;

  static void BuildNode(NodeContext<SegmentSystem>& node) noexcept {
    const auto is_own = [&](const StairLayout::Entry& entry) {
      return entry.id == node.id();
    };
    node.Set(Placement{
        absl::c_find_if(node.GetParent<StairLayout>()->segments, is_own)
            ->frame});
  }
};

struct MeshSystem {
  static constexpr std::string_view kName = "stair.mesh";
  using Query = List<v1::Stair>;
  using Reads =
      List<Own<v1::Stair>, Own<StairLayout>, OfChildren<v1::StairSegment>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const v1::Stair& stair = *node.Get<v1::Stair>();
    const Segments segments = node.GetChildren<v1::StairSegment>();
    if (segments.empty() && !StairArc::Of(stair)) {
      return node.Warn(
          "no-segments",
          "a straight stair needs segments; add one, or delete it");
    }
    SetSketch(node, kBodySlot, {}, [&](const Sketch& sketch) {
      DrawSteps(stair, segments, *node.Get<StairLayout>(), sketch);
      DrawRailings(stair, segments, *node.Get<StairLayout>(), sketch);
    });
  }
};

struct WellSystem {
  static constexpr std::string_view kName = "stair.well";
  using Query = List<v1::Stair>;
  using Reads =
      List<Own<v1::Stair>, Own<v1::Transform>, Own<StairLayout>, Own<Placement>,
           OfParent<Storey>, OfChildren<v1::StairSegment>, Named<v1::Node>,
           Named<Stack>>;
  using Writes = List<StairWell>;
  using Node = NodeContext<WellSystem>;

  static void CheckLevel(Node& node, std::string_view field,
                         const std::string& level) {
    if (level.empty()) return;
    const std::string& building =
        node.GetNamed<v1::Node>(node.parent_id())->parent();
    const auto& levels = node.GetNamed<Stack>(building)->levels;
    if (levels.contains(level)) return;
    std::vector<std::string_view> ids;
    for (const auto& [id, entry] : levels) ids.push_back(id);
    node.Warn("level-missing",
              absl::StrCat(field, " names \"", level,
                           "\", which is no level of its building",
                           DidYouMean(level, ids)));
  }

  static void BuildNode(Node& node) noexcept {
    const v1::Stair& stair = *node.Get<v1::Stair>();
    if (!stair.has_well()) return;
    if (node.GetParent<Storey>() == nullptr) {
      return node.Warn(
          "well-off-level",
          "only a stair directly on a level makes holes; move it there");
    }
    CheckLevel(node, "stair.well.from_level", stair.well().from_level());
    CheckLevel(node, "stair.well.to_level", stair.well().to_level());
    node.Set(WellOf(
        stair, node.GetChildren<v1::StairSegment>(), *node.Get<StairLayout>(),
        Compose(node.Get<Placement>(), node.Get<v1::Transform>(), nullptr)));
  }
};

constexpr Limit kMaxSteps = {"steps", 250, "steps in a flight"};
constexpr Limit kMaxFlights = {"stair-segments", 100, "segments in a stair"};

Usage StepsOf(const v1::Node& node) {
  return node.has_stair()
             ? Usage{1.0 * node.stair().step_count(), "stair.step_count"}
             : Usage{1.0 * node.stair_segment().step_count(),
                     "stair_segment.step_count"};
}

}  // namespace

Plugin StairPlugin() {
  Plugin plugin("stair");
  plugin.AddKind<v1::Stair>(
      {.parents = FreeStandingParents(), .gauges = {{kMaxSteps, StepsOf}}},
      {{kTreadsSlot, "#b98d5b", 0.6},
       {kBodySlot, "#ece8df"},
       {kRailingSlot, "#4a4d52", 0.4}});
  plugin.AddKind<v1::StairSegment>(
      {.parents = KindsOf<v1::Stair>(),
       .placed_by = "stair.segment",
       .gauges = {{kMaxSteps, StepsOf}, {kMaxFlights, OneOfItsParent}}});
  plugin.AddSystem<LayoutSystem>();
  plugin.AddSystem<SegmentSystem>();
  plugin.AddSystem<MeshSystem>();
  plugin.AddSystem<WellSystem>();
  AddWellSystems(plugin);
  DescribeStairs(plugin);
  return plugin;
}

}  // namespace lintel
