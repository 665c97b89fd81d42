#include "kernel/geometry/outlines.h"

#include <algorithm>
#include <queue>

namespace lintel {
namespace {

Ring Straightened(Ring ring) {
  std::ranges::rotate(ring, std::ranges::min_element(ring, {}, [](Vec2 p) {
                        return std::pair(p.x, p.y);
                      }));
  Ring kept = {ring.front()};
  for (size_t i = 1; i < ring.size(); ++i) {
    if (DistanceToSegment(ring[i], kept.back(), ring[(i + 1) % ring.size()]) >
        kSmallestFeature) {
      kept.push_back(ring[i]);
    }
  }
  return kept;
}

// Traces the region's edges into rings. Where rings touch, the trace turns as
// far left as it can, which keeps them apart.
std::vector<Ring> RingsOf(const Region& region) {
  std::vector<std::vector<uint32_t>> onward(region.points.size());
  for (const auto [from, to] : region.edges) onward[from].push_back(to);
  std::vector<Ring> rings;
  for (uint32_t start = 0; start < onward.size(); ++start) {
    while (!onward[start].empty()) {
      Ring ring;
      Vec2 heading = {1, 0};
      uint32_t at = start;
      do {
        const Vec2 here = ring.emplace_back(region.points[at]);
        std::vector<uint32_t>& ways = onward[at];
        const auto way = std::ranges::max_element(ways, {}, [&](uint32_t to) {
          return AngleOf(Unturned(region.points[to] - here, heading));
        });
        at = *way;
        ways.erase(way);
        heading = Normalized(region.points[at] - here);
      } while (at != start);
      ring = Straightened(std::move(ring));
      if (ring.size() >= 3) rings.push_back(std::move(ring));
    }
  }
  return rings;
}

// Returns the distance from `point` to the shape's boundary, negative outside.
double DepthIn(const Shape& shape, Vec2 point) {
  double depth = Box::kFar;
  const auto measure = [&](Vec2 a, Vec2 b) {
    depth = std::min(depth, DistanceToSegment(point, a, b));
  };
  ForEachEdge(shape.outline, measure);
  for (const Ring& hole : shape.holes) ForEachEdge(hole, measure);
  return Covers(shape, point, 0) ? depth : -depth;
}

}  // namespace

std::vector<Shape> PiecesOf(const Region& region) {
  std::vector<Ring> rings = RingsOf(region);
  std::ranges::stable_sort(rings, std::greater(),
                           [](const Ring& ring) { return SignedArea(ring); });
  std::vector<Shape> pieces;
  for (Ring& ring : rings) {
    if (SignedArea(ring) > 0) {
      pieces.push_back({std::move(ring)});
      continue;
    }
    const auto smallest =
        std::find_if(pieces.rbegin(), pieces.rend(), [&](const Shape& piece) {
          return SignedArea(piece.outline) > -SignedArea(ring) &&
                 Encloses(piece.outline, Lerp(ring[0], ring[1], 0.5));
        });
    if (smallest != pieces.rend()) smallest->holes.push_back(std::move(ring));
  }
  return pieces;
}

std::vector<Shape> UnionOf(absl::Span<const Ring> rings) {
  return PiecesOf(
      ResolvePositive(rings, 10 * kSmallestFeature).value_or(Region()));
}

double AreaOfPiece(const Shape& piece) {
  double area = SignedArea(piece.outline);
  for (const Ring& hole : piece.holes) area += SignedArea(hole);
  return area;
}

// Boxes are quartered, the most promising first. The middle is tried before any
// other point, and gives way only to one that is clearly better.
Vec2 InnermostPoint(const Shape& shape) {
  struct Cell {
    bool operator<(const Cell& other) const {
      return depth_bound < other.depth_bound;
    }

    double depth_bound;
    Vec2 centre;
    Vec2 half;
  };
  constexpr int kMostCells = 200;
  const Box bounds = BoundsOf(shape.outline);
  Vec2 best = bounds.centre();
  double deepest = DepthIn(shape, best);
  const auto is_better = [&](double depth) {
    return depth > std::max(deepest, 1.2 * deepest);
  };
  if (!is_better(std::min(bounds.size().x, bounds.size().y) / 2)) return best;
  std::priority_queue<Cell> cells;
  cells.push({Box::kFar, best, bounds.size() / 2});
  for (int i = 0; i < kMostCells && is_better(cells.top().depth_bound); ++i) {
    const Cell cell = cells.top();
    cells.pop();
    const Vec2 half = cell.half / 2;
    for (const Vec2 step :
         {half, -half, Vec2{half.x, -half.y}, Vec2{-half.x, half.y}}) {
      const double depth = DepthIn(shape, cell.centre + step);
      if (is_better(depth)) {
        best = cell.centre + step;
        deepest = depth;
      }
      cells.push({depth + Length(half), cell.centre + step, half});
    }
  }
  return best;
}

}  // namespace lintel
