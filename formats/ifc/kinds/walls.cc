#include "formats/ifc/kinds/walls.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "formats/ifc/kinds/figures.h"
#include "kernel/geometry/surface_cell.h"
#include "systems/common/convert.h"
#include "systems/wall/axis.h"

namespace lintel::ifc {
namespace {

using Corners = std::array<Vec3, 3>;

// A wall of more triangles is ornament, and stays a mesh.
constexpr size_t kMostTriangles = 4000;

// Returns a line along the wall: its axis, or else one along its largest side.
Centreline LineAlong(const Faceted& surface, const Path& axis) {
  if (axis.size() >= 2 &&
      Distance(InPlan(axis.front()), InPlan(axis.back())) > 1e-3) {
    const Centreline chord(InPlan(axis.front()), InPlan(axis.back()), 0);
    const Vec2 on = chord.ToChordFrame(InPlan(axis[axis.size() / 2]));
    if (std::abs(on.y) < 1e-3) return chord;
    // The centre of the arc through `on` lies this far to the left of the
    // chord.
    const double half = chord.chord() / 2;
    const double centre =
        (std::pow(on.x - half, 2) + on.y * on.y - half * half) / (2 * on.y);
    return {chord.start(), chord.end(),
            std::clamp(std::copysign(std::hypot(half, centre), -on.y) - centre,
                       -half, half)};
  }
  Vec2 largest;
  for (const Triangle& triangle : surface.triangles) {
    const Vec2 area = InPlan(AreaOf(surface.CornersOf(triangle)));
    if (Length(area) > Length(largest)) largest = area;
  }
  const Vec2 start = InPlan(surface.points.front());
  return {start, start + Left(Normalized(largest)), 0};
}

// Returns the extent along X of the points that lie in the plane at `z`.
Interval ExtentOfFace(const Faceted& straightened, double z) {
  Interval extent = {Box::kFar, -Box::kFar};
  for (const Vec3& point : straightened.points) {
    if (std::abs(point.z - z) > 10 * kSame) continue;
    extent = {std::min(extent.from, point.x), std::max(extent.to, point.x)};
  }
  return extent;
}

v1::Point FinePoint(Vec2 point) {
  return PointOf(
      {std::round(point.x * 1e6) / 1e6, std::round(point.y * 1e6) / 1e6});
}

std::optional<HeightPlane> PlaneOf(const Corners& corners) {
  const Vec3 area = AreaOf(corners);
  if (area.y < 1e-7 || area.y < 0.01 * Length(area)) return std::nullopt;
  const Vec2 slope = InPlan(area) / -area.y;
  return HeightPlane{slope, corners[0].y - Dot(slope, InPlan(corners[0]))};
}

bool LiesIn(const HeightPlane& plane, const Corners& corners) {
  return std::ranges::all_of(corners, [&](const Vec3& corner) {
    return std::abs(plane.At(InPlan(corner)) - corner.y) < kSame;
  });
}

// True if more of the wall lies over the triangle, which is then a sill.
bool IsCovered(const Faceted& wall, const Corners& corners) {
  const Vec3 middle = (corners[0] + corners[1] + corners[2]) * (1.0 / 3);
  return std::ranges::any_of(wall.triangles, [&](const Triangle& triangle) {
    const auto [a, b, c] = wall.CornersOf(triangle);
    const std::optional<HeightPlane> plane = PlaneOf({a, b, c});
    const auto is_right = [&](const Vec3& from, const Vec3& to) {
      return Cross(InPlan(to - from), InPlan(middle - from)) <= 1e-12;
    };
    return plane && plane->At(InPlan(middle)) > middle.y + kSame &&
           is_right(a, b) && is_right(b, c) && is_right(c, a);
  });
}

// Moves out the corners that are on the wall's faces or at its ends, so that
// the cut still goes right through once the wall is joined in another way.
Ring ReachingPast(Ring ring, const Box3& bounds, Interval thick) {
  for (Vec2& point : ring) {
    if (point.x < thick.from + kSame) point.x -= 1;
    if (point.x > thick.to - kSame) point.x += 1;
    if (point.y < bounds.min.z + kSame) point.y -= 1e-3;
    if (point.y > bounds.max.z - kSame) point.y += 1e-3;
    point = {Tidy(point.x), Tidy(point.y)};
  }
  return ring;
}

v1::WallCut CutOf(const HeightPlane& plane) {
  v1::WallCut cut;
  cut.set_height(Tidy(plane.height));
  const double along = std::round(plane.slope.x * 1e6) / 1e6;
  if (along != 0) cut.set_slope_x(along);
  if (Tidy(plane.slope.y) != 0) cut.set_slope_z(Tidy(plane.slope.y));
  return cut;
}

}  // namespace

Faceted Straightened(Faceted surface, const Centreline& line, double base) {
  for (Vec3& point : surface.points) {
    Vec2 at = line.ToChordFrame(InPlan(point));
    if (line.curved()) {
      const double station = line.StationNear(at);
      const Centreline::Sample near = line.At(station);
      at = Vec2{station, 0} + Unturned(at - near.point, near.tangent);
    }
    point = AtHeight(at, point.y - base);
  }
  return surface;
}

Interval FullyThick(const Faceted& straightened) {
  const Box3 bounds = straightened.Bounds();
  const Interval back = ExtentOfFace(straightened, bounds.min.z);
  const Interval front = ExtentOfFace(straightened, bounds.max.z);
  return {std::max(back.from, front.from), std::min(back.to, front.to)};
}

std::optional<v1::Wall> GuessWall(const Faceted& surface, const Path& axis) {
  if (surface.triangles.size() > kMostTriangles) return std::nullopt;
  const Centreline along = LineAlong(surface, axis);
  const Faceted straightened = Straightened(surface, along, 0);
  const Box3 bounds = straightened.Bounds();
  const Interval back = ExtentOfFace(straightened, bounds.min.z);
  const Interval front = ExtentOfFace(straightened, bounds.max.z);
  v1::Wall wall;
  double offset = bounds.centre().z;
  Interval ends = {(back.from + front.from) / 2, (back.to + front.to) / 2};
  if (!axis.empty() && std::abs(bounds.min.z) < kSame) {
    wall.set_reference(v1::Wall::REFERENCE_BACK);
  } else if (!axis.empty() && std::abs(bounds.max.z) < kSame) {
    wall.set_reference(v1::Wall::REFERENCE_FRONT);
  }
  if (wall.has_reference()) offset = 0;
  if (along.curved()) ends = {0, along.length()};
  if (ends.length() < 1e-3 || bounds.size().z < 1e-3) return std::nullopt;
  const Centreline line = OffsetLine(along, offset);
  *wall.mutable_start() =
      FinePoint(along.curved() ? line.start() : line.ToPlan({ends.from, 0}));
  *wall.mutable_end() =
      FinePoint(along.curved() ? line.end() : line.ToPlan({ends.to, 0}));
  if (line.curved()) wall.set_bulge(Tidy(-line.At(line.length() / 2).point.y));
  wall.set_thickness(Tidy(bounds.size().z));
  wall.set_height(Tidy(bounds.size().y));
  wall.mutable_support()->set_ground(true);
  if (Tidy(bounds.min.y) != 0) {
    wall.mutable_support()->set_offset(Tidy(bounds.min.y));
  }
  return wall;
}

google::protobuf::RepeatedPtrField<v1::WallCut> GuessCuts(
    const Faceted& straightened) {
  google::protobuf::RepeatedPtrField<v1::WallCut> cuts;
  if (straightened.triangles.size() > kMostTriangles) return cuts;
  const Box3 bounds = straightened.Bounds();
  std::vector<Corners> tops;
  for (const Triangle& triangle : straightened.triangles) {
    const Corners corners = straightened.CornersOf(triangle);
    if (PlaneOf(corners) && !LiesIn({{}, bounds.max.y}, corners) &&
        !IsCovered(straightened, corners)) {
      tops.push_back(corners);
    }
  }
  // The largest triangle of a face gives its plane most exactly.
  std::ranges::stable_sort(tops, {},
                           [](const Corners& each) { return AreaOf(each).y; });
  while (!tops.empty()) {
    const HeightPlane plane = *PlaneOf(tops.back());
    std::vector<Corners> face = {tops.back()};
    tops.pop_back();
    const auto in_plane = [&](const Corners& each) {
      return LiesIn(plane, each);
    };
    std::ranges::copy_if(tops, std::back_inserter(face), in_plane);
    std::erase_if(tops, in_plane);
    if (std::ranges::all_of(straightened.points, [&](const Vec3& point) {
          return point.y < plane.At(InPlan(point)) + kSame;
        })) {
      cuts.Add(CutOf(plane));
      continue;
    }
    const auto is_of_face = [&](const Corners& each) {
      return std::ranges::count(face, each) > 0;
    };
    for (const Shape& piece : PlanOf(straightened, is_of_face)) {
      v1::WallCut& cut = *cuts.Add() = CutOf(plane);
      *cut.mutable_within() = PolygonOf(
          ReachingPast(piece.outline, bounds, FullyThick(straightened)));
    }
  }
  return cuts;
}

}  // namespace lintel::ifc
