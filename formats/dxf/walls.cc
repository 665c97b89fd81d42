#include "formats/dxf/walls.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/types/span.h"
#include "kernel/geometry/work.h"

namespace lintel::dxf {
namespace {

// These are in metres.
constexpr double kThinnestWall = 0.03;
constexpr double kNarrowestOpening = 0.3;
constexpr double kWidestOpening = 6;
// With no symbols to go by, a wider gap in a wall is taken to be no doorway.
constexpr double kWidestDoorway = 1.3;
constexpr double kSlack = 0.01;

std::vector<Strip> LinesOf(absl::Span<const Curve> curves) {
  std::vector<Strip> lines;
  for (const Curve& curve : curves) {
    const Ring points = curve.Points();
    for (size_t i = 1; i < points.size() && curve.width < kThinnestWall; ++i) {
      if (Distance(points[i - 1], points[i]) > 1e-3) {
        lines.push_back({points[i - 1], points[i]});
      }
    }
  }
  return lines;
}

double LengthOf(absl::Span<const Strip> strips) {
  double length = 0;
  for (const Strip& strip : strips) length += strip.length();
  return length;
}

// The symbols of one kind of opening.
class Symbols {
 public:
  // Lines that carry a wall's faces on over a gap draw a header or a threshold.
  enum class Lines { kAll, kOnFaces, kOffFaces };

  explicit Symbols(absl::Span<const Curve> curves) : curves_(curves) {
    for (size_t i = 0; i < curves.size(); ++i) {
      index_.Insert(BoundsOf(curves[i].Points()), i);
    }
  }

  // Returns the share of a gap's length that is beside the symbols which reach
  // it, if any do. A door's swing lies to one side of its wall, and may be a
  // chain of short lines.
  std::optional<double> ShareOf(const Strip& gap, double reach,
                                Lines lines = Lines::kAll) const {
    std::vector<Interval> beside;
    for (const uint32_t i : index_.Find(
             Box::Around(gap.from, gap.to).Grown(gap.thickness + reach))) {
      Box box;
      for (const Vec2 point :
           {curves_[i].from, curves_[i].middle, curves_[i].to}) {
        box.Add(gap.Local(point));
      }
      const bool is_on_face =
          box.size().y < 1e-3 &&
          std::abs(std::abs(box.min.y) - gap.thickness / 2) < 1e-3;
      if (lines == (is_on_face ? Lines::kOffFaces : Lines::kOnFaces)) continue;
      const double half = gap.thickness / 2 + reach;
      const bool is_within = box.min.x > -0.2 && box.max.x < gap.length() + 0.2;
      if (is_within && box.min.y < half && box.max.y > -half) {
        beside.push_back({box.min.x, box.max.x});
      }
    }
    if (beside.empty()) return std::nullopt;
    double share = 1;
    for (const Interval rest :
         Uncovered({0, gap.length()}, std::move(beside))) {
      share -= rest.length() / gap.length();
    }
    return share;
  }

 private:
  const absl::Span<const Curve> curves_;
  BoxIndex index_;
};

// Tells what a gap in a wall is, by the symbols in it.
class Evidence {
 public:
  explicit Evidence(const WallCurves& curves)
      : is_silent_(curves.doors.empty() && curves.windows.empty() &&
                   curves.headers.empty()),
        doors_(curves.doors),
        windows_(curves.windows),
        headers_(curves.headers) {}

  // `is_in_line` says that the wall runs on beyond the gap. Returns nothing if
  // the gap is no opening.
  std::optional<FoundWall::Opening::Kind> KindOf(const Strip& gap,
                                                 bool is_in_line) const {
    using enum FoundWall::Opening::Kind;
    constexpr double kEnough = 0.55;
    if (gap.length() < kNarrowestOpening || gap.length() > kWidestOpening) {
      return std::nullopt;
    }
    if (windows_.ShareOf(gap, 0.03) > kEnough) return kWindow;
    using enum Symbols::Lines;
    const bool has_header = headers_.ShareOf(gap, kSlack) > kEnough ||
                            doors_.ShareOf(gap, kSlack, kOnFaces) > kEnough;
    const double swing = is_in_line || has_header ? gap.length() : 0.1;
    if (doors_.ShareOf(gap, 0.06, kOffFaces).has_value() &&
        doors_.ShareOf(gap, swing, kOffFaces) > kEnough) {
      return kDoor;
    }
    const bool is_doorway =
        is_silent_ && is_in_line && gap.length() <= kWidestDoorway;
    return has_header || is_doorway ? std::optional(kBare) : std::nullopt;
  }

 private:
  const bool is_silent_;
  const Symbols doors_;
  const Symbols windows_;
  const Symbols headers_;
};

bool IsInLine(const Strip& strip, const Strip& other) {
  return strip.IsParallel(other) &&
         std::abs(strip.thickness - other.thickness) < kSlack &&
         std::abs(strip.Local(other.from).y) < kSlack;
}

// True if the strips are neighbouring pieces of one curved wall.
bool IsOnCurve(const Strip& strip, const Strip& other) {
  const double gap = std::min(
      {Distance(strip.from, other.from), Distance(strip.from, other.to),
       Distance(strip.to, other.from), Distance(strip.to, other.to)});
  return gap < strip.thickness / 2 &&
         std::abs(strip.thickness - other.thickness) < kSlack &&
         std::abs(Dot(strip.along(), other.along())) > 0.94;
}

// Keeps the strips for which `test(strip, other)` is true of some other strip
// within `reach`, or if `wanted` is false, of none.
template <typename Test>
std::vector<Strip> Filtered(absl::Span<const Strip> strips, double reach,
                            bool wanted, Test test) {
  const StripIndex index(strips);
  std::vector<Strip> kept;
  for (const Strip& strip : strips) {
    const auto holds = [&](uint32_t i) { return test(strip, strips[i]); };
    if (std::ranges::any_of(index.Near(strip.from, strip.to, reach), holds) ==
        wanted) {
      kept.push_back(strip);
    }
  }
  return kept;
}

// Pairs the faces. If all of them are closed outlines, these also tell a thick
// wall from a narrow space: a wall is within an odd number of them.
std::vector<Strip> StripsBetween(absl::Span<const Strip> lines,
                                 absl::Span<const Ring> loops) {
  constexpr double kNarrowestSpace = 0.2;
  BoxIndex index;
  double closed = 0;
  for (size_t i = 0; i < loops.size(); ++i) {
    index.Insert(BoundsOf(loops[i]), i);
    closed += Perimeter(loops[i]);
  }
  const bool is_outlined = closed > 0.98 * LengthOf(lines);
  return PairFaces(lines, [&](const Strip& strip) {
    const auto is_inside = [&](double share) {
      const Vec2 point = Lerp(strip.from, strip.to, share);
      return std::ranges::count_if(
                 index.Find({point, point}),
                 [&](uint32_t i) { return Encloses(loops[i], point); }) %
                 2 ==
             1;
    };
    return !is_outlined || strip.thickness < kNarrowestSpace ||
           is_inside(0.3) || is_inside(0.7);
  });
}

// Two jambs are a pair of lines too. So a strip that is shorter than it is
// thick must be in line with a longer one, as a pier is, or be part of a curve.
std::vector<Strip> WithoutJambs(absl::Span<const Strip> strips) {
  return Filtered(
      strips, kWidestOpening, true, [](const Strip& strip, const Strip& other) {
        if (strip.thickness < kThinnestWall) return false;
        if (other.length() >= other.thickness && IsInLine(other, strip)) {
          return true;
        }
        return &strip != &other && IsOnCurve(strip, other);
      });
}

// The two ends of a pier make a strip across its wall.
std::vector<Strip> WithoutEnclosed(absl::Span<const Strip> strips) {
  return Filtered(strips, 0, false, [](const Strip& strip, const Strip& other) {
    return other.length() > strip.length() &&
           std::ranges::all_of(strip.Outline(), [&](Vec2 corner) {
             const auto [x, y] = other.Local(corner);
             return std::abs(y) < other.thickness / 2 + kSlack && x > -kSlack &&
                    x < other.length() + kSlack;
           });
  });
}

// Runs each end of each strip on over an opening, up to the next strip.
void BridgeOpenings(const Evidence& evidence, std::vector<Strip>& strips) {
  const StripIndex index(strips);
  const auto is_corner = [&](const Strip& strip, Vec2 end) {
    return std::ranges::any_of(
        index.Near(end, end, strip.thickness), [&](uint32_t i) {
          return !strip.IsParallel(strips[i]) &&
                 Covers({strips[i].Outline()}, end, strip.thickness);
        });
  };
  for (Strip& strip : strips) {
    for (int end = 0; end < 2; ++end) {
      std::swap(strip.from, strip.to);
      Strip gap = {strip.to, strip.At(strip.length() + kWidestOpening + 1),
                   strip.thickness};
      const Strip* next = nullptr;
      for (const uint32_t i : index.Near(gap.from, gap.to, kWidestOpening)) {
        if (&strips[i] == &strip || gap.length() < kNarrowestOpening) continue;
        const Intervals met =
            CoveredFractions({strips[i].Outline()}, gap.from, gap.to, 1e-6);
        if (met.empty()) continue;
        gap.to = Lerp(gap.from, gap.to, met.front().from);
        next = &strips[i];
      }
      if (next == nullptr) continue;
      // A gap between two corners is the mouth of a recess.
      const bool is_in_line =
          IsInLine(strip, *next) &&
          !(is_corner(strip, gap.from) && is_corner(strip, gap.to));
      if (evidence.KindOf(gap, is_in_line)) strip.to = gap.to;
    }
  }
}

// Returns where the end `strip.to` meets the centreline of a strip that it
// abuts, or that end itself. A strip stops short of such a point by what the
// other's faces hide.
Vec2 JunctionAt(const Strip& strip, absl::Span<const Strip> strips,
                const StripIndex& index) {
  constexpr double kFarthest = 3;
  // The other strip may also stop at a wall on its far side that is this far
  // out of line.
  constexpr double kStagger = 0.2;
  Vec2 best = strip.to;
  double least = Box::kFar;
  for (const uint32_t i : index.Near(strip.to, strip.to, kFarthest)) {
    const Strip& other = strips[i];
    const double sine = Cross(strip.along(), other.along());
    if (std::abs(sine) < 0.02) continue;
    const double cosine = std::abs(Dot(strip.along(), other.along()));
    const auto reach = [&](const Strip& own, const Strip& across) {
      const double hidden =
          (across.thickness + own.thickness * cosine) / (2 * std::abs(sine));
      return std::min(hidden + 2 * kSlack, kFarthest);
    };
    const double ahead = Cross(other.from - strip.to, other.along()) / sine;
    const Vec2 point = strip.to + strip.along() * ahead;
    const double along_other = other.Local(point).x;
    const double beyond =
        std::max({-along_other, along_other - other.length(), 0.0});
    if (ahead > reach(strip, other) ||
        -ahead > std::min(other.thickness, strip.length() / 2) ||
        beyond > reach(other, strip) + kStagger ||
        std::abs(ahead) + beyond / 8 >= least) {
      continue;
    }
    least = std::abs(ahead) + beyond / 8;
    best = point;
  }
  return best;
}

// Where two parallel strips run on from each other with a step, their
// centrelines do not meet. Both then end at one station, and a short strip
// crosses between them there.
void LinkSteps(std::vector<Strip>& strips) {
  constexpr double kThinnestLink = 0.02;
  const StripIndex index(strips);
  const auto is_free = [&](Vec2 end, const Strip& own) {
    return std::ranges::none_of(index.Near(end, end, kSlack), [&](uint32_t i) {
      return &strips[i] != &own &&
             DistanceToSegment(end, strips[i].from, strips[i].to) < 1e-3;
    });
  };
  std::vector<Strip> links;
  for (Strip& strip : strips) {
    for (int end = 0; end < 2; ++end) {
      std::swap(strip.from, strip.to);
      if (!is_free(strip.to, strip)) continue;
      for (const uint32_t i :
           index.Near(strip.to, strip.to, 2 * strip.thickness)) {
        Strip& other = strips[i];
        const bool is_reversed = Dot(strip.along(), other.along()) < 0;
        Vec2& near = is_reversed ? other.to : other.from;
        const auto [gap, step] = Unturned(near - strip.to, strip.along());
        const double reach = (strip.thickness + other.thickness) / 2 + kSlack;
        if (&other == &strip || !strip.IsParallel(other) || gap < -kSlack ||
            gap > std::max(strip.thickness, other.thickness) + kSlack ||
            std::abs(step) > 2 * reach ||
            (std::abs(step) > reach && gap < kSlack)) {
          continue;
        }
        const double advance = is_free(near, other) ? gap / 2 : gap;
        const Vec2 along = strip.along();
        strip.to = strip.to + along * advance;
        near = near - along * (gap - advance);
        if (std::abs(step) > 1e-3) {
          links.push_back({strip.to, near, std::max(gap, kThinnestLink)});
        }
        break;
      }
    }
  }
  strips.insert(strips.end(), links.begin(), links.end());
}

std::vector<Strip> Joined(absl::Span<const Strip> strips) {
  const StripIndex index(strips);
  std::vector<Strip> joined;
  for (const Strip& strip : strips) {
    const Strip whole = {
        JunctionAt({strip.to, strip.from, strip.thickness}, strips, index),
        JunctionAt(strip, strips, index), strip.thickness};
    if (whole.length() > kSlack) joined.push_back(whole);
  }
  joined = Merged(joined);
  LinkSteps(joined);
  return Merged(joined);
}

// An opening is a stretch in which a wall has neither of its faces.
std::vector<FoundWall::Opening> OpeningsOf(const Strip& wall,
                                           absl::Span<const Strip> faces,
                                           const StripIndex& index,
                                           const Evidence& evidence) {
  std::vector<Interval> solid;
  for (const uint32_t i : index.Near(wall.from, wall.to, wall.thickness)) {
    const Strip& face = faces[i];
    const double offset = std::abs(wall.Local(Lerp(face.from, face.to, 0.5)).y);
    if (wall.IsParallel(face) && offset < wall.thickness / 2 + kSlack) {
      solid.push_back(wall.SpanOf(face));
    }
  }
  std::vector<FoundWall::Opening> openings;
  for (const Interval span : Uncovered({0, wall.length()}, std::move(solid))) {
    const Strip gap = {wall.At(span.from), wall.At(span.to), wall.thickness};
    const bool is_in_line =
        span.from > 0 && span.to < wall.length() && gap.length() > 0.55;
    if (const auto kind = evidence.KindOf(gap, is_in_line)) {
      openings.push_back({*kind, span});
    }
  }
  return openings;
}

// Counts the lines of over 0.9 m, too long for a wall's end, that mostly lie on
// no wall.
int CountUnpaired(absl::Span<const Strip> lines,
                  absl::Span<const Strip> walls) {
  const StripIndex index(walls);
  return std::ranges::count_if(lines, [&](const Strip& line) {
    const Vec2 middle = Lerp(line.from, line.to, 0.5);
    return line.length() > 0.9 &&
           std::ranges::none_of(
               index.Near(middle, middle, kSlack), [&](uint32_t i) {
                 return Covers({walls[i].Outline()}, middle, kSlack);
               });
  });
}

}  // namespace

absl::StatusOr<FoundWalls> FindWalls(const WallCurves& curves) {
  const std::vector<Strip> faces = LinesOf(curves.walls);
  std::vector<Strip> lines = LinesOf(curves.headers);
  lines.insert(lines.end(), faces.begin(), faces.end());
  if (StripIndex(lines).IsCrowded(lines)) {
    return absl::OutOfRangeError(
        "the walls' layers have too many lines close together; choose layers "
        "with no hatching");
  }
  std::vector<Strip> strips = WithoutJambs(StripsBetween(lines, curves.loops));
  FoundWalls found = {.from_faces =
                          2 * LengthOf(strips) > 0.4 * LengthOf(Merged(lines))};
  for (const Curve& curve : curves.walls) {
    const bool is_wall = curve.width >= kThinnestWall || !found.from_faces;
    if (is_wall && Distance(curve.from, curve.to) > kSlack) {
      found.walls.push_back({curve});
    }
  }
  if (Work::Halted()) return absl::CancelledError();
  if (!found.from_faces) return found;
  const Evidence evidence(curves);
  if (curves.headers.empty()) BridgeOpenings(evidence, strips);
  strips = Joined(WithoutEnclosed(Merged(strips)));
  found.unpaired = CountUnpaired(faces, strips);
  const StripIndex index(faces);
  for (const Strip& strip : strips) {
    found.walls.push_back({{strip.from, Lerp(strip.from, strip.to, 0.5),
                            strip.to, strip.thickness},
                           OpeningsOf(strip, faces, index, evidence)});
  }
  return found;
}

}  // namespace lintel::dxf
