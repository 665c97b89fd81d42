#ifndef LINTEL_SYSTEMS_SLAB_EDGE_NEIGHBOURS_H_
#define LINTEL_SYSTEMS_SLAB_EDGE_NEIGHBOURS_H_

#include "absl/container/inlined_vector.h"
#include "kernel/geometry/polygon.h"
#include "systems/slab/components.h"
#include "systems/wall/components.h"

namespace lintel {

// A stretch of a slab's edge, and how far it moves into the slab. A negative
// inset moves it out.
struct EdgeRun {
  Interval span;
  double inset;
};
using EdgeRuns = absl::InlinedVector<EdgeRun, 2>;

// Works out how far each stretch of a slab's edge moves to meet the walls and
// slabs beside it. Along a wall, the edge moves to the wall's far face. If
// another slab lies across the wall, the edge moves to the centreline if the
// two are level, and to the near face if the other is higher. With no wall, two
// slabs up to 50 mm apart meet halfway.
//
// Coordinates are in the edge's frame: x along it, and y into the slab.
class EdgeNeighbours {
 public:
  // The slab lies to the left of the edge, and its top is at `elevation`.
  EdgeNeighbours(Vec2 start, Vec2 end, double elevation);

  // Returns the box outside which nothing affects the edge. It grows as walls
  // are added.
  Box Reach() const;

  // Adds a wall or a slab near the edge. All walls must be added before any
  // slab. Of two that match equally well, the earlier wins. A slab that is
  // floating() is ignored.
  void Add(const WallAxis& wall);
  void Add(const SlabPlan& other);

  // Returns stretches that cover the whole edge, in order.
  EdgeRuns Runs() const;

 private:
  // How much of a span a line runs beside, and how far from the edge.
  struct Contact {
    double length = 0;
    double y = 0;
  };
  // A line segment in the edge's frame, with `from.x <= to.x`.
  struct Line {
    Contact Beside(Interval span) const;

    Vec2 from;
    Vec2 to;
  };
  struct Wall {
    Contact Beside(Interval span) const;

    absl::InlinedVector<Line, 1> pieces;
    double half_thickness;
  };
  // An edge of another slab that faces this one.
  struct Neighbour {
    Line line;
    double elevation;
    // True if the other edge is close enough to meet this one with no wall
    // between.
    bool abuts;
  };
  enum class Target { kStay, kFarFace, kCentreline, kNearFace, kHalfway };
  // Where a stretch of the edge moves to. `wall` is null if no wall runs along
  // it.
  struct EdgeMove {
    const Wall* wall;
    Target target;
    double inset;
  };

  Line ToLine(Vec2 a, Vec2 b) const;
  absl::InlinedVector<double, 8> Breaks() const;
  const Wall* WallAlong(Interval span) const;
  const Neighbour* NeighbourAlong(Interval span, const Wall* wall) const;
  EdgeMove MoveOf(Interval span) const;

  Vec2 start_;
  Vec2 end_;
  Vec2 direction_;
  double length_;
  double elevation_;
  double reach_;
  absl::InlinedVector<Wall, 2> walls_;
  absl::InlinedVector<Neighbour, 2> neighbours_;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SLAB_EDGE_NEIGHBOURS_H_
