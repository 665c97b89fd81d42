#ifndef LINTEL_KERNEL_GEOMETRY_ENVELOPE_H_
#define LINTEL_KERNEL_GEOMETRY_ENVELOPE_H_

#include <optional>
#include <vector>

#include "kernel/geometry/polygon.h"
#include "kernel/geometry/surface_cell.h"

namespace lintel {

// Tracks the lowest of some flat surfaces at each point of a plan.
class LowerEnvelope {
 public:
  // Starts with no surface anywhere over `plan`.
  explicit LowerEnvelope(const Shape& plan);

  // Adds a level surface.
  void Add(const Shape& shape, double height);
  // Adds a triangle. One that is upright has no effect.
  void Add(const Vec3& a, const Vec3& b, const Vec3& c);
  void Add(const SurfaceCell& cell);
  // Keeps the surfaces so far: later ones count only where there is none yet.
  void Settle();

  // Returns the share of the plan that has some surface, from 0 to 1.
  double CoveredShare() const;
  // Returns the mean height, with `uncovered` wherever there is no surface.
  double MeanHeight(double uncovered) const;
  // Returns the height at which level surfaces are lowest over the largest
  // area, or nothing if no level surface is lowest anywhere.
  std::optional<double> CommonestHeight() const;
  // Returns the share of the plan that is at least as high as `height`, with
  // `uncovered` wherever there is no surface.
  double ShareAbove(double height, double uncovered) const;
  // Returns cells that tile the plan, with `uncovered` likewise.
  std::vector<SurfaceCell> Cells(double uncovered) const;

 private:
  using Plane = HeightPlane;
  struct Cell {
    // The cell's outline, which is convex and counter-clockwise.
    Ring ring;
    Box bounds;
    std::optional<Plane> plane;
    bool settled = false;
  };

  std::vector<Ring> ConvexPiecesOf(const Shape& shape) const;
  void Lower(RingView convex, const Plane& plane);

  // Points are stored relative to this origin, for precision.
  Vec2 origin_;
  Box bounds_;
  // The cells, which tile the plan.
  std::vector<Cell> cells_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_ENVELOPE_H_
