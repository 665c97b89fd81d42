#ifndef LINTEL_KERNEL_GEOMETRY_SLICES_H_
#define LINTEL_KERNEL_GEOMETRY_SLICES_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/region.h"

namespace lintel {

// A region, cut by upright lines at given values of x, its *stations*.
//
// Wherever the boundary meets a station there is one *knot*. Knots are numbered
// by station, and upward within a station.
class Slices {
 public:
  struct Knot {
    double y;
    uint32_t station;
    // An edge that the knot lies on.
    uint32_t edge;
    // True if the region fills the gap above the knot just to the left of the
    // station, and just to the right of it.
    bool left;
    bool right;
  };

  // The stations at an edge's ends, in order. They are equal for an upright
  // edge.
  struct Reach {
    uint32_t first;
    uint32_t last;
  };

  // `stations` is sorted, and holds the x of every point of `region`, which
  // must outlive this object.
  Slices(const Region& region, absl::Span<const double> stations);

  const Region& region() const { return region_; }
  const std::vector<Knot>& knots() const { return knots_; }
  Reach reach(uint32_t edge) const { return edges_[edge].reach; }
  bool RunsRight(uint32_t edge) const {
    const auto [from, to] = region_.edges[edge];
    return region_.points[from].x < region_.points[to].x;
  }

  // Returns the station's first knot. Its knots run up to the next station's
  // first.
  uint32_t FirstKnot(uint32_t station) const { return first_knot_[station]; }

  // Returns the knot where an edge that is not upright meets a station within
  // its reach.
  uint32_t KnotOn(uint32_t edge, uint32_t station) const {
    const Crossings& crossings = edges_[edge];
    return crossing_knots_[crossings.offset + station - crossings.reach.first];
  }

  // Replaces `boundary` with that of the part of the region between two
  // stations, as edges between knots. It has a corner at every knot that it
  // passes on those two stations, and elsewhere only at the region's own.
  void Clip(Reach between, std::vector<Edge>& boundary) const;

 private:
  struct Crossings {
    Reach reach;
    // The index of the edge's first entry in `crossing_knots_`. It has one for
    // each station, or one for each end if it is upright.
    uint32_t offset;
  };
  struct Crossing;

  std::vector<Crossing> FindCrossings(absl::Span<const double> stations);
  void MergeIntoKnots(const std::vector<Crossing>& crossings);

  const Region& region_;
  std::vector<Crossings> edges_;
  std::vector<uint32_t> crossing_knots_;
  std::vector<Knot> knots_;
  std::vector<uint32_t> first_knot_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_SLICES_H_
