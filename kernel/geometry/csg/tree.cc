#include "kernel/geometry/csg/tree.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"

namespace lintel::csg {
namespace {

using Position = Facets::Position;

constexpr Box3 kAllSpace = {Box3().max, Box3().min};

}  // namespace

// A convex node with no planes holds all that its bounds do.
Tree::Tree(Facets& facets) : facets_(facets) {
  nodes_.reserve(64);
  AddConvex({}, Box3());
  AddConvex({}, kAllSpace);
}

NodeId Tree::AddConvex(absl::Span<const PlaneId> planes, const Box3& bounds) {
  const uint32_t first = convex_planes_.size();
  convex_planes_.insert(convex_planes_.end(), planes.begin(), planes.end());
  nodes_.push_back({bounds, Kind::kConvex, first,
                    static_cast<uint32_t>(convex_planes_.size())});
  return nodes_.size() - 1;
}

NodeId Tree::AddBoolean(Operation operation, NodeId a, NodeId b,
                        const Box3& bounds) {
  nodes_.push_back({bounds, Kind::kBoolean, a, b, operation});
  return nodes_.size() - 1;
}

NodeId Tree::AddPartition(PlaneId plane, NodeId inside, NodeId outside) {
  nodes_.push_back({kAllSpace, Kind::kPartition, inside, outside, {}, plane});
  return nodes_.size() - 1;
}

absl::Span<const Tree::Piece> Tree::Classify(const Facet& facet, NodeId node) {
  pieces_.clear();
  whole_ = facet;
  whole_bounds_ = facets_.BoundsOf(facet);
  ++calls_;
  if (judgements_.size() < nodes_.size()) judgements_.resize(2 * nodes_.size());
  Cut(facet, whole_bounds_, node);
  return pieces_;
}

Position Tree::LocateWhole(PlaneId plane) {
  if (positions_.size() <= plane / 2) positions_.resize(plane + 64);
  Finding<Position>& found = positions_[plane / 2];
  if (found.call != calls_) {
    found = {calls_, facets_.Locate(whole_, Unsigned(plane))};
  }
  if (found.value == Position::kAcross || !IsReversed(plane)) {
    return found.value;
  }
  return found.value == Position::kInside ? Position::kOutside
                                          : Position::kInside;
}

Sides Tree::JudgeWhole(NodeId id) {
  Finding<Sides>& found = judgements_[id];
  if (found.call == calls_) return found.value;
  const Node& node = nodes_[id];
  const Sides sides = !node.bounds.Touches(whole_bounds_) ? kNeither
                      : node.kind == Kind::kConvex        ? JudgeByConvex(node)
                      : node.kind == Kind::kBoolean ? JudgeByBoolean(node)
                                                    : JudgeByPartition(node);
  found = {calls_, sides};
  return sides;
}

Sides Tree::JudgeByConvex(const Node& node) {
  Sides sides = kBoth;
  bool crossed = false;
  for (uint32_t i = node.first; i < node.second; ++i) {
    const PlaneId plane = convex_planes_[i];
    if (Coplanar(plane, whole_.plane)) {
      sides = plane == whole_.plane ? kBack : kFront;
      continue;
    }
    const Position position = LocateWhole(plane);
    if (position == Position::kOutside) return kNeither;
    crossed |= position == Position::kAcross;
  }
  return crossed ? kMixed : sides;
}

Sides Tree::JudgeByBoolean(const Node& node) {
  // Either operand alone decides the result if it has these sides.
  const Sides decisive = node.operation == Operation::kUnion ? kBoth : kNeither;
  const Sides a = JudgeWhole(node.first);
  if (a == decisive) return decisive;
  Sides b = JudgeWhole(node.second);
  if (b != kMixed && node.operation == Operation::kDifference) b ^= kBoth;
  if (b == decisive) return decisive;
  if (a == kMixed || b == kMixed) return kMixed;
  return node.operation == Operation::kUnion ? a | b : a & b;
}

Sides Tree::JudgeByPartition(const Node& node) {
  if (Coplanar(node.plane, whole_.plane)) return kMixed;
  const Position position = LocateWhole(node.plane);
  if (position == Position::kAcross) return kMixed;
  return JudgeWhole(position == Position::kInside ? node.first : node.second);
}

void Tree::Cut(Facet facet, const Box3& bounds, NodeId id) {
  if (const Sides sides = JudgeWhole(id); sides != kMixed) {
    return pieces_.push_back({facet, sides});
  }
  const Node& node = nodes_[id];
  if (!node.bounds.Touches(bounds)) return pieces_.push_back({facet, kNeither});
  const size_t first = pieces_.size();
  const uint32_t mark = facets_.mark();
  switch (node.kind) {
    case Kind::kConvex:
      CutByConvex(facet, node);
      break;
    case Kind::kBoolean:
      CutByBoolean(facet, bounds, node);
      break;
    case Kind::kPartition:
      CutByPartition(facet, bounds, node);
      break;
  }
  // If all pieces are classified alike, the cuts are undone.
  const Sides sides = pieces_[first].sides;
  if (std::all_of(pieces_.begin() + first + 1, pieces_.end(),
                  [&](const Piece& piece) { return piece.sides == sides; })) {
    pieces_.resize(first + 1);
    pieces_[first].facet = facet;
    facets_.Release(mark);
  }
}

void Tree::CutByConvex(Facet facet, const Node& node) {
  // Most facets are clear of some plane, so nothing is cut until all are tried.
  Sides sides = kBoth;
  absl::InlinedVector<PlaneId, 16> crossed;
  for (uint32_t i = node.first; i < node.second; ++i) {
    const PlaneId plane = convex_planes_[i];
    if (Coplanar(plane, facet.plane)) {
      sides = plane == facet.plane ? kBack : kFront;
      continue;
    }
    if (LocateWhole(plane) == Position::kInside) continue;
    const Position position = facets_.Locate(facet, plane);
    if (position == Position::kOutside) {
      return pieces_.push_back({facet, kNeither});
    }
    if (position == Position::kAcross) crossed.push_back(plane);
  }
  for (const PlaneId plane : crossed) {
    const Position position = plane == crossed.front()
                                  ? Position::kAcross
                                  : facets_.Locate(facet, plane);
    if (position == Position::kOutside) {
      return pieces_.push_back({facet, kNeither});
    }
    if (position == Position::kInside) continue;
    const auto [inside, outside] = facets_.Split(facet, plane);
    pieces_.push_back({outside, kNeither});
    facet = inside;
  }
  pieces_.push_back({facet, sides});
}

template <typename Combine>
void Tree::CutByBoth(const Facet& facet, const Box3& bounds, NodeId first,
                     NodeId second, Combine combine) {
  const size_t begin = pieces_.size();
  Cut(facet, bounds, first);
  const size_t end = pieces_.size();
  for (size_t i = begin; i < end; ++i) {
    const Piece piece = pieces_[i];
    if (combine(piece.sides, kNeither) == combine(piece.sides, kBoth)) {
      pieces_[i].sides = combine(piece.sides, kNeither);
      continue;
    }
    const size_t added = pieces_.size();
    Cut(piece.facet, end == begin + 1 ? bounds : facets_.BoundsOf(piece.facet),
        second);
    for (size_t j = added; j < pieces_.size(); ++j) {
      pieces_[j].sides = combine(piece.sides, pieces_[j].sides);
    }
    pieces_[i] = pieces_.back();
    pieces_.pop_back();
  }
}

void Tree::CutByBoolean(const Facet& facet, const Box3& bounds,
                        const Node& node) {
  const auto cut = [&](auto combine) {
    CutByBoth(facet, bounds, node.first, node.second, combine);
  };
  switch (node.operation) {
    case Operation::kUnion:
      return cut([](Sides a, Sides b) { return a | b; });
    case Operation::kIntersection:
      return cut([](Sides a, Sides b) { return a & b; });
    case Operation::kDifference:
      return cut([](Sides a, Sides b) { return a & ~b; });
  }
}

void Tree::CutByPartition(const Facet& facet, const Box3& bounds,
                          const Node& node) {
  if (Coplanar(node.plane, facet.plane)) {
    const Sides inner = node.plane == facet.plane ? kBack : kFront;
    return CutByBoth(
        facet, bounds, node.first, node.second,
        [&](Sides a, Sides b) { return (a & inner) | (b & ~inner); });
  }
  Position position = LocateWhole(node.plane);
  if (position == Position::kAcross) {
    position = facets_.Locate(facet, node.plane);
  }

  if (position != Position::kAcross) {
    return Cut(facet, bounds,
               position == Position::kInside ? node.first : node.second);
  }
  const auto [inside, outside] = facets_.Split(facet, node.plane);
  Cut(inside, bounds, node.first);
  Cut(outside, bounds, node.second);
}

}  // namespace lintel::csg
