#include "formats/ifc/kinds/joins.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "kernel/geometry/box_index.h"
#include "systems/common/convert.h"
#include "systems/common/layers.h"
#include "systems/wall/axis.h"

namespace lintel::ifc {
namespace {

// An end this near to a wall, in metres, touches it.
constexpr double kTouching = 0.005;

struct Line {
  explicit Line(const WallToJoin& given)
      : line(ReferenceLineOf(*given.wall)),
        thickness(ThicknessOf(*given.wall)),
        across{-thickness / 2 - ReferenceOffsetOf(*given.wall),
               thickness / 2 - ReferenceOffsetOf(*given.wall)},
        heights(given.heights) {}

  Vec2 End(int end) const { return end == 0 ? line.start() : line.end(); }
  // Returns the middle of the wall's thickness at that end.
  Vec2 MiddleOfEnd(int end) const {
    return End(end) + Left(line.direction()) * ((across.from + across.to) / 2);
  }
  Box Bounds() const { return line.Bounds().Grown(2 * thickness + kTouching); }

  Centreline line;
  double thickness;
  // Where its faces lie, to the left of its line.
  Interval across;
  Interval heights;
};

// Where the end of one wall can meet another wall.
struct Meeting {
  Vec2 point;
  double move;
};

// Returns the stations along `own` between which it crosses the thickness of
// `other`, in the middle of its own.
Interval StationsAcross(const Line& own, const Line& other) {
  const Vec2 from = other.line.ToChordFrame(own.MiddleOfEnd(0));
  const double rate = Cross(other.line.direction(), own.line.direction());
  const auto [first, last] = std::minmax(
      {(other.across.from - from.y) / rate, (other.across.to - from.y) / rate});
  return {first - kTouching, last + kTouching};
}

// Returns the end of `own` that lies within `other`, or on its face, if any.
std::optional<int> EndWithin(const Line& own, const Line& other) {
  const auto [from, to] = StationsAcross(own, other);
  const bool start = from <= 0 && 0 <= to;
  const bool end = from <= own.line.length() && own.line.length() <= to;
  return start == end ? std::nullopt : std::optional(start ? 0 : 1);
}

// Returns how much longer a mitre makes `own`, which then reaches the far face.
double GrowthInMitre(const Line& own, int end, const Line& other) {
  const auto [from, to] = StationsAcross(own, other);
  const double growth = end == 0 ? -from : to - own.line.length();
  return growth - kTouching;
}

std::optional<Meeting> MeetingOf(const Line& own, int end, const Line& other) {
  constexpr double kLeastSine = 0.1;
  const double sine = Cross(own.line.direction(), other.line.direction());
  if (std::abs(sine) < kLeastSine || other.line.curved() ||
      std::min(own.heights.to, other.heights.to) <
          std::max(own.heights.from, other.heights.from) + 0.05 ||
      EndWithin(own, other) != end) {
    return std::nullopt;
  }
  const Vec2 point = own.line.ToPlan(
      {Cross(other.line.start() - own.line.start(), other.line.direction()) /
           sine,
       0});
  const auto [from, to] = StationsAcross(other, own);
  if (to < 0 || from > other.line.length()) return std::nullopt;
  const std::optional<int> its_end = EndWithin(other, own);
  if (its_end &&
      (GrowthInMitre(own, end, other) > own.thickness + kTouching ||
       GrowthInMitre(other, *its_end, own) > other.thickness + kTouching)) {
    // The wall that stops short becomes the stem.
    if (GrowthInMitre(own, end, other) / other.thickness <=
        GrowthInMitre(other, *its_end, own) / own.thickness) {
      return std::nullopt;
    }
  }
  return Meeting{point, Distance(point, own.End(end))};
}

}  // namespace

void JoinWalls(absl::Span<const WallToJoin> walls) {
  constexpr size_t kMostNeighbours = 256;
  std::vector<Line> lines;
  BoxIndex index;
  for (const WallToJoin& wall : walls) {
    const uint32_t place = lines.size();
    index.Insert(lines.emplace_back(wall).Bounds(), place);
  }
  for (size_t i = 0; i < walls.size(); ++i) {
    for (int end = 0; end < 2 && walls[i].movable && !lines[i].line.curved();
         ++end) {
      const Box near =
          Box::Around(lines[i].End(end), lines[i].MiddleOfEnd(end));
      if (index.Count(near, kMostNeighbours) == kMostNeighbours) continue;
      std::optional<Meeting> best;
      for (const uint32_t other : index.Find(near)) {
        const std::optional<Meeting> meeting =
            MeetingOf(lines[i], end, lines[other]);
        if (meeting && (!best || meeting->move < best->move)) best = meeting;
      }
      if (!best) continue;
      *(end == 0 ? walls[i].wall->mutable_start()
                 : walls[i].wall->mutable_end()) =
          PointOf({std::round(best->point.x * 1e6) / 1e6,
                   std::round(best->point.y * 1e6) / 1e6});
    }
  }
}

}  // namespace lintel::ifc
