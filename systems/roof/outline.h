#ifndef LINTEL_SYSTEMS_ROOF_OUTLINE_H_
#define LINTEL_SYSTEMS_ROOF_OUTLINE_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "kernel/geometry/polygon.h"
#include "lintel/v1/roofs.pb.h"
#include "systems/roof/outside_walls.h"

// The outline of a roof segment, given or followed, and what each edge carries.

namespace lintel {

// Points of an outline or of its eaves that are nearer than this, in metres,
// become one.
inline constexpr double kShortestRoofEdge = 0.001;

// True if the segment is built over an outline, and not from its `form`.
inline bool HasOutline(const v1::RoofSegment& segment) {
  return segment.has_outline() || segment.follows_walls();
}

// The wall and the slope along an edge of an outline.
struct EdgeProfile {
  // Returns the slope's pitch, or infinity for a gable.
  double steepness() const { return gable ? Box::kFar : pitch; }
  // Returns how far the deck reaches beyond the edge, in plan.
  double reach() const { return half_thickness + overhang; }

  friend bool operator==(const EdgeProfile&, const EdgeProfile&) = default;

  bool gable = false;
  double pitch = 0;
  // Half the thickness of the segment's own wall.
  double half_thickness = 0;
  // How far the deck reaches beyond that wall, in plan.
  double overhang = 0;
  // How far that wall reaches below the segment's foot, to stand on a wall that
  // is lower than the rest.
  double drop = 0;
};

// A straight stretch of an outline, with the roof to its left.
struct OutlineEdge {
  Vec2 direction() const { return Normalized(to - from); }

  Vec2 from;
  Vec2 to;
  EdgeProfile profile;
  // The indices of the edges before and after it in its ring.
  size_t previous;
  size_t next;
};

struct RoofOutline {
  // Resolves the outline that `walls` make, or the segment's own if that is
  // null, less the segment's holes. Returns nothing if it is too tangled.
  static std::optional<RoofOutline> Of(const v1::RoofSegment& segment,
                                       const OutsideWalls* walls);

  // True if no edge is a gable, and all have the segment's pitch and overhang.
  bool IsPlainHip() const;

  // The point of the segment's plan that the shapes below are relative to.
  Vec2 origin;
  // The height in the level at which a segment that follows walls stands, and
  // otherwise zero.
  double foot = 0;
  double area = 0;
  // The profile of an edge that has nothing of its own. Its wall is as thick as
  // the thickest.
  EdgeProfile usual;
  // The pieces in the form that PiecesOf returns, but with a point wherever the
  // profile changes along a straight line.
  std::vector<Shape> pieces;
  // The edges of each piece in turn: of its outline, and then of its holes.
  std::vector<OutlineEdge> edges;
  // The indices of the segment's `edges` that name no part of the outline.
  std::vector<int> unmatched;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_OUTLINE_H_
