#include "systems/stair/stair.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/slab/support.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

using Segments = RelatedList<v1::StairSegment>;

// The frame of each segment in its stair, by id.
struct StairLayout {
  static constexpr std::string_view kName = "_StairLayout";

  friend bool operator==(const StairLayout&, const StairLayout&) = default;

  absl::flat_hash_map<std::string, Frame> frames;
};

double HeightOf(const v1::StairSegment& segment) {
  if (segment.has_height()) return segment.height();
  return segment.landing() ? 0 : 2.5;
}

// The factor that makes the flights, with the landings, climb `rise`.
double FlightScale(const Segments& segments, std::optional<double> rise) {
  double flights = 0;
  double landings = 0;
  for (const auto& segment : segments) {
    (segment->landing() ? landings : flights) += HeightOf(*segment.value);
  }
  if (!rise || flights < kSlabTolerance || *rise <= landings) return 1;
  return (*rise - landings) / flights;
}

// Where `next` starts, in the frame of the segment before it.
Frame Joint(const v1::StairSegment& before, double height,
            const v1::StairSegment& next) {
  const double middle = before.length() / 2;
  switch (next.attachment()) {
    case v1::StairSegment::ATTACHMENT_LEFT:
      return {{before.width() / 2, height, middle},
              Quaternion::Toward({0, -1})};
    case v1::StairSegment::ATTACHMENT_RIGHT:
      return {{-before.width() / 2, height, middle},
              Quaternion::Toward({0, 1})};
    default:
      return Frame::At({0, height, before.length()});
  }
}

StairLayout LayOut(const Segments& segments, double flight_scale) {
  StairLayout layout;
  Frame frame;
  for (size_t i = 0; i < segments.size(); ++i) {
    if (i > 0) {
      const v1::StairSegment& before = *segments[i - 1].value;
      const double height =
          HeightOf(before) * (before.landing() ? 1 : flight_scale);
      frame = frame * Joint(before, height, *segments[i].value);
    }
    layout.frames[segments[i].id] = frame;
  }
  return layout;
}

Stance StanceAt(const Transform& stair, const Frame& within, Vec2 size) {
  return Stance::Of({stair.Apply(within.position),
                     stair.rotation * within.rotation, stair.scale},
                    size);
}

std::vector<Stance> StancesOf(const v1::Stair& stair, const Transform& own,
                              const Segments& segments) {
  std::vector<Stance> stances;
  if (stair.form() == v1::Stair::FORM_CURVED ||
      stair.form() == v1::Stair::FORM_SPIRAL) {
    constexpr int kSlices = 16;
    const double radius = stair.inner_radius() + stair.width() / 2;
    const Vec2 size = {stair.width(), radius * stair.sweep() / kSlices};
    for (int i = 0; i < kSlices; ++i) {
      const double angle = stair.sweep() * ((i + 0.5) / kSlices - 0.5);
      const Vec2 out = {std::cos(angle), std::sin(angle)};
      stances.push_back(StanceAt(
          own, {AtHeight(out * radius, 0), Quaternion::Toward(out)}, size));
    }
    return stances;
  }
  const StairLayout layout = LayOut(segments, 1);
  for (const auto& segment : segments) {
    const Frame middle =
        layout.frames.at(segment.id) * Frame::At({0, 0, segment->length() / 2});
    stances.push_back(
        StanceAt(own, middle, {segment->width(), segment->length()}));
  }
  return stances;
}

struct LayoutSystem {
  static constexpr std::string_view kName = "stair.layout";
  using Query = List<v1::Stair>;
  using Reads =
      List<Own<v1::Stair>, Own<v1::Transform>, OfChildren<v1::StairSegment>,
           OfParent<Storey>, Nearby<SlabFloor>, Named<SlabPlan>>;
  using Writes = List<Placement, StairLayout>;
  using Node = NodeContext<LayoutSystem>;

  // What the segments must add up to; nothing if their own heights stand.
  static std::optional<double> RiseOf(Node& node, double foot) {
    const v1::Stair& stair = *node.Get<v1::Stair>();
    const SlabPlan* deck = stair.deck_slab().empty()
                               ? nullptr
                               : node.GetNamed<SlabPlan>(stair.deck_slab());
    if (stair.has_rise()) {
      return deck ? std::optional(stair.rise()) : std::nullopt;
    }
    if (deck != nullptr) return deck->elevation - foot;
    const Storey* storey = node.GetParent<Storey>();
    return storey ? std::optional(storey->floor_to_floor) : std::nullopt;
  }

  void Update(Context<LayoutSystem>& ctx) {
    ctx.ForEach([](Node& node) {
      const v1::Stair& stair = *node.Get<v1::Stair>();
      const Transform own = ToTransform(node.Get<v1::Transform>());
      const Segments segments = node.GetChildren<v1::StairSegment>();
      const double lift =
          LiftOf(node, StancesOf(stair, own, segments), stair.support());
      node.Set(Placement{Frame::At({0, lift, 0})});
      node.Set(
          LayOut(segments,
                 FlightScale(segments, RiseOf(node, lift + own.position.y))));
    });
  }
};

struct SegmentSystem {
  static constexpr std::string_view kName = "stair.segment";
  using Query = List<v1::StairSegment>;
  using Reads = List<OfParent<StairLayout>>;
  using Writes = List<Placement>;

  void Update(Context<SegmentSystem>& ctx) {
    ctx.ForEach([](NodeContext<SegmentSystem>& node) {
      node.Set(Placement{node.GetParent<StairLayout>()->frames.at(node.id())});
    });
  }
};

}  // namespace

void RegisterStair(EngineBuilder& engine) {
  engine.AddKind<v1::Stair>({FreeStandingParents()});
  engine.AddKind<v1::StairSegment>(
      {KindsOf<v1::Stair>(), /*derives_frame=*/true});
  engine.AddSystem<LayoutSystem>();
  engine.AddSystem<SegmentSystem>();
}

}  // namespace lintel
