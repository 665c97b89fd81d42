#include "systems/wall/fitting.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "kernel/geometry/region.h"

namespace lintel {
namespace {

// In this file a `side` is 1 for an arm's left, and -1 for its right. The left
// face of one arm runs into the right face of the other.

const WallAxis::Layer& LayerOf(const WallArm& arm, double side, size_t depth) {
  return arm.axis
      ->layers[arm.axis->LayerFrom(arm.forward == (side > 0), depth)];
}

// Counts the layers that have the same material in both arms, from one side in.
size_t CountLikeLayers(const WallArm& own, const WallArm& other, double side) {
  const size_t most =
      std::min(own.axis->layers.size(), other.axis->layers.size());
  size_t count = 0;
  while (count < most && LayerOf(own, side, count).material ==
                             LayerOf(other, -side, count).material) {
    ++count;
  }
  return count;
}

// Returns half the wall's own thickness. The trim system thickens an axis, and
// must still find the junction that is built.
double BareHalfOf(const WallArm& arm) {
  const WallAxis& axis = *arm.axis;
  if (axis.reference != 0) return std::abs(axis.reference);
  double sum = 0;
  for (const WallAxis::Layer& layer : axis.layers) sum += layer.thickness;
  return axis.layers.empty() ? axis.half_thickness : sum / 2;
}

// Returns a sort key: the pair with the least is the main one. Numbers are
// rounded so that the order lasts when the plan is turned.
auto RankOfPair(const WallArm& a, const WallArm& b) {
  const size_t layers = std::max(a.axis->layers.size(), b.axis->layers.size());
  const bool through = a.passes_through && a.axis == b.axis;
  const auto [first, second] = std::minmax(a.id, b.id);
  return std::tuple(
      !through, -std::round(1e4 * std::min(BareHalfOf(a), BareHalfOf(b))),
      CountLikeLayers(a, b, 1) < layers,
      std::round(1e4 * Dot(a.direction, b.direction)), first, second);
}

// Returns the indices of the main arms, the lesser first.
std::pair<size_t, size_t> MainArms(absl::Span<const WallArm> arms) {
  std::pair<size_t, size_t> main = {0, 1};
  if (arms.size() == 2) return main;
  auto best = RankOfPair(arms[0], arms[1]);
  for (size_t i = 0; i < arms.size(); ++i) {
    for (size_t j = i + 1; j < arms.size(); ++j) {
      if (const auto rank = RankOfPair(arms[i], arms[j]); rank < best) {
        best = rank;
        main = {i, j};
      }
    }
  }
  return main;
}

// The joint between two arms, as `own` sees it.
class Mitre {
 public:
  Mitre(const WallArm& own, const WallArm& other)
      : own_(own),
        other_(other),
        sine_(Cross(own.direction, other.direction)),
        obtuse_(Dot(own.direction, other.direction) < 0),
        right_(Corner(-1)),
        left_(Corner(1)) {}

  // Returns where the two faces on one side cross, if that is near the hub.
  std::optional<Vec2> Corner(double side) const {
    return Crossing(side * own_.half(), -side * other_.half());
  }

  // Returns where a face ends. If the faces do not cross, as where a straight
  // wall gets thinner, the joint halves the angle between the arms. The arms of
  // a very sharp corner stay square.
  Vec2 EndOfFace(double side) const {
    if (right_ && left_) return side > 0 ? *left_ : *right_;
    const double y = side * own_.half();
    if (!obtuse_) return {0, y};
    const Vec2 along = own_.direction - other_.direction;
    return {-Dot(own_.At(0, y), along) / Dot(own_.direction, along), y};
  }

  EndCut Cut() const {
    EndCut cut = {EndOfFace(-1), EndOfFace(1)};
    const size_t layers =
        std::min(own_.axis->layers.size(), other_.axis->layers.size());
    if (!right_ || !left_ || layers < 2) return cut;
    const double outside = sine_ > 0 ? -1 : 1;
    const size_t used = AddBends(outside, layers - 1, cut);
    AddBends(-outside, layers - 1 - used, cut);
    std::ranges::sort(cut, {}, &Vec2::y);
    return Simplified(cut);
  }

 private:
  std::optional<Vec2> Crossing(double y, double other_y) const {
    if (std::abs(sine_) < WallArm::kParallel) return std::nullopt;
    const auto reach_of = [&](const WallArm& arm) {
      return obtuse_ ? 4 * arm.half()
                     : WallArm::kMitreLimit *
                           (arm.half() + std::abs(arm.axis->reference));
    };
    const double depth = own_.DepthOfCrossing(y, other_, other_y);
    if (Length(own_.At(depth, y)) >
        std::max(reach_of(own_), reach_of(other_)) + kSmallestFeature) {
      return std::nullopt;
    }
    return Vec2{depth, y};
  }

  // Adds the points at which the inner boundaries of up to `most` like layers
  // cross, from one side in. Returns the number of such layers.
  size_t AddBends(double side, size_t most, EndCut& cut) const {
    const size_t count = std::min(CountLikeLayers(own_, other_, side), most);
    double own_y = BareHalfOf(own_);
    double other_y = BareHalfOf(other_);
    for (size_t i = 0; i < count; ++i) {
      own_y -= LayerOf(own_, side, i).thickness;
      other_y -= LayerOf(other_, -side, i).thickness;
      if (const auto bend = Crossing(side * own_y, -side * other_y)) {
        cut.push_back(*bend);
      }
    }
    return count;
  }

  const WallArm& own_;
  const WallArm& other_;
  const double sine_;
  const bool obtuse_;
  const std::optional<Vec2> right_;
  const std::optional<Vec2> left_;
};

// The face of a main arm, in the frame of the EndCut of an arm that stops at
// it. It runs from `corner` out to one side.
struct Flank {
  Vec2 At(double y) const { return {corner.x + slope * (y - corner.y), y}; }

  Vec2 corner;
  double slope;
};

// `host` is the first main arm to one side of `stem`. A face that runs along
// the stem cannot stop it, so the cut goes on square from that face's corner.
Flank FlankOf(const WallArm& stem, const WallArm& host, const WallArm& partner,
              double side) {
  const Vec2 end = Mitre(host, partner).EndOfFace(-side);
  const Vec2 away = Unturned(host.direction, stem.direction);
  const bool round_a_corner =
      away.x < 0 && Dot(host.direction, partner.direction) > -0.99;
  const bool stops = away.y * side > (round_a_corner ? 0.25 : 0.01);
  return {Unturned(host.At(end.x, end.y) - stem.origin, stem.direction),
          stops ? away.x / away.y : 0};
}

// Returns the cut that follows two faces, and the step between them.
EndCut CutAlong(Flank right, Flank left, double half) {
  if (right.corner.y > left.corner.y) {
    const double y = (right.corner.x > left.corner.x ? right : left).corner.y;
    right.corner = right.At(y);
    left.corner = left.At(y);
  }
  const auto edge = [&](double y) {
    const double within = y - std::copysign(2 * kSmallestFeature, y);
    if (within <= right.corner.y) return right.At(y);
    if (within >= left.corner.y) return left.At(y);
    const Vec2 step = left.corner - right.corner;
    return Vec2{right.corner.x + step.x * (within - right.corner.y) / step.y,
                y};
  };
  EndCut cut = {edge(-half)};
  for (const Vec2 corner : {right.corner, left.corner}) {
    if (std::abs(corner.y) < half - 2 * kSmallestFeature) cut.push_back(corner);
  }
  cut.push_back(edge(half));
  const bool spike =
      std::ranges::min(cut, {}, &Vec2::x).x < -WallArm::kMitreLimit * half;
  return spike ? Deepened(cut, 0, 0) : Simplified(cut);
}

// Cuts `stem` back to the line from the hub to its corner with the next arm on
// one side.
EndCut PartedFrom(const WallArm& stem, const WallArm& next, double side,
                  const EndCut& cut) {
  const std::optional<Vec2> corner = Mitre(stem, next).Corner(side);
  const Vec2 hub = Unturned(-stem.origin, stem.direction);
  if (!corner || corner->x <= hub.x ||
      Cross(stem.direction, next.direction) * side <= 0 ||
      (corner->y - hub.y) * side < stem.half() / 4) {
    return cut;
  }
  const double slope = (corner->x - hub.x) / (corner->y - hub.y);
  return Deepened(cut, hub.x - slope * hub.y, slope);
}

}  // namespace

std::optional<EndCut> MainMitre(absl::Span<const WallArm> arms, size_t own) {
  if (arms.size() < 2) return std::nullopt;
  const auto [first, second] = MainArms(arms);
  if (own != first && own != second) return std::nullopt;
  return Mitre(arms[own], arms[own == first ? second : first]).Cut();
}

EndCut FittedCut(absl::Span<const WallArm> arms, size_t own) {
  auto [right, left] = MainArms(arms);
  const WallArm& arm = arms[own];
  if (own == right || own == left) {
    return Mitre(arm, arms[own == right ? left : right]).Cut();
  }
  if (own < right || own > left) std::swap(right, left);
  EndCut cut = CutAlong(FlankOf(arm, arms[right], arms[left], -1),
                        FlankOf(arm, arms[left], arms[right], 1), arm.half());
  const size_t before = (own + arms.size() - 1) % arms.size();
  const size_t after = (own + 1) % arms.size();
  if (before != right) cut = PartedFrom(arm, arms[before], -1, cut);
  if (after != left) cut = PartedFrom(arm, arms[after], 1, cut);
  return cut;
}

}  // namespace lintel
