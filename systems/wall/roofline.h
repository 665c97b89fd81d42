#ifndef LINTEL_SYSTEMS_WALL_ROOFLINE_H_
#define LINTEL_SYSTEMS_WALL_ROOFLINE_H_

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/surface_cell.h"
#include "kernel/geometry/transform.h"
#include "lintel/v1/elements.pb.h"
#include "systems/common/occupancy.h"
#include "systems/level/level.h"
#include "systems/wall/components.h"

// The components of walls that meet roofs, and the lines that their tops make.

namespace lintel {

// True if the wall stops at a roof, or rises to it.
inline bool MeetsRoofs(const v1::Wall& wall) {
  return wall.top() == v1::Wall::TOP_UNSPECIFIED
             ? !wall.has_height()
             : wall.top() != v1::Wall::TOP_THROUGH_ROOF;
}

// Marks a wall that may reach well above its own storey, so that a roof need
// not look at the other walls of distant levels.
struct TallWall {
  static constexpr std::string_view kName = "_TallWall";

  // Any other wall ends within this many metres above the next level.
  static constexpr double kMargin = 0.5;

  Box Bounds() const { return bounds; }

  friend bool operator==(const TallWall&, const TallWall&) = default;

  Box bounds;
};

// A line by station and height, in order of station. It has a step where two
// points share a station, and stays level beyond its ends.
class TopLine {
 public:
  // Traces the cells, which are in the wall's frame, along the line that is
  // `to_left` of its centreline. It leads straight across any gap.
  TopLine(absl::Span<const SurfaceCell> cells, const WallAxis& axis,
          double to_left);

  const Ring& Shown() const { return points_; }

  double HeightAt(double station) const;
  // Returns the line between two stations, lowered to `limit` where it is
  // higher.
  Ring Between(Interval stations, double limit = Box::kFar) const;

  friend bool operator==(const TopLine&, const TopLine&) = default;

 private:
  Ring points_;
};

// The top of a wall that a roof lowers or raises. Its WallSpan stays as it
// would be with no roof, because roofs that follow walls stand on that.
struct WallRoofline {
  static constexpr std::string_view kName = "_Roofline";
  static constexpr bool kIsGeometry = true;

  friend bool operator==(const WallRoofline&, const WallRoofline&) = default;

  // The span to build, before it is cut down to the cells.
  WallSpan span;
  // The wall's top in its own frame, out to a little beyond its footprint.
  std::vector<SurfaceCell> cells;
  // The top along the centreline.
  TopLine line;
};

// Returns the span that a wall is built with. Either argument may be null.
inline const WallSpan* BuiltSpan(const WallSpan* span,
                                 const WallRoofline* roofline) {
  return roofline != nullptr ? &roofline->span : span;
}

// The space that a wall takes from the gable and knee walls of roofs, in the
// frame of its level.
struct WallInRoof {
  static constexpr std::string_view kName = "_WallInRoof";
  static constexpr bool kIsGeometry = true;

  Box Bounds() const { return bounds; }

  friend bool operator==(const WallInRoof&, const WallInRoof&) = default;

  std::vector<Block> blocks;
  Box bounds;
};

// The least height in which one can stand, in metres.
inline constexpr double kLowestRoom = 1.5;

// True if the wall stands well past `height` above its base, by its own height
// or because a roof raises it. Either component may be null.
inline bool RisesPast(const WallSpan* span, const WallRoofline* roofline,
                      double height) {
  if (span == nullptr) return false;
  const double top = BuiltSpan(span, roofline)->top;
  return top > height + (top > span->top ? TallWall::kMargin : kLowestRoom);
}

// True if all that a wall has in its own storey is a band over people's heads,
// as a bulkhead or the shaft of a skylight is. `span` may be null.
inline bool IsOverhead(const WallSpan* span, const Storey& storey) {
  constexpr double kHeadHeight = 2;
  return span != nullptr && span->base >= kHeadHeight &&
         (span->top < kLowestRoom ||
          (!storey.above.empty() &&
           span->base + kLowestRoom > storey.floor_to_floor));
}

// Returns the heights above a wall's base whose openings belong to its own
// level: all of them, unless it rises into the next.
inline Interval OwnStoreyOf(const WallSpan* span, const WallRoofline* roofline,
                            const Storey& storey) {
  if (span == nullptr || storey.above.empty()) return {-Box::kFar, Box::kFar};
  const double next = storey.floor_to_floor - span->base;
  return {-Box::kFar, RisesPast(span, roofline, next) ? next : Box::kFar};
}

// True if the middle of the opening is at one of those heights.
inline bool IsWithin(const Cutout& opening, Interval heights) {
  const double middle = BoundsOf(opening.profile).centre().y;
  return !(middle < heights.from || middle >= heights.to);
}

// A straight stretch of a line, by station and height.
struct TopRun {
  Vec2 from;
  Vec2 to;
};

// Returns the stretches, in order and between two stations, in which the cells
// lie over the line that is `to_left` of a wall's centreline.
std::vector<TopRun> RunsOver(absl::Span<const SurfaceCell> cells,
                             const WallAxis& axis, double to_left,
                             Interval stations);

// Returns the matrix from the frame of a wall's level to the wall's own.
Matrix ToWallFrame(const WallAxis& axis, double base);

// Returns a triangle as a cell, or nothing if it is upright.
std::optional<SurfaceCell> CellOf(const std::array<Vec3, 3>& corners,
                                  const Vec3& normal);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_ROOFLINE_H_
