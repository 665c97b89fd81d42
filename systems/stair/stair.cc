#include "systems/stair/stair.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "systems/common/assembly.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/slab/support.h"
#include "systems/stair/layout.h"
#include "systems/stair/steps.h"
#include "systems/stair/wells.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

Stance StanceAt(const Transform& stair, const Frame& within, Vec2 size) {
  return Stance::Of({stair.Apply(within.position),
                     stair.rotation * within.rotation, stair.scale},
                    size);
}

std::vector<Stance> StancesOf(const v1::Stair& stair, const Transform& own,
                              const Segments& segments) {
  std::vector<Stance> stances;
  if (const std::optional<StairArc> arc = StairArc::Of(stair)) {
    const double radius = (arc->inner + arc->outer) / 2;
    const Vec2 size = {arc->outer - arc->inner,
                       radius * arc->sweep / arc->steps};
    for (int i = 0; i < arc->steps; ++i) {
      const Vec2 out = Bearing(arc->AngleAt(i + 0.5));
      stances.push_back(StanceAt(
          own, {AtHeight(out * radius, 0), Quaternion::Toward(out)}, size));
    }
    return stances;
  }
  const StairLayout layout = StairLayout::Of(segments, std::nullopt);
  for (size_t i = 0; i < segments.size(); ++i) {
    const Vec2 size = {segments[i]->width(), segments[i]->length()};
    stances.push_back(StanceAt(
        own, layout.segments[i].frame * Frame::At({0, 0, size.y / 2}), size));
  }
  return stances;
}

// It stands on slabs as they are authored: the holes that stairs make depend on
// it.
struct LayoutSystem {
  static constexpr std::string_view kName = "stair.layout";
  using Query = List<v1::Stair>;
  using Reads = List<Own<v1::Stair>, Own<v1::Transform>,
                     OfChildren<v1::StairSegment>, OfParent<Storey>,
                     OfParent<Ground>, Nearby<SlabOutline>, Named<SlabPlan>>;
  using Writes = List<Placement, StairLayout>;
  using Node = NodeContext<LayoutSystem>;

  static StairLayout LayOut(Node& node, const Segments& segments, double foot) {
    constexpr double kUsualRise = 2.5;
    const v1::Stair& stair = *node.Get<v1::Stair>();
    const SlabPlan* deck = stair.deck_slab().empty()
                               ? nullptr
                               : node.GetNamed<SlabPlan>(stair.deck_slab());
    std::optional<double> rise;
    if (const Storey* storey = node.GetParent<Storey>()) {
      rise = storey->floor_to_floor;
    }
    if (deck != nullptr) rise = deck->elevation - foot;
    if (stair.has_rise()) rise = stair.rise();
    StairLayout layout = StairLayout::Of(
        segments, stair.has_rise() && deck == nullptr ? std::nullopt : rise);
    if (StairArc::Of(stair)) layout.rise = rise.value_or(kUsualRise);
    return layout;
  }

  void Update(Context<LayoutSystem>& ctx) noexcept {
    ctx.ForEach([](Node& node) {
      const v1::Stair& stair = *node.Get<v1::Stair>();
      const Transform own = ToTransform(node.Get<v1::Transform>());
      const Segments segments = node.GetChildren<v1::StairSegment>();
      const double lift = LiftOf<SlabOutline>(
          node, StancesOf(stair, own, segments), stair.support());
      node.Set(Placement{Frame::At({0, lift, 0})});
      node.Set(LayOut(node, segments, lift + own.position.y));
    });
  }
};

struct SegmentSystem {
  static constexpr std::string_view kName = "stair.segment";
  using Query = List<v1::StairSegment>;
  using Reads = List<OfParent<StairLayout>>;
  using Writes = List<Placement>;

  void Update(Context<SegmentSystem>& ctx) noexcept {
    ctx.ForEach([](NodeContext<SegmentSystem>& node) {
      const auto is_own = [&](const StairLayout::Entry& entry) {
        return entry.id == node.id();
      };
      node.Set(Placement{
          absl::c_find_if(node.GetParent<StairLayout>()->segments, is_own)
              ->frame});
    });
  }
};

struct MeshSystem {
  static constexpr std::string_view kName = "stair.mesh";
  using Query = List<v1::Stair>;
  using Reads =
      List<Own<v1::Stair>, Own<StairLayout>, OfChildren<v1::StairSegment>>;
  using Writes = List<Parts>;

  void Update(Context<MeshSystem>& ctx) noexcept {
    ctx.ForEach([](NodeContext<MeshSystem>& node) {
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
    });
  }
};

Ring WellOfArc(const StairArc& arc, double margin) {
  if (arc.spiral) return Ellipse({arc.outer + margin, arc.outer + margin}, 48);
  const double sweep = std::abs(arc.sweep);
  const double angle = std::min(0.8 * sweep + 2 * margin / arc.inner, sweep);
  const double end = arc.AngleAt(arc.steps);
  return arc.Sector({arc.sweep > 0 ? end - angle : end + angle, end}, margin);
}

// The last `length` of a segment, in the stair's frame.
Ring WellOfSegment(const v1::StairSegment& segment, const Frame& frame,
                   double length, double margin) {
  Ring ring = Rectangle({0, segment.length() - length / 2},
                        {segment.width() + 2 * margin, length + 2 * margin});
  for (Vec2& corner : ring) corner = InPlan(frame.Apply(AtHeight(corner, 0)));
  return ring;
}

// A flight is left covered where there is headroom.
void AddSegments(const Segments& segments, const StairLayout& layout,
                 double margin, StairWell& well) {
  for (size_t i = 0; i < segments.size(); ++i) {
    const v1::StairSegment& segment = *segments[i].value;
    const auto& [id, frame, height] = layout.segments[i];
    const double whole = segment.length();
    const double needed =
        std::max({10 * whole / segment.step_count(), 0.8 * whole, 3.0});
    const double length = segment.landing() ? whole : std::min(whole, needed);
    well.pieces.push_back({frame.position.y + height,
                           WellOfSegment(segment, frame, length, margin)});
    if (!segment.landing() || well.otherwise.empty()) {
      well.otherwise = WellOfSegment(segment, frame, whole, 0);
    }
  }
}

struct WellSystem {
  static constexpr std::string_view kName = "stair.well";
  using Query = List<v1::Stair>;
  using Reads = List<Own<v1::Stair>, Own<v1::Transform>, Own<StairLayout>,
                     OfParent<Storey>, OfChildren<v1::StairSegment>>;
  using Writes = List<StairWell>;

  void Update(Context<WellSystem>& ctx) noexcept {
    ctx.ForEach([](NodeContext<WellSystem>& node) {
      const v1::Stair& stair = *node.Get<v1::Stair>();
      if (!stair.has_well()) return;
      if (node.GetParent<Storey>() == nullptr) {
        return node.Warn(
            "well-off-level",
            "only a stair directly on a level makes holes; move it there");
      }
      const StairLayout& layout = *node.Get<StairLayout>();
      StairWell well = {stair.well().from_level(), stair.well().to_level()};
      well.tolerance = std::max(2 * layout.rise / stair.step_count(), 0.35);
      if (const std::optional<StairArc> arc = StairArc::Of(stair)) {
        well.otherwise = WellOfArc(*arc, stair.well().margin());
      } else {
        AddSegments(node.GetChildren<v1::StairSegment>(), layout,
                    stair.well().margin(), well);
      }
      const Transform own = ToTransform(node.Get<v1::Transform>());
      well.otherwise = PlacedInPlan(std::move(well.otherwise), own);
      for (auto& [top, outline] : well.pieces) {
        top = own.Apply({0, top, 0}).y;
        outline = PlacedInPlan(std::move(outline), own);
      }
      node.Set(std::move(well));
    });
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
  return plugin;
}

}  // namespace lintel
