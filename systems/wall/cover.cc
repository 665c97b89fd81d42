#include "systems/wall/cover.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/sketch.h"
#include "kernel/geometry/triangulate.h"

namespace lintel {
namespace {

// A wall's top is found this far beyond its footprint, in metres, for its
// trims.
constexpr double kTrimReach = 0.2;
// A roof that reaches less than this past a wall, in metres, ends at it.
constexpr double kWidestOverhang = 1;
// Heights that differ by less than this, in metres, are equal.
constexpr double kSameHeight = 3e-4;

// True if `inner` is wholly under `outer`, as a kiosk is under a canopy.
bool IsSheltered(const Box3& inner, const Box3& outer) {
  const Box plan = outer.plan();
  return inner.max.y < outer.min.y &&
         plan.Touches({InPlan(inner.min), InPlan(inner.min)}) &&
         plan.Touches({InPlan(inner.max), InPlan(inner.max)});
}

Interval ExtentOf(absl::Span<const TopRun> runs) {
  if (runs.empty()) return {};
  return {runs.front().from.x, runs.back().to.x};
}

// Lowers the cells to `limit` wherever they are higher.
std::vector<SurfaceCell> NoHigherThan(absl::Span<const SurfaceCell> cells,
                                      double limit) {
  std::vector<SurfaceCell> capped;
  for (const SurfaceCell& cell : cells) {
    const auto room = [&](Vec2 point) { return limit - cell.plane.At(point); };
    if (absl::c_all_of(cell.ring, [&](Vec2 at) { return room(at) >= 0; })) {
      capped.push_back(cell);
      continue;
    }
    capped.push_back({WherePositive(cell.ring, room), cell.plane});
    capped.push_back(
        {WherePositive(cell.ring, [&](Vec2 point) { return -room(point); }),
         {{}, limit}});
  }
  return capped;
}

}  // namespace

WallCover::WallCover(const WallAxis& axis, const WallFootprint& footprint,
                     const WallSpan& span, bool rises)
    : axis_(axis), span_(span), rises_(rises) {
  for (const auto& corner : footprint.corners) {
    footprint_.push_back(corner.plan);
  }
  reach_ = BoundsOf(footprint_).Grown(kTrimReach);
}

void WallCover::Add(const RoofDeck& deck, double lift) {
  const Matrix placement =
      ToWallFrame(axis_, span_.base - lift) * deck.placement;
  for (const Underside& underside : *deck.undersides) {
    AddSegment(underside, placement);
  }
}

std::vector<SurfaceCell> WallCover::CellsNear(
    absl::Span<const Underside::Facet> facets, const Matrix& placement) const {
  const Matrix turn = NormalMatrixOf(placement);
  std::vector<SurfaceCell> cells;
  for (auto [corners, normal] : facets) {
    for (Vec3& corner : corners) corner = placement.Apply(corner);
    std::optional<SurfaceCell> cell = CellOf(corners, turn.ApplyLinear(normal));
    if (!cell || !BoundsOf(cell->ring).Touches(reach_.Grown(kWidestOverhang))) {
      continue;
    }
    // The facets of one face share a plane, which rounding would part.
    if (!cells.empty() && cells.back().plane.slope == cell->plane.slope &&
        std::abs(cells.back().plane.height - cell->plane.height) < 1e-5) {
      cell->plane = cells.back().plane;
    }
    cells.push_back(*std::move(cell));
  }
  return cells;
}

void WallCover::AddSegment(const Underside& underside,
                           const Matrix& placement) {
  Segment segment = {.bounds = underside.bounds.Placed(placement)};
  if (segment.bounds.max.y <= 0 || !segment.bounds.plan().Touches(reach_)) {
    return;
  }
  lowest_foot_ = std::min(lowest_foot_, placement.Apply(underside.foot).y);
  segment.cells = CellsNear(underside.facets, placement);
  const Interval whole = {0, axis_.line.length()};
  const std::vector<TopRun> runs = RunsOver(segment.cells, axis_, 0, whole);
  double covered = 0;
  double area = 0;
  double highest = 0;
  for (const auto& [from, to] : runs) {
    covered += to.x - from.x;
    area += (to.x - from.x) * (from.y + to.y) / 2;
    highest = std::max({highest, from.y, to.y});
  }
  // A wall may stand on a roof, or beside it.
  if (highest < 0.01 || covered < 0.001) return;
  segment.share = covered / axis_.line.length();
  segment.height = area / covered;
  segment.stations = ExtentOf(runs);
  segment.body =
      ExtentOf(RunsOver(CellsNear(underside.body, placement), axis_, 0, whole));
  if (!IsLeanTo(segment)) segments_.push_back(std::move(segment));
}

// True if the segment ends at a wall that is both longer and higher than it.
bool WallCover::IsLeanTo(const Segment& segment) const {
  const auto reaches = [&](double side) {
    return !RunsOver(segment.cells, axis_,
                     side * (axis_.half_thickness + kWidestOverhang),
                     {0, axis_.line.length()})
                .empty();
  };
  return !rises_ && segment.share < 0.9 && segment.bounds.max.y < span_.top &&
         reaches(1) != reaches(-1);
}

std::vector<const WallCover::Segment*> WallCover::Ranked() const {
  std::vector<std::pair<std::tuple<bool, double, double>, const Segment*>>
      keyed;
  for (const Segment& segment : segments_) {
    const bool sheltered = absl::c_any_of(segments_, [&](const Segment& other) {
      return IsSheltered(segment.bounds, other.bounds);
    });
    keyed.push_back(
        {{!sheltered, -std::round(segment.share * 50), -segment.height},
         &segment});
  }
  std::ranges::sort(keyed);
  std::vector<const Segment*> ranked;
  ranked.reserve(keyed.size());
  for (const auto& [key, segment] : keyed) ranked.push_back(segment);
  return ranked;
}

// Gives the stretch of the wall that is within a segment's own walls to that
// segment. One that covers no more than the first does only runs into the wall.
void WallCover::AddBodies(absl::Span<const Segment* const> ranked,
                          LowerEnvelope& top) const {
  const Interval first = ranked.front()->stations;
  for (const Segment* segment : ranked) {
    const auto [from, to] = segment->body;
    if (segment != ranked.front() && from > first.from - 0.01 &&
        to < first.to + 0.01) {
      continue;
    }
    Box stretch = reach_;
    if (from > 0) stretch.min.x = axis_.line.At(from).point.x;
    if (to < axis_.line.length()) stretch.max.x = axis_.line.At(to).point.x;
    for (const auto& [ring, plane] : segment->cells) {
      const SurfaceCell cell = {Cropped(ring, stretch), plane};
      if (to > from && !cell.IsSliver()) top.Add(cell);
    }
    top.Settle();
  }
}

std::vector<SurfaceCell> WallCover::TopCells() const {
  LowerEnvelope top({Rectangle(reach_.centre(), reach_.size())});
  const std::vector<const Segment*> ranked = Ranked();
  if (ranked.size() > 1) AddBodies(ranked, top);
  for (const Segment* segment : ranked) {
    for (const SurfaceCell& cell : segment->cells) top.Add(cell);
    top.Settle();
  }
  std::vector<SurfaceCell> cells = top.Cells(span_.top);
  if (!rises_) cells = NoHigherThan(cells, span_.top);
  std::erase_if(cells, [](const SurfaceCell& cell) { return cell.IsSliver(); });
  return cells;
}

// Returns the least and the greatest height of the cells over the wall.
Interval WallCover::HeightsOverFootprint(
    absl::Span<const SurfaceCell> cells) const {
  Interval heights = {Box::kFar, -Box::kFar};
  for (const Ring& piece : ConvexPieces({footprint_})) {
    for (SurfaceCell cell : cells) {
      ForEachEdge(piece, [&](Vec2 a, Vec2 b) {
        cell.ring = WherePositive(
            cell.ring, [&](Vec2 point) { return Cross(b - a, point - a); });
      });
      if (cell.IsSliver()) continue;
      for (const Vec2 corner : cell.ring) {
        heights.from = std::min(heights.from, cell.plane.At(corner));
        heights.to = std::max(heights.to, cell.plane.At(corner));
      }
    }
  }
  return heights;
}

std::optional<WallRoofline> WallCover::Roofline() const {
  if (segments_.empty()) return std::nullopt;
  std::vector<SurfaceCell> cells = TopCells();
  const Interval heights = HeightsOverFootprint(cells);
  if (heights.from > span_.top - kSameHeight &&
      heights.to < span_.top + kSameHeight) {
    return std::nullopt;
  }
  TopLine line(cells, axis_, 0);
  WallSpan span = span_;
  span.top = std::max(heights.to, 0.01);
  // A slab stops the wall only where it does not rise past it.
  std::erase_if(span.notches, [&](const Box& notch) {
    const double middle = (std::max(notch.min.x, 0.0) +
                           std::min(notch.max.x, axis_.line.length())) /
                          2;
    return notch.min.y >= span.top ||
           line.HeightAt(middle) > span_.top + kSameHeight;
  });
  for (Box& notch : span.notches) {
    notch.max.y = std::max(notch.max.y, span.top + 1);
  }
  return WallRoofline{std::move(span), std::move(cells), std::move(line)};
}

}  // namespace lintel
