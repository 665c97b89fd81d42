#ifndef LINTEL_SYSTEMS_WALL_COVER_H_
#define LINTEL_SYSTEMS_WALL_COVER_H_

#include <optional>
#include <vector>

#include "kernel/geometry/envelope.h"
#include "systems/roof/deck.h"
#include "systems/wall/footprint.h"
#include "systems/wall/roofline.h"

namespace lintel {

// Decides which roof segments are over a wall, and finds the top that they give
// it.
//
// A segment that only runs into the wall, as a garage's does into the side of a
// house, must not cut it. So the segment that covers most of the centreline
// decides wherever it lies, and the others only where it does not. Where a wall
// runs on from under one segment to under another, the first one's overhang
// gives way to the second.
class WallCover {
 public:
  // The wall's components must outlive this object. If `rises`, the wall has
  // TOP_ROOF.
  WallCover(const WallAxis& axis, const WallFootprint& footprint,
            const WallSpan& span, bool rises);

  // Adds a roof whose parent's frame is `lift` above the wall's level.
  void Add(const RoofDeck& deck, double lift);

  // Returns the height, above the wall's base, of the lowest foot of a segment
  // near it.
  double lowest_foot() const { return lowest_foot_; }

  // Returns nothing if the roofs leave the wall as it is.
  std::optional<WallRoofline> Roofline() const;

 private:
  // A segment's underside, in the wall's frame.
  struct Segment {
    std::vector<SurfaceCell> cells;
    Box3 bounds;
    // The stations between which it lies over the centreline, with and without
    // its overhangs.
    Interval stations;
    Interval body;
    // The share of the centreline that it covers, and its mean height there.
    double share;
    double height;
  };

  void AddSegment(const Underside& underside, const Matrix& placement);
  std::vector<SurfaceCell> CellsNear(absl::Span<const Underside::Facet> facets,
                                     const Matrix& placement) const;
  void AddBodies(absl::Span<const Segment* const> ranked,
                 LowerEnvelope& top) const;
  bool IsLeanTo(const Segment& segment) const;
  std::vector<const Segment*> Ranked() const;
  std::vector<SurfaceCell> TopCells() const;
  Interval HeightsOverFootprint(absl::Span<const SurfaceCell> cells) const;

  const WallAxis& axis_;
  const WallSpan& span_;
  const bool rises_;
  Ring footprint_;
  // The part of the wall's plan for which its top is found.
  Box reach_;
  std::vector<Segment> segments_;
  double lowest_foot_ = Box::kFar;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_COVER_H_
