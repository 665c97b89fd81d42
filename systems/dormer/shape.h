#ifndef LINTEL_SYSTEMS_DORMER_SHAPE_H_
#define LINTEL_SYSTEMS_DORMER_SHAPE_H_

#include <memory>
#include <optional>
#include <string_view>

#include "lintel/v1/roof_fixtures.pb.h"
#include "systems/fixture/site.h"

namespace lintel {

// The slots of the shingles, of the walls and ceiling, and of the deck's edges.
inline constexpr std::string_view kDormerTopSlot = "top";
inline constexpr std::string_view kDormerWallSlot = "wall";
inline constexpr std::string_view kDormerEdgeSlot = "edge";

// Returns the pitch of a dormer's roof, whether or not it has one of its own.
double PitchOf(const v1::Dormer& dormer, const Seat& seat);

// A dormer in its own frame: a small roof segment, whose walls reach down to
// the roof that it stands on.
struct DormerShape {
  static constexpr std::string_view kName = "_DormerShape";

  struct Solids {
    // All of the dormer that is above the outer surface of its segment, with
    // the space that it encloses.
    Solid body;
    // The space between its walls and under its deck, down into the segment.
    Solid interior;
  };

  // Returns nothing if the dormer's eaves are below the whole segment, or its
  // walls leave no space between them.
  static std::optional<DormerShape> Of(const v1::Dormer& dormer,
                                       const FixtureSite& site);

  // `placement` is the dormer's, and `host` must be placed to match.
  Solids Build(const SegmentSolids& host, const Matrix& placement,
               Csg& csg) const;

  // Returns a box that holds the dormer.
  Box3 Extent() const;
  // Returns the outer faces of the walls, counter-clockwise in plan.
  Ring Footprint() const;

  const Box& Shown() const { return walls; }

  friend bool operator==(const DormerShape& a, const DormerShape& b) {
    return a.roof->digest() == b.roof->digest() &&
           a.roof_frame == b.roof_frame && a.walls == b.walls &&
           a.cut_off == b.cut_off;
  }

  // The dormer's own roof, which is never null, and its place in the dormer.
  std::shared_ptr<const SegmentShape> roof;
  Matrix roof_frame;
  // The outer faces of the walls in plan.
  Box walls;
  double wall_thickness;
  // True if the dormer runs into the slope. Its roof is then made longer than
  // its walls and is cut off at their back, so that it has no hip there.
  bool cut_off;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_DORMER_SHAPE_H_
