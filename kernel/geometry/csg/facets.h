#ifndef LINTEL_KERNEL_GEOMETRY_CSG_FACETS_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_FACETS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/csg/planes.h"

namespace lintel::csg {

// A convex piece of a solid's surface, whose corners a Facets holds. The solid
// lies inside `plane`.
struct Facet {
  PlaneId plane;
  FaceLabel label;
  uint32_t first_corner;
  uint32_t corner_count;
};

// The corner of a facet, and the edge that leaves it. Corners run
// counter-clockwise about the normal of Unsigned(plane), whichever way the
// facet faces.
struct Corner {
  // The approximate point where the facet's plane, `edge` and the previous edge
  // meet.
  Vec3 point;
  // The facet lies inside this plane.
  PlaneId edge;
};

// Makes and cuts facets exactly, and stores their corners.
class Facets {
 public:
  enum class Position { kInside, kOutside, kAcross };

  struct Halves {
    Facet inside;
    Facet outside;
  };

  // `planes` must outlive this.
  explicit Facets(const Planes& planes) : planes_(planes) {}

  // Returns the facet's corners. The span is valid until the next facet is
  // made.
  absl::Span<const Corner> CornersOf(const Facet& facet) const {
    return {corners_.data() + facet.first_corner, facet.corner_count};
  }
  Box3 BoundsOf(const Facet& facet) const;

  // Returns the part of `plane` that is within the bounds and inside every
  // other plane of `cell`, if there is any.
  std::optional<Facet> Section(PlaneId plane, FaceLabel label,
                               absl::Span<const PlaneId> cell);

  // Tells where `facet` lies against a plane other than its own.
  Position Locate(const Facet& facet, PlaneId plane) const;

  // Cuts a facet that lies across `plane`.
  Halves Split(const Facet& facet, PlaneId plane);

  // Release(mark()) forgets the facets made between the two calls.
  uint32_t mark() const { return used_; }
  void Release(uint32_t mark) { used_ = mark; }
  // Releases as Release does, but spares `kept`, which it moves and may
  // reorder.
  void ReleaseAllBut(uint32_t mark, absl::Span<Facet> kept);

 private:
  // Returns the side of `plane` that a corner is on, as Planes::Side does.
  int SideOf(const Facet& facet, uint32_t corner, PlaneId plane) const;
  // Returns room for `count` more corners, without yet counting them as used.
  Corner* Reserve(uint32_t count);
  // Returns the facet whose corners run from the last one used to `end`.
  Facet Finish(Facet like, const Corner* end);
  Facet WholeSection(PlaneId plane, FaceLabel label);

  const Planes& planes_;
  // The corners of all facets. Only the first `used_` are in use.
  std::vector<Corner> corners_;
  uint32_t used_ = 0;
};

}  // namespace lintel::csg

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_FACETS_H_
