#include "systems/slab/edge_neighbours.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"

namespace lintel {
namespace {

// How far beyond a wall's face an edge may lie and still be along the wall.
constexpr double kWallReach = 0.06 + kRounding;
// The widest gap between two slabs that is closed with no wall in it.
constexpr double kSlabReach = 0.05 + kRounding;
constexpr double kShortestRun = 0.05 - kRounding;
// Walls whose distances from the edge differ by less than this are equally
// near.
constexpr double kSameDistance = 0.02 + kRounding;
// Half the thickness of the thickest usual wall.
constexpr double kCornerReach = 0.3 + kRounding;
constexpr int kArcPieces = 32;

bool IsEnough(double overlap, Interval span) {
  return overlap > 0 && overlap >= std::min(kShortestRun, span.length() / 2);
}

}  // namespace

EdgeNeighbours::Contact EdgeNeighbours::Line::Beside(Interval span) const {
  const Interval shared = {std::max(span.from, from.x),
                           std::min(span.to, to.x)};
  if (shared.length() <= 0) return {};
  const double middle = (shared.from + shared.to) / 2;
  return {shared.length(),
          Lerp(from, to, (middle - from.x) / (to.x - from.x)).y};
}

EdgeNeighbours::Contact EdgeNeighbours::Wall::Beside(Interval span) const {
  Contact total;
  for (const Line& piece : pieces) {
    const Contact contact = piece.Beside(span);
    if (contact.length == 0) continue;
    total.length += contact.length;
    total.y += (contact.y - total.y) * (contact.length / total.length);
  }
  return total;
}

EdgeNeighbours::EdgeNeighbours(Vec2 start, Vec2 end, double elevation)
    : start_(start),
      end_(end),
      direction_(Normalized(end - start)),
      length_(Distance(start, end)),
      elevation_(elevation),
      reach_(kWallReach) {}

Box EdgeNeighbours::Reach() const {
  return Box::Around(start_, end_).Grown(reach_);
}

EdgeNeighbours::Line EdgeNeighbours::ToLine(Vec2 a, Vec2 b) const {
  a = Unturned(a - start_, direction_);
  b = Unturned(b - start_, direction_);
  return a.x <= b.x ? Line{a, b} : Line{b, a};
}

void EdgeNeighbours::Add(const WallAxis& wall) {
  const double band = wall.half_thickness + kWallReach;
  Wall along = {.half_thickness = wall.half_thickness};
  wall.ForEachPiece(kArcPieces, 0, [&](Vec2 a, Vec2 b, Interval) {
    Line line = ToLine(a, b);
    if (std::abs(line.from.y) > band || std::abs(line.to.y) > band ||
        line.Beside({0, length_}).length <= kRounding) {
      return;
    }
    // A wall that is given by a face may reach on into a corner, past the end
    // of its centreline.
    if (wall.reference != 0 && !wall.line.curved() &&
        line.to.x - line.from.x > wall.line.length() / 2) {
      const double reach = std::max(band, kCornerReach);
      if (line.from.x <= reach) line.from.x = std::min(line.from.x, 0.0);
      if (line.to.x >= length_ - reach) {
        line.to.x = std::max(line.to.x, length_);
      }
    }
    along.pieces.push_back(line);
  });
  if (along.pieces.empty()) return;
  walls_.push_back(std::move(along));
  reach_ = std::max(reach_, 2 * band);
}

void EdgeNeighbours::Add(const SlabPlan& other) {
  if (other.floating()) return;
  ForEachEdge(other.shape.outline, [&](Vec2 a, Vec2 b) {
    // To face this edge, the other's outward normal must be over 120 degrees
    // from this one's.
    if (Dot(b - a, direction_) >= -0.5 * Distance(a, b)) return;
    const Line line = ToLine(a, b);
    const auto [low, high] = std::minmax(line.from.y, line.to.y);
    if (low <= reach_ && high >= -reach_ &&
        line.Beside({0, length_}).length > kRounding) {
      neighbours_.push_back(
          {line, other.elevation, low >= -kSlabReach && high <= kSlabReach});
    }
  });
}

absl::InlinedVector<double, 8> EdgeNeighbours::Breaks() const {
  absl::InlinedVector<double, 8> ends;
  for (const Wall& wall : walls_) {
    Interval span = {Box::kFar, -Box::kFar};
    for (const Line& piece : wall.pieces) {
      span = {std::min(span.from, piece.from.x), std::max(span.to, piece.to.x)};
    }
    ends.insert(ends.end(), {span.from, span.to});
  }
  for (const Neighbour& neighbour : neighbours_) {
    ends.insert(ends.end(), {neighbour.line.from.x, neighbour.line.to.x});
  }
  absl::c_sort(ends);
  absl::InlinedVector<double, 8> breaks = {0};
  for (const double x : ends) {
    if (x - breaks.back() >= kShortestRun && length_ - x >= kShortestRun) {
      breaks.push_back(x);
    }
  }
  breaks.push_back(length_);
  return breaks;
}

const EdgeNeighbours::Wall* EdgeNeighbours::WallAlong(Interval span) const {
  const Wall* best = nullptr;
  Contact best_contact;
  for (const Wall& wall : walls_) {
    const Contact contact = wall.Beside(span);
    if (!IsEnough(contact.length, span)) continue;
    const double nearer = std::abs(best_contact.y) - std::abs(contact.y);
    if (best == nullptr || nearer > kSameDistance ||
        (nearer >= -kSameDistance &&
         contact.length > best_contact.length + kRounding)) {
      best = &wall;
      best_contact = contact;
    }
  }
  return best;
}

// Returns the other slab's edge along `span`, or null. One that abuts is
// preferred to one that is only across the wall, and then the highest.
const EdgeNeighbours::Neighbour* EdgeNeighbours::NeighbourAlong(
    Interval span, const Wall* wall) const {
  const Neighbour* best = nullptr;
  for (const Neighbour& neighbour : neighbours_) {
    const Contact contact = neighbour.line.Beside(span);
    const bool across_wall =
        wall != nullptr && std::abs(contact.y - wall->Beside(span).y) <=
                               wall->half_thickness + kWallReach;
    if (IsEnough(contact.length, span) && (neighbour.abuts || across_wall) &&
        (best == nullptr || std::pair(neighbour.abuts, neighbour.elevation) >
                                std::pair(best->abuts, best->elevation))) {
      best = &neighbour;
    }
  }
  return best;
}

EdgeNeighbours::EdgeMove EdgeNeighbours::MoveOf(Interval span) const {
  const Wall* wall = WallAlong(span);
  const Neighbour* neighbour = NeighbourAlong(span, wall);
  if (wall == nullptr) {
    if (neighbour == nullptr) return {nullptr, Target::kStay, 0};
    return {nullptr, Target::kHalfway, neighbour->line.Beside(span).y / 2};
  }
  const double centre = wall->Beside(span).y;
  if (neighbour == nullptr ||
      neighbour->elevation < elevation_ - kSlabTolerance) {
    return {wall, Target::kFarFace, centre - wall->half_thickness};
  }
  if (neighbour->elevation > elevation_ + kSlabTolerance) {
    return {wall, Target::kNearFace, centre + wall->half_thickness};
  }
  return {wall, Target::kCentreline, centre};
}

// Stretches with the same wall and target are measured as one, so that a skew
// wall does not leave a flight of tiny steps.
EdgeRuns EdgeNeighbours::Runs() const {
  const absl::InlinedVector<double, 8> breaks = Breaks();
  EdgeRuns runs;
  EdgeMove previous = {};
  for (size_t i = 1; i < breaks.size(); ++i) {
    const Interval span = {breaks[i - 1], breaks[i]};
    const EdgeMove current = MoveOf(span);
    if (i > 1 && current.wall == previous.wall &&
        current.target == previous.target) {
      runs.back().span.to = span.to;
      runs.back().inset = MoveOf(runs.back().span).inset;
    } else {
      runs.push_back({span, current.inset});
    }
    previous = current;
  }
  return runs;
}

}  // namespace lintel
