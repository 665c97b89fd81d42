#include "kernel/geometry/envelope.h"

#include <algorithm>
#include <map>

#include "kernel/geometry/convex.h"
#include "kernel/geometry/triangulate.h"
#include "kernel/geometry/work.h"

namespace lintel {
namespace {

// A piece with less area than this, in square metres, comes of rounding.
constexpr double kLeastPiece = 1e-10;

bool HasArea(RingView ring) {
  return ring.size() >= 3 && SignedArea(ring) > kLeastPiece;
}

}  // namespace

LowerEnvelope::LowerEnvelope(const Shape& plan)
    : origin_(BoundsOf(plan.outline).centre()),
      bounds_(BoundsOf(Translated({plan.outline}, -origin_).outline)) {
  for (const Ring& ring : ConvexPiecesOf(plan)) {
    cells_.push_back({ring, BoundsOf(ring)});
  }
}

std::vector<Ring> LowerEnvelope::ConvexPiecesOf(const Shape& shape) const {
  Shape local = Translated(shape, -origin_);
  std::erase_if(local.holes, [&](const Ring& hole) {
    return !BoundsOf(hole).Touches(bounds_);
  });
  return ConvexPieces(local);
}

void LowerEnvelope::Add(const Shape& shape, double height) {
  for (const Ring& ring : ConvexPiecesOf(shape)) Lower(ring, {{}, height});
}

void LowerEnvelope::Add(const Vec3& a, const Vec3& b, const Vec3& c) {
  Ring ring = {InPlan(a) - origin_, InPlan(b) - origin_, InPlan(c) - origin_};
  if (SignedArea(ring) < 0) std::ranges::reverse(ring);
  if (!HasArea(ring)) return;
  const Vec3 normal = Cross(b - a, c - a);
  const Vec2 slope = InPlan(normal) / -normal.y;
  Lower(ring, {slope, a.y - Dot(slope, InPlan(a) - origin_)});
}

void LowerEnvelope::Add(const SurfaceCell& cell) {
  Lower(Translated({cell.ring}, -origin_).outline,
        {cell.plane.slope, cell.plane.At(origin_)});
}

void LowerEnvelope::Settle() {
  for (Cell& cell : cells_) cell.settled = cell.plane.has_value();
}

void LowerEnvelope::Lower(RingView convex, const Plane& plane) {
  const Box reach = BoundsOf(convex);
  if (!reach.Touches(bounds_) || Work::Halted()) return;
  for (size_t i = 0, count = cells_.size(); i < count; ++i) {
    if (cells_[i].settled || !cells_[i].bounds.Touches(reach)) continue;
    const std::optional<Plane> old = cells_[i].plane;
    Ring lowered = cells_[i].ring;
    std::vector<Ring> spared;
    const auto keep = [&](auto side) {
      if (!HasArea(lowered)) return;
      spared.push_back(
          WherePositive(lowered, [&](Vec2 point) { return -side(point); }));
      lowered = WherePositive(lowered, side);
    };
    ForEachEdge(convex, [&](Vec2 a, Vec2 b) {
      if (a != b) keep([&](Vec2 point) { return Cross(b - a, point - a); });
    });
    // The margin leaves the old surface in place where the two are equal.
    if (old) keep([&](Vec2 p) { return old->At(p) - plane.At(p) - 1e-9; });
    if (!HasArea(lowered)) continue;
    cells_[i] = {lowered, BoundsOf(lowered), plane};
    for (const Ring& ring : spared) {
      if (HasArea(ring)) cells_.push_back({ring, BoundsOf(ring), old});
    }
  }
}

double LowerEnvelope::CoveredShare() const {
  double whole = 0;
  double covered = 0;
  for (const Cell& cell : cells_) {
    whole += SignedArea(cell.ring);
    if (cell.plane) covered += SignedArea(cell.ring);
  }
  return whole > 0 ? covered / whole : 0;
}

double LowerEnvelope::MeanHeight(double uncovered) const {
  double area = 0;
  double volume = 0;
  for (const Cell& cell : cells_) {
    const Vec2 apex = cell.ring.front();
    ForEachEdge(cell.ring, [&](Vec2 a, Vec2 b) {
      const double piece = Cross(a - apex, b - apex) / 2;
      area += piece;
      volume +=
          piece * (cell.plane ? cell.plane->At((apex + a + b) / 3) : uncovered);
    });
  }
  return area > 0 ? volume / area : uncovered;
}

std::optional<double> LowerEnvelope::CommonestHeight() const {
  std::map<double, double> areas;
  for (const auto& [ring, bounds, plane, settled] : cells_) {
    if (plane && plane->slope == Vec2{}) {
      areas[plane->height] += SignedArea(ring);
    }
  }
  if (areas.empty()) return std::nullopt;
  return std::ranges::max_element(
             areas, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

double LowerEnvelope::ShareAbove(double height, double uncovered) const {
  double whole = 0;
  double above = 0;
  for (const Cell& cell : cells_) {
    const Plane plane = cell.plane.value_or(Plane{{}, uncovered});
    whole += SignedArea(cell.ring);
    above += SignedArea(WherePositive(
        cell.ring, [&](Vec2 point) { return plane.At(point) - height; }));
  }
  return whole > 0 ? above / whole : 0;
}

std::vector<SurfaceCell> LowerEnvelope::Cells(double uncovered) const {
  std::vector<SurfaceCell> cells;
  cells.reserve(cells_.size());
  for (const Cell& cell : cells_) {
    const Plane plane = cell.plane.value_or(Plane{{}, uncovered});
    cells.push_back({Translated({cell.ring}, origin_).outline,
                     {plane.slope, plane.At(-origin_)}});
  }
  return cells;
}

}  // namespace lintel
