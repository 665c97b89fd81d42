#ifndef LINTEL_SYSTEMS_WALL_COMPONENTS_H_
#define LINTEL_SYSTEMS_WALL_COMPONENTS_H_

#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/centreline.h"
#include "kernel/geometry/polygon.h"

namespace lintel {

// A wall's centreline in its level's plan. A wall too small to build has none.
// A "station" is a distance along this line from its start.
struct WallAxis {
  static constexpr std::string_view kName = "_WallAxis";

  // Each face of a curved wall is built as this many flat pieces.
  static constexpr int kFacets = 24;

  struct Layer {
    friend bool operator==(const Layer&, const Layer&) = default;

    std::string material;
    double thickness;
  };

  Box Bounds() const { return line.Bounds().Grown(half_thickness); }

  // True if the wall is given by its centreline, and has no layers.
  bool plain() const { return reference == 0 && layers.empty(); }

  // Returns the index of the layer that is `depth` layers in from one face.
  size_t LayerFrom(bool front, size_t depth) const {
    return front ? layers.size() - 1 - depth : depth;
  }

  // Returns an end of the reference line, which is where the wall joins others.
  Vec2 ReferenceEnd(bool is_start) const {
    if (reference == 0) return is_start ? line.start() : line.end();
    return line.ToPlan(line.At(is_start ? 0 : line.length()).Offset(reference));
  }

  double DistanceToReference(Vec2 plan) const {
    const Vec2 local = line.ToChordFrame(plan);
    return Distance(local, line.At(line.StationNear(local)).Offset(reference));
  }

  // True if a wall that ends at `plan` joins this one: the point is on the
  // reference line or on the centreline.
  bool Passes(Vec2 plan, double tolerance) const {
    return line.DistanceTo(plan) <= tolerance ||
           (reference != 0 && DistanceToReference(plan) <= tolerance);
  }

  // Returns a point of the wall's frame as if the wall were straight: its
  // station, and its distance in front of the centreline.
  Vec2 Straightened(Vec2 point) const {
    if (!line.curved()) return point;
    const double station = line.StationNear(point);
    const Centreline::Sample near = line.At(station);
    return Vec2{station, 0} + Unturned(point - near.point, near.tangent);
  }

  // Returns the distance between the ends of the reference line.
  double ReferenceChord() const {
    return line.curved() ? line.chord() * (1 - reference / line.radius())
                         : line.chord();
  }

  // Returns the station of something that is authored at `x`: on a curved wall,
  // the same fraction of the arc as `x` is of the reference line's chord.
  double StationOf(double x) const {
    return x * (line.length() / ReferenceChord());
  }

  // Calls `visit(from, to, stations)` with the plan of the line that is
  // `to_left` of the centreline: in one piece, or `arc_pieces` if it is curved.
  template <typename Visit>
  void ForEachPiece(int arc_pieces, double to_left, Visit visit) const {
    if (!line.curved()) {
      const Vec2 shift = Left(line.direction()) * to_left;
      visit(line.start() + shift, line.end() + shift,
            Interval{0, line.length()});
      return;
    }
    for (int i = 0; i < arc_pieces; ++i) {
      const Interval span = {line.length() * i / arc_pieces,
                             line.length() * (i + 1) / arc_pieces};
      visit(line.ToPlan(line.At(span.from).Offset(to_left)),
            line.ToPlan(line.At(span.to).Offset(to_left)), span);
    }
  }

  friend bool operator==(const WallAxis&, const WallAxis&) = default;

  Centreline line;
  double half_thickness;
  // How far the reference line, which the wall's authored ends give, lies to
  // the left of the centreline. The left is the front.
  double reference = 0;
  // The layers from back to front, if there are any.
  std::vector<Layer> layers;
};

// A wall's extent above and below its base, which is its frame's origin.
struct WallSpan {
  static constexpr std::string_view kName = "_WallSpan";

  // No mitre reaches this far beyond an end, in metres.
  static constexpr double kBeyond = 16;

  // The height of the wall's bottom, relative to its base, from `station` to
  // the next step. It is never above zero.
  struct Step {
    friend bool operator==(const Step&, const Step&) = default;

    double station;
    double bottom;
  };

  friend bool operator==(const WallSpan&, const WallSpan&) = default;

  // The height of the base in the wall's level.
  double base;
  // The height of the wall's highest point above its base.
  double top;
  // The steps in order of station. The first is at station 0.
  std::vector<Step> steps;
  // The rectangles that slabs overhead cut from the wall's top, by station and
  // height, in order. Each reaches above the top, and the first and the last
  // may reach beyond the ends.
  std::vector<Box> notches;
};

// The hole that a node makes in its parent wall, by station and height.
struct Cutout {
  static constexpr std::string_view kName = "_Cutout";

  friend bool operator==(const Cutout&, const Cutout&) = default;

  Ring profile;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_COMPONENTS_H_
