#include "systems/slab/outline.h"

#include <algorithm>
#include <cmath>

#include "systems/slab/edge_neighbours.h"

namespace lintel {
namespace {

// A corner that is more shifts than this from where the edges end is cut off.
constexpr double kCornerLimit = 10;

struct ShiftedEdge {
  Vec2 At(double along, const EdgeRun& run) const {
    return start + Turned({along, run.inset}, direction);
  }
  Vec2 First() const { return At(0, runs.front()); }
  Vec2 Last() const { return end + Left(direction) * runs.back().inset; }

  Vec2 start;
  Vec2 end;
  Vec2 direction;
  EdgeRuns runs;
};

void AddCorner(const ShiftedEdge& before, const ShiftedEdge& after,
               Ring& ring) {
  const Vec2 from = before.Last();
  const Vec2 to = after.First();
  const double turn = Cross(before.direction, after.direction);
  if (from != to && std::abs(turn) > kRounding) {
    const Vec2 crossing =
        from + before.direction * (Cross(to - from, after.direction) / turn);
    const double limit =
        kCornerLimit * std::max(std::abs(before.runs.back().inset),
                                std::abs(after.runs.front().inset));
    if (Distance(crossing, from) <= limit && Distance(crossing, to) <= limit) {
      ring.push_back(crossing);
      return;
    }
  }
  ring.push_back(from);
  if (from != to) ring.push_back(to);
}

void AddSteps(const ShiftedEdge& edge, Ring& ring) {
  for (size_t i = 1; i < edge.runs.size(); ++i) {
    const EdgeRun& before = edge.runs[i - 1];
    const EdgeRun& after = edge.runs[i];
    if (std::abs(before.inset - after.inset) < kRounding) continue;
    ring.push_back(edge.At(after.span.from, before));
    ring.push_back(edge.At(after.span.from, after));
  }
}

}  // namespace

Ring DrawOutline(
    const SlabPlan& slab,
    absl::FunctionRef<RelatedList<WallAxis>(const Box&)> walls_in,
    absl::FunctionRef<RelatedList<SlabPlan>(const Box&)> slabs_in) {
  absl::InlinedVector<ShiftedEdge, 4> edges;
  ForEachEdge(slab.shape.outline, [&](Vec2 start, Vec2 end) {
    EdgeNeighbours neighbours(start, end, slab.elevation);
    for (const auto& wall : walls_in(neighbours.Reach())) {
      neighbours.Add(*wall.value);
    }
    for (const auto& other : slabs_in(neighbours.Reach())) {
      neighbours.Add(*other.value);
    }
    edges.push_back({start, end, Normalized(end - start), neighbours.Runs()});
  });
  Ring ring;
  ring.reserve(edges.size());
  for (size_t i = 0; i < edges.size(); ++i) {
    AddCorner(i == 0 ? edges.back() : edges[i - 1], edges[i], ring);
    AddSteps(edges[i], ring);
  }
  return ring;
}

}  // namespace lintel
