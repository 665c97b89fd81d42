#include "systems/wall/overlaps.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/outlines.h"
#include "systems/roof/deck.h"
#include "systems/wall/mistakes.h"
#include "systems/wall/roofline.h"

namespace lintel {
namespace {

// An overlap or a piece that is on average thinner than this, in metres, is not
// worth a face.
constexpr double kThinnest = 9e-5;
// A wall that comes out of another by less than this ends in it.
constexpr double kLeastCrossing = 0.005;
// Walls whose bases differ by more than this stand on different floors.
constexpr double kHighestStep = 1;
// Quantities subtract no more than this many walls from one.
constexpr size_t kMostLeftOverlapping = 16;

// Another wall, in the plan frame of the wall that is cut back for it.
struct Obstacle {
  std::string_view id;
  Ring plan;
  Interval y;
};

Interval HeightsOf(const WallSpan& span) {
  const double bottom =
      std::ranges::min(span.steps, {}, &WallSpan::Step::bottom).bottom;
  return {span.base + bottom, span.base + span.top};
}

// Returns a sort key: the wall with the lesser keeps what two walls share.
// Sizes are rounded so that the order lasts when the plan is turned.
auto RankOf(std::string_view id, const WallAxis& axis, const WallSpan& span) {
  const auto rounded = [](double metres) { return std::round(metres * 1e3); };
  const Interval y = HeightsOf(span);
  return std::tuple(-rounded(y.to), rounded(y.from), -axis.half_thickness,
                    -rounded(axis.line.length()), id);
}

Ring OwnRingOf(const WallFootprint& footprint) {
  Ring ring;
  ring.reserve(footprint.corners.size());
  for (const auto& corner : footprint.corners) ring.push_back(corner.plan);
  return ring;
}

bool IsThin(RingView ring) {
  return 2 * SignedArea(ring) < kThinnest * Perimeter(ring);
}

// Takes `removed` from each of `pieces`. Returns false if what is left is no
// set of plain pieces. Taking one ring at a time spares finding where those
// cross each other, as all do at a crowded junction.
bool Remove(const Ring& removed, double feature_size,
            std::vector<Ring>& pieces) {
  const Box reach = BoundsOf(removed);
  for (Ring& whole : std::exchange(pieces, {})) {
    if (!BoundsOf(whole).Touches(reach)) {
      pieces.push_back(std::move(whole));
      continue;
    }
    const std::optional<Region> rest =
        Resolve({std::move(whole), {removed}}, feature_size);
    if (!rest) return false;
    for (Shape& piece : PiecesOf(*rest)) {
      if (!piece.holes.empty()) return false;
      if (!IsThin(piece.outline)) pieces.push_back(std::move(piece.outline));
    }
  }
  return true;
}

bool ShareArea(const Ring& own, const Ring& other) {
  constexpr double kLeastArea = 3e-6;
  const std::optional<Region> rest =
      Resolve({own, {other}}, kSmallestFeature / 10);
  return rest && SignedArea(own) - rest->Area() > kLeastArea;
}

// Returns the face of `whole` that an edge of one of its pieces lies along.
WallFootprint::Face FaceAlong(Vec2 from, Vec2 to, const WallFootprint& whole) {
  const auto& corners = whole.corners;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Vec2 next = corners[(i + 1) % corners.size()].plan;
    if (DistanceToSegment(Lerp(from, to, 0.5), corners[i].plan, next) <
        4 * kSmallestFeature) {
      return corners[i].face;
    }
  }
  return WallFootprint::Face::kEnd;
}

// Returns nothing if the piece would cross itself once straightened.
std::optional<WallFootprint> FootprintOf(RingView piece,
                                         const WallFootprint& whole,
                                         const WallAxis& axis) {
  WallFootprint footprint;
  Ring straightened;
  ForEachEdge(piece, [&](Vec2 from, Vec2 to) {
    straightened.push_back(axis.Straightened(from));
    footprint.corners.push_back(
        {straightened.back(), from, FaceAlong(from, to, whole)});
  });
  if (EdgesCross(straightened) || SignedArea(straightened) <= 0) {
    return std::nullopt;
  }
  return footprint;
}

// Returns, in order, the two ends of `own` and the heights between them at
// which obstacles begin or end.
std::vector<double> BreaksOf(Interval own,
                             absl::Span<const Obstacle> obstacles) {
  constexpr double kLeastBand = 2e-3;
  std::vector<double> heights;
  for (const Obstacle& each : obstacles) {
    heights.insert(heights.end(), {each.y.from, each.y.to});
  }
  std::ranges::sort(heights);
  std::vector<double> breaks = {own.from};
  for (const double y : heights) {
    if (y > breaks.back() + kLeastBand && y < own.to - kLeastBand) {
      breaks.push_back(y);
    }
  }
  breaks.push_back(own.to);
  return breaks;
}

// Returns what the obstacles leave of a wall, in bands by height. Returns no
// bands if nothing would be left, or what is left cannot be built.
std::vector<WallOverlaps::Band> BandsOf(const WallAxis& axis,
                                        const WallFootprint& footprint,
                                        const WallSpan& span,
                                        absl::Span<const Obstacle> obstacles) {
  const std::vector<double> breaks = BreaksOf(HeightsOf(span), obstacles);
  std::vector<WallOverlaps::Band> bands;
  bool any_left = false;
  for (size_t i = 1; i < breaks.size(); ++i) {
    const double middle = (breaks[i - 1] + breaks[i]) / 2;
    std::vector<Ring> pieces = {OwnRingOf(footprint)};
    const double feature_size = 2 * FeatureSizeIn(BoundsOf(pieces.front()));
    for (const auto& [id, plan, y] : obstacles) {
      if (y.from < middle && middle < y.to &&
          !Remove(plan, feature_size, pieces)) {
        return {};
      }
    }
    bands.push_back({{breaks[i - 1] - span.base, breaks[i] - span.base}});
    for (const Ring& piece : pieces) {
      std::optional<WallFootprint> left = FootprintOf(piece, footprint, axis);
      if (!left) return {};
      bands.back().pieces.push_back(*std::move(left));
      any_left = true;
    }
  }
  if (!any_left) return {};
  bands.front().y.from -= 1;
  bands.back().y.to += 1;
  return bands;
}

// The stations of a wall's openings, for the walls that cross it.
struct OpeningStations {
  static constexpr std::string_view kName = "_OpeningStations";

  friend bool operator==(const OpeningStations&,
                         const OpeningStations&) = default;

  Intervals list;
};

struct StationSystem {
  static constexpr std::string_view kName = "wall.openings";
  using Query = List<v1::Wall>;
  using Reads = List<OfChildren<Cutout>>;
  using Writes = List<OpeningStations>;

  static void BuildNode(NodeContext<StationSystem>& node) noexcept {
    OpeningStations stations;
    for (const Related<Cutout>& cutout : node.GetChildren<Cutout>()) {
      const Box hole = BoundsOf(cutout->profile);
      stations.list.push_back({hole.min.x, hole.max.x});
    }
    node.Set(std::move(stations));
  }
};

struct OverlapSystem {
  static constexpr std::string_view kName = "wall.overlap";
  using Query = List<v1::Wall>;
  using Reads =
      List<Own<WallAxis>, Own<WallFootprint>, Own<WallSpan>, Nearby<WallAxis>,
           Named<WallFootprint>, Named<OpeningStations>, Named<WallSpan>,
           OfParent<LevelRoofs>, Own<WallRoofline>, Named<WallRoofline>>;
  using Writes = List<WallOverlaps>;
  using Node = NodeContext<OverlapSystem>;

  static const WallSpan& OwnSpan(const Node& node) {
    return *BuiltSpan(node.Get<WallSpan>(), node.Get<WallRoofline>());
  }

  static const WallSpan* SpanOf(Node& node, std::string_view id) {
    return BuiltSpan(node.GetNamed<WallSpan>(id),
                     node.GetParent<LevelRoofs>() != nullptr
                         ? node.GetNamed<WallRoofline>(id)
                         : nullptr);
  }

  // Returns `other` if it overlaps the wall and keeps what they share.
  static std::optional<Obstacle> ObstacleOf(Node& node, const Ring& own,
                                            const Related<WallAxis>& other) {
    const WallAxis& axis = *node.Get<WallAxis>();
    const WallSpan& span = OwnSpan(node);
    const WallSpan* other_span = SpanOf(node, other.id);
    if (other_span == nullptr ||
        RankOf(node.id(), axis, span) <
            RankOf(other.id, *other.value, *other_span)) {
      return std::nullopt;
    }
    const Interval y = HeightsOf(*other_span);
    Ring plan = node.GetNamed<WallFootprint>(other.id)->InPlan(*other.value);
    for (Vec2& point : plan) point = axis.line.ToChordFrame(point);
    if (y.from > HeightsOf(span).to - kThinnest ||
        Penetration(own, plan) < kThinnest || !ShareArea(own, plan)) {
      return std::nullopt;
    }
    return Obstacle{other.id, std::move(plan), y};
  }

  // True if an opening of `other` lies over the plan `own`. The wall would have
  // a gap there if it gave way.
  static bool OpensOver(Node& node, const Ring& own,
                        const Related<WallAxis>& other) {
    const Centreline& line = other->line;
    const double half = other->half_thickness;
    return absl::c_any_of(
        node.GetNamed<OpeningStations>(other.id)->list, [&](Interval hole) {
          Ring plan;
          for (const double station :
               {hole.from, (hole.from + hole.to) / 2, hole.to}) {
            for (const double side : {-half, half}) {
              plan.push_back(node.Get<WallAxis>()->line.ToChordFrame(
                  line.ToPlan(line.At(station).Offset(side))));
            }
          }
          return Penetration(own, ConvexHull(std::move(plan))) > kLeastCrossing;
        });
  }

  static bool IsCutBy(Node& node, const Ring& own,
                      const Related<WallAxis>& other) {
    const WallAxis& axis = *node.Get<WallAxis>();
    const double step =
        node.GetNamed<WallSpan>(other.id)->base - node.Get<WallSpan>()->base;
    return std::abs(step) <= kHighestStep && !RunTogether(axis, *other.value) &&
           (Diverge(axis, *other.value) ||
            Cross(axis, *other.value, kLeastCrossing)) &&
           !OpensOver(node, own, other);
  }

  static void GiveWay(Node& node, const RelatedList<WallAxis>& near) {
    const WallAxis& axis = *node.Get<WallAxis>();
    const WallFootprint& footprint = *node.Get<WallFootprint>();
    const Ring own = OwnRingOf(footprint);
    WallOverlaps overlaps;
    std::vector<Obstacle> obstacles;
    for (const Related<WallAxis>& other : near) {
      std::optional<Obstacle> obstacle = ObstacleOf(node, own, other);
      if (!obstacle) continue;
      if (IsCutBy(node, own, other)) {
        obstacles.push_back(*std::move(obstacle));
      } else {
        overlaps.still_overlaps.emplace_back(other.id);
      }
    }
    if (!obstacles.empty()) {
      overlaps.bands = BandsOf(axis, footprint, OwnSpan(node), obstacles);
    }
    for (const Obstacle& each : obstacles) {
      if (overlaps.bands.empty()) overlaps.still_overlaps.emplace_back(each.id);
    }
    if (overlaps.still_overlaps.size() > kMostLeftOverlapping) {
      overlaps.still_overlaps.resize(kMostLeftOverlapping);
    }
    if (overlaps != WallOverlaps{}) node.Set(std::move(overlaps));
  }

  static void BuildNode(Node& node) noexcept {
    const WallAxis* axis = node.Get<WallAxis>();
    if (axis == nullptr) return;
    const RelatedList<WallAxis> near = node.GetNearby<WallAxis>(axis->Bounds());
    if (node.Get<WallSpan>() != nullptr) GiveWay(node, near);
    for (const auto& other : near) {
      if (other.id > node.id() || !RunTogether(*axis, *other.value)) continue;
      return node.Warn("walls-overlap",
                       absl::StrCat("it runs inside ", other.id,
                                    "; shorten or delete one of them"),
                       {other.id});
    }
  }
};

}  // namespace

void AddOverlaps(Plugin& plugin) {
  plugin.AddSystem<StationSystem>();
  plugin.AddSystem<OverlapSystem>();
}

}  // namespace lintel
