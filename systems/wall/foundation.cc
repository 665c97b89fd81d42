#include "systems/wall/foundation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"

namespace lintel {
namespace {

constexpr int kArcPieces = 16;
constexpr double kTolerance = kSlabTolerance + kRounding;

enum Line { kBack, kCentre, kFront };

// The stations that a shape covers on each Line.
using Cover = std::array<Intervals, 3>;

// Returns the least length by which a shape carries or covers a wall.
double Enough(const WallAxis& axis) {
  return std::clamp(axis.line.length() / 2, 0.001, 0.05) - kRounding;
}

// False if the outline spans too little of a straight wall to carry it. Most
// shapes near a wall only meet one of its ends, and this rules them out
// cheaply.
bool MayBeEnough(RingView outline, const WallAxis& axis) {
  if (axis.line.curved()) return true;
  Box extent;
  for (const Vec2 point : outline) extent.Add(axis.line.ToChordFrame(point));
  extent = extent.Grown(kTolerance);
  return std::min(extent.max.x, axis.line.length()) -
             std::max(extent.min.x, 0.0) >=
         Enough(axis);
}

// Returns the stations that `shape` covers, or nothing if they are too few to
// carry the wall.
std::optional<Cover> CoverOf(const Shape& shape, const WallAxis& axis) {
  if (!MayBeEnough(shape.outline, axis)) return std::nullopt;
  const Box bounds = BoundsOf(shape.outline).Grown(kTolerance);
  Cover cover;
  for (const Line line : {kBack, kCentre, kFront}) {
    const auto add = [&](Vec2 a, Vec2 b, Interval span) {
      if (!bounds.Touches(Box::Around(a, b))) return;
      for (const auto [from, to] : CoveredFractions(shape, a, b, kTolerance)) {
        cover[line].push_back({std::lerp(span.from, span.to, from),
                               std::lerp(span.from, span.to, to)});
      }
    };
    axis.ForEachPiece(kArcPieces, (line - kCentre) * axis.half_thickness, add);
  }
  const bool enough = absl::c_any_of(cover, [&](const Intervals& spans) {
    double length = 0;
    for (const Interval span : spans) length += span.length();
    return length >= Enough(axis);
  });
  return enough ? std::optional(std::move(cover)) : std::nullopt;
}

struct Carrier {
  double elevation;
  Cover cover;
};
using Carriers = absl::InlinedVector<Carrier, 4>;

// A stretch of wall over one support.
struct Run {
  Interval span;
  // The support's elevation, which is absent over bare ground.
  std::optional<double> elevation;
};
using Runs = absl::InlinedVector<Run, 4>;

std::optional<double> HighestAt(const Carriers& carriers, Line line,
                                double station) {
  std::optional<double> highest;
  for (const Carrier& carrier : carriers) {
    if (absl::c_any_of(carrier.cover[line], [&](Interval span) {
          return span.from <= station && station <= span.to;
        })) {
      highest = std::max(highest, std::optional(carrier.elevation));
    }
  }
  return highest;
}

// Returns the elevation of the slab under the wall at `station`, if there is
// one. A wall with a floor on each side stands on the lower one.
std::optional<double> SupportAt(const Carriers& carriers, double ground,
                                double station) {
  const std::optional<double> back = HighestAt(carriers, kBack, station);
  const std::optional<double> front = HighestAt(carriers, kFront, station);
  if (back && front) return std::min(back, front);
  if (back || front) return back ? back : front;
  const std::optional<double> centre = HighestAt(carriers, kCentre, station);
  return centre ? std::optional(std::max(*centre, ground)) : centre;
}

Runs RunsOf(const Carriers& carriers, double ground, double length) {
  absl::InlinedVector<double, 32> stations;
  for (const Carrier& carrier : carriers) {
    for (const Intervals& spans : carrier.cover) {
      for (const Interval span : spans) {
        stations.insert(stations.end(), {span.from, span.to});
      }
    }
  }
  absl::c_sort(stations);
  Runs runs;
  const auto extend_to = [&](double to) {
    const double from = runs.empty() ? 0 : runs.back().span.to;
    runs.push_back({{from, to}, SupportAt(carriers, ground, (from + to) / 2)});
  };
  for (const double station : stations) {
    const double reached = runs.empty() ? 0 : runs.back().span.to;
    if (std::min(station - reached, length - station) > kTolerance) {
      extend_to(station);
    }
  }
  extend_to(length);
  return runs;
}

// Returns the highest elevation that carries half the wall, or else the one
// that carries most, or else `ground`. A face that is nearly parallel to an
// edge crosses it at an uncertain place, so lengths are compared loosely.
double ChooseBase(Runs runs, double ground, double length) {
  absl::c_stable_sort(runs, [](const Run& a, const Run& b) {
    return a.elevation > b.elevation;
  });
  double best = ground;
  double best_length = 0;
  for (size_t i = 0; i < runs.size() && runs[i].elevation;) {
    const double elevation = *runs[i].elevation;
    double carried = 0;
    for (; i < runs.size() && runs[i].elevation >= elevation - kTolerance;
         ++i) {
      carried += runs[i].span.length();
    }
    if (carried >= length / 2 - kTolerance) return elevation;
    if (carried > best_length + kTolerance) {
      best = elevation;
      best_length = carried;
    }
  }
  return best;
}

// Slabs drawn to the faces of walls leave the corners bare, and the ends of
// partitions. Each such gap takes the height of the slabs beside it.
void BridgeGaps(Runs& runs) {
  constexpr double kWidestWall = 0.6;
  for (size_t i = 0; i < runs.size(); ++i) {
    if (runs[i].elevation || runs[i].span.length() > kWidestWall + kTolerance) {
      continue;
    }
    const auto before =
        runs[i > 0 ? i - 1 : std::min(i + 1, runs.size() - 1)].elevation;
    const auto after = i + 1 < runs.size() ? runs[i + 1].elevation : before;
    runs[i].elevation = std::min(before, after);
  }
}

// Joins neighbours that have the same support.
Runs Merged(const Runs& runs) {
  Runs merged;
  for (const Run& run : runs) {
    if (!merged.empty() && merged.back().elevation == run.elevation) {
      merged.back().span.to = run.span.to;
    } else {
      merged.push_back(run);
    }
  }
  return merged;
}

}  // namespace

// Upside down, the slabs over a wall carry it as those under it do. A run's
// elevation is then how far its slab reaches below the next level.
WallHead FindHead(const WallAxis& axis, double next_level,
                  absl::Span<const Related<SlabPlan>> slabs) {
  const auto reaches_down = [](const Related<SlabPlan>& slab) {
    return !slab->recessed && slab->underside() < 0;
  };
  if (absl::c_none_of(slabs, reaches_down)) return {next_level};
  Carriers carriers;
  for (const Related<SlabPlan>& slab : slabs) {
    if (slab->recessed || slab->floating()) continue;
    if (std::optional<Cover> cover = CoverOf(slab->shape, axis)) {
      carriers.push_back(
          {std::max(-slab->underside(), 0.0), *std::move(cover)});
    }
  }
  Runs runs = Merged(RunsOf(carriers, 0, axis.line.length()));
  BridgeGaps(runs);
  runs = Merged(runs);
  runs.front().span.from = -WallSpan::kBeyond;
  runs.back().span.to += WallSpan::kBeyond;
  WallHead head = {-Box::kFar};
  for (const Run& run : runs) {
    head.top = std::max(head.top, next_level - run.elevation.value_or(0));
  }
  for (const auto& [span, drop] : runs) {
    const double top = next_level - drop.value_or(0);
    if (top > head.top - kTolerance) continue;
    head.notches.push_back({{span.from, top}, {span.to, head.top + 1}});
  }
  return head;
}

Foundation FindFoundation(const WallAxis& axis, const v1::Support& support,
                          double ground,
                          absl::Span<const Related<SlabFloor>> slabs) {
  Carriers carriers;
  std::optional<double> named;
  for (const Related<SlabFloor>& slab : slabs) {
    if (support.ground()) break;
    std::optional<Cover> cover = CoverOf(slab->shape, axis);
    if (!cover) continue;
    carriers.push_back({slab->elevation, *std::move(cover)});
    if (slab.id == support.slab()) named = slab->elevation;
  }
  const Runs runs = RunsOf(carriers, ground, axis.line.length());
  const double base =
      named ? *named : ChooseBase(runs, ground, axis.line.length());

  Foundation foundation = {base + support.offset(), {}, named.has_value()};
  for (const Run& run : runs) {
    const double drop = base - run.elevation.value_or(ground);
    const double bottom = drop > kTolerance ? -drop : 0;
    if (foundation.steps.empty() ||
        std::abs(foundation.steps.back().bottom - bottom) > kTolerance) {
      foundation.steps.push_back({run.span.from, bottom});
    }
  }
  return foundation;
}

bool CoversWall(const Shape& shape, const WallAxis& axis) {
  return CoverOf(shape, axis).has_value();
}

}  // namespace lintel
