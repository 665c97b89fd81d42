#ifndef LINTEL_KERNEL_GEOMETRY_ARRANGEMENT_H_
#define LINTEL_KERNEL_GEOMETRY_ARRANGEMENT_H_

#include <cstdint>
#include <vector>

#include "kernel/geometry/polygon.h"
#include "kernel/geometry/vector.h"
#include "kernel/geometry/work.h"

namespace lintel {

// The number of times that a shape's outline, and its holes, wind round a
// point.
struct Winding {
  friend Winding operator+(Winding a, Winding b) {
    return {a.outline + b.outline, a.holes + b.holes};
  }
  friend Winding operator-(Winding a) { return {-a.outline, -a.holes}; }
  friend bool operator==(Winding, Winding) = default;

  int outline = 0;
  int holes = 0;
};

// Turns any set of closed polylines into a planar graph with no tiny features.
//
// An exact arrangement would keep the slivers that rounding to float later
// breaks. This one snaps them shut, and so needs only double arithmetic.
class Arrangement {
 public:
  struct Segment {
    // The indices of the end points. After Settle, `low < high`.
    uint32_t low;
    uint32_t high;
    // The change in winding on crossing the segment from its right to its left.
    Winding step;
  };

  // Points that are less than `feature_size` apart in both x and y become one.
  explicit Arrangement(double feature_size) : feature_size_(feature_size) {}

  void AddRing(RingView ring, Winding step);
  void AddEdge(Vec2 from, Vec2 to, Winding step);

  // Welds and splits until segments meet only at their ends. Returns false if
  // that does not happen within a fixed number of rounds, or if the thread's
  // Work is halted. Segments that coincide are summed, and are dropped if their
  // steps cancel.
  bool Settle();

  // After Settle, points are sorted by x and then y, and segments by their
  // ends.
  const std::vector<Vec2>& points() const { return points_; }
  const std::vector<Segment>& segments() const { return segments_; }

 private:
  struct Cut {
    uint32_t segment;
    uint32_t point;
    double along;
  };

  void WeldPoints();
  void MergeSegments();
  void FindCuts();
  bool CutIfNear(uint32_t segment, uint32_t point);
  void CutIfCrossing(uint32_t first, uint32_t second);
  void AddCut(uint32_t segment, uint32_t point);
  void ApplyCuts();

  double feature_size_;
  WorkingMemory memory_;
  std::vector<Vec2> points_;
  std::vector<Segment> segments_;
  std::vector<Cut> cuts_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_ARRANGEMENT_H_
