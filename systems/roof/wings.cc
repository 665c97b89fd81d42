// Each edge is extended both ways until it leaves the outline, which makes its
// "chord". A wing is a round trip along chords that always turns left, and runs
// along part of each chord's own edge.

#include "systems/roof/wings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>
#include <utility>

#include "absl/algorithm/container.h"
#include "kernel/geometry/work.h"

namespace lintel {
namespace {

// Lengths below this, in metres, are rounding errors.
constexpr double kNegligible = kShortestRoofEdge / 5;

// Edges are in line if the sine of the angle between them is below this, which
// is about 10 degrees.
constexpr double kInLine = 0.17;

constexpr size_t kMostEdges = 2000;
constexpr size_t kMostWings = 1000;
constexpr size_t kMostSteps = 5'000'000;

// A "station" is a distance along a chord from the start of its edge.
struct Chord {
  // A place where a wing may turn from this chord onto another.
  struct Turn {
    size_t onto;
    // The stations of the corner, on this chord and on the other.
    double leave;
    double enter;
    double angle;
  };

  Vec2 ToLocal(Vec2 point) const { return Unturned(point - start, along); }

  // Returns the stations of `edge` if it lies on this line, in this direction.
  std::optional<Interval> StationsOf(const OutlineEdge& edge) const {
    const Vec2 from = ToLocal(edge.from);
    const Vec2 to = ToLocal(edge.to);
    if (std::max(std::abs(from.y), std::abs(to.y)) > kNegligible ||
        to.x <= from.x) {
      return std::nullopt;
    }
    return Interval{from.x, to.x};
  }

  Vec2 start;
  Vec2 along;
  double edge_length;
  EdgeProfile profile;
  Interval extent = {-Box::kFar, Box::kFar};
  // The first chord that has the same line and the same steepness.
  size_t first_alike = 0;
  std::vector<Turn> turns;
};

double SharedLength(Interval a, Interval b) {
  return std::min(a.to, b.to) - std::max(a.from, b.from);
}

// Ends the chord where it leaves the outline, or reaches a shallower slope on
// its own line. The way out is sought just inside the line, so that the chord
// passes the corners that only touch it.
void LimitChord(absl::Span<const OutlineEdge> edges, Chord& chord) {
  const auto stop_at = [&](double station, double beyond) {
    if (station > chord.edge_length / 2) {
      chord.extent.to = std::min(
          chord.extent.to, std::max({station, beyond, chord.edge_length}));
    } else {
      chord.extent.from =
          std::max(chord.extent.from, std::min({station, beyond, 0.0}));
    }
  };
  constexpr double kInside = kNegligible / 2;
  // Only then is the other edge's chord sure to pass this one's edge.
  const auto is_on_line_of = [&](const OutlineEdge& edge) {
    return absl::c_all_of(std::array{0.0, chord.edge_length}, [&](double at) {
      const Vec2 offset = chord.start + chord.along * at - edge.from;
      return std::abs(Cross(edge.direction(), offset)) < kInside / 2;
    });
  };
  for (const OutlineEdge& edge : edges) {
    const Vec2 a = chord.ToLocal(edge.from);
    const Vec2 b = chord.ToLocal(edge.to);
    if ((a.y > kInside) != (b.y > kInside)) {
      stop_at(std::lerp(a.x, b.x, (a.y - kInside) / (a.y - b.y)),
              std::lerp(a.x, b.x, a.y / (a.y - b.y)));
    } else if (edge.profile.steepness() < chord.profile.steepness() &&
               chord.StationsOf(edge) && is_on_line_of(edge)) {
      const double near_end = a.x > 0 ? a.x : b.x;
      stop_at(near_end, near_end);
    }
  }
}

// Where edge `i` is in line with the next and they differ in steepness, ends
// the steeper one's chord there, and adds a chord square to it for the side of
// its wing. That chord's edge is a short way into the outline.
void AddCheek(const RoofOutline& outline, size_t i,
              std::vector<Chord>& chords) {
  constexpr double kLength = 5 * kShortestRoofEdge;
  const OutlineEdge& before = outline.edges[i];
  const OutlineEdge& after = outline.edges[before.next];
  const Vec2 turn = Unturned(after.direction(), before.direction());
  if (turn.x < 0 || std::abs(turn.y) > kInLine ||
      before.profile.steepness() == after.profile.steepness()) {
    return;
  }
  const bool rises = after.profile.steepness() > before.profile.steepness();
  const OutlineEdge& steeper = rises ? after : before;
  const OutlineEdge& shallower = rises ? before : after;
  EdgeProfile profile = outline.usual;
  profile.pitch = (steeper.profile.gable ? shallower : steeper).profile.pitch;
  const Vec2 inward = Left(steeper.direction());
  if (rises) {
    chords[before.next].extent.from = 0;
    chords.push_back({before.to + inward * kLength, -inward, kLength, profile});
  } else {
    chords[i].extent.to = chords[i].edge_length;
    chords.push_back({before.to, inward, kLength, profile});
  }
}

std::optional<Chord::Turn> TurnBetween(const Chord& from, const Chord& onto,
                                       size_t index) {
  const Vec2 heading = Unturned(onto.along, from.along);
  if (heading.y < 1e-7) return std::nullopt;
  const Vec2 start = from.ToLocal(onto.start);
  const double enter = -start.y / heading.y;
  const double leave = start.x + heading.x * enter;
  if (leave < kNegligible || leave > from.extent.to + kNegligible ||
      enter > onto.edge_length - kNegligible ||
      enter < onto.extent.from - kNegligible) {
    return std::nullopt;
  }
  return Chord::Turn{index, leave, enter, AngleOf(heading)};
}

bool AreAlike(const Chord& a, const Chord& b) {
  return a.profile.steepness() == b.profile.steepness() &&
         Distance(a.along, b.along) < 1e-7 &&
         std::abs(a.ToLocal(b.start).y) < kNegligible;
}

std::vector<Chord> ChordsOf(const RoofOutline& outline) {
  std::vector<Chord> chords;
  chords.reserve(outline.edges.size());

  for (const OutlineEdge& edge : outline.edges) {
    chords.push_back({edge.from, edge.direction(), Distance(edge.from, edge.to),
                      edge.profile});
  }
  for (size_t i = 0; i < outline.edges.size(); ++i) {
    AddCheek(outline, i, chords);
  }
  for (Chord& chord : chords) LimitChord(outline.edges, chord);
  for (Chord& chord : chords) {
    if (Work::Halted()) return {};
    while (!AreAlike(chords[chord.first_alike], chord)) ++chord.first_alike;
    for (size_t i = 0; i < chords.size(); ++i) {
      if (const auto turn = TurnBetween(chord, chords[i], i)) {
        chord.turns.push_back(*turn);
      }
    }
  }
  return chords;
}

// True if some edge passes through the area that is within all of `sides`.
bool AnyEdgeWithin(absl::Span<const OutlineEdge> edges,
                   absl::Span<const Wing::Side> sides) {
  return absl::c_any_of(edges, [&](const OutlineEdge& edge) {
    Interval inside = {0, 1};
    for (const Wing::Side& side : sides) {
      const double a = Dot(edge.from - side.corner, side.inward) - kNegligible;
      const double b = Dot(edge.to - side.corner, side.inward) - kNegligible;
      if (a <= 0 && b <= 0) return false;
      if (a < 0) inside.from = std::max(inside.from, a / (a - b));
      if (b < 0) inside.to = std::min(inside.to, a / (a - b));
    }
    return inside.length() > 0;
  });
}

// True if some of the outline is in front of the wing's side `gable`, and under
// its verge.
bool IsOverRoof(absl::Span<const OutlineEdge> edges, const Wing& wing,
                const Wing::Side& gable) {
  std::vector<Wing::Side> verge = {{gable.corner, -gable.inward}};
  for (Wing::Side side : wing.sides) {
    if (side.profile.gable) {
      const double out = side.profile.reach() + kShortestRoofEdge;
      side.corner = side.corner - side.inward * out;
    }
    verge.push_back(side);
  }
  return AnyEdgeWithin(edges, verge);
}

class WingFinder {
 public:
  explicit WingFinder(const RoofOutline& outline)
      : edges_(outline.edges), chords_(ChordsOf(outline)) {}

  // Each wing is found from the first of its chords.
  std::optional<std::vector<Wing>> Find() && {
    for (first_ = 0; first_ < chords_.size(); ++first_) {
      if (!Walk(first_, -Box::kFar, 0)) return std::nullopt;
    }
    if (wings_.empty()) return std::nullopt;
    return std::move(wings_);
  }

 private:
  // Tries each way on from chord `at`, which was entered at the station `enter`
  // after turning by `angle` in all. Returns false to give up the search.
  bool Walk(size_t at, double enter, double angle) {
    if (wings_.size() > kMostWings || Work::Halted()) return false;
    for (const Chord::Turn& turn : chords_[at].turns) {
      if (++steps_ > kMostSteps) return false;
      const double turned = angle + turn.angle;
      if (turn.onto < first_ || turn.leave < enter + kNegligible ||
          turned > 2 * std::numbers::pi + 1e-9) {
        continue;
      }
      path_.push_back(&turn);
      if (turn.onto != first_) {
        if (!Walk(turn.onto, turn.enter, turned)) return false;
      } else if (turn.enter < path_.front()->leave - kNegligible) {
        AddWing();
      }
      path_.pop_back();
    }
    return true;
  }

  // Returns the side that runs between two stations of a chord. Of the edges
  // along it, the thickest wall and the farthest reach count.
  Wing::Side SideOn(const Chord& chord, Interval span) const {
    Wing::Side side = {chord.start + chord.along * span.from, Left(chord.along),
                       chord.profile};
    EdgeProfile& profile = side.profile;
    double reach = profile.reach();
    for (const OutlineEdge& edge : edges_) {
      const std::optional<Interval> stations = chord.StationsOf(edge);
      if (!stations || SharedLength(*stations, span) < kNegligible ||
          edge.profile.steepness() != profile.steepness()) {
        continue;
      }
      profile.half_thickness =
          std::max(profile.half_thickness, edge.profile.half_thickness);
      reach = std::max(reach, edge.profile.reach());
    }
    profile.overhang = reach - profile.half_thickness;
    return side;
  }

  void AddWing() {
    std::vector<size_t> key;
    key.reserve(path_.size());

    for (const Chord::Turn* turn : path_) {
      key.push_back(chords_[turn->onto].first_alike);
    }
    absl::c_sort(key);
    if (!seen_.insert(std::move(key)).second) return;
    steps_ += path_.size() * edges_.size() / 16;
    Wing wing;
    for (size_t i = 0; i < path_.size(); ++i) {
      wing.sides.push_back(
          SideOn(chords_[path_[i]->onto],
                 {path_[i]->enter, path_[(i + 1) % path_.size()]->leave}));
    }
    // A round trip may enclose a hole.
    if (AnyEdgeWithin(edges_, wing.sides)) return;
    for (Wing::Side& side : wing.sides) {
      side.over_roof = side.profile.gable && IsOverRoof(edges_, wing, side);
    }
    wings_.push_back(std::move(wing));
  }

  const absl::Span<const OutlineEdge> edges_;
  const std::vector<Chord> chords_;
  // The chord that the walk began on, and the turns that it has taken.
  size_t first_ = 0;
  std::vector<const Chord::Turn*> path_;
  size_t steps_ = 0;
  std::set<std::vector<size_t>> seen_;
  std::vector<Wing> wings_;
};

}  // namespace

std::optional<std::vector<Wing>> WingsOf(const RoofOutline& outline) {
  if (outline.edges.size() > kMostEdges) return std::nullopt;
  return WingFinder(outline).Find();
}

}  // namespace lintel
