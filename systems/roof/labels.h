#ifndef LINTEL_SYSTEMS_ROOF_LABELS_H_
#define LINTEL_SYSTEMS_ROOF_LABELS_H_

#include <string_view>

#include "kernel/geometry/csg/space.h"

// A roof's material slots, and the labels that carry them through booleans.

namespace lintel {

// The slot for the outside of the walls, and the underside of the deck.
inline constexpr std::string_view kRoofEdgeSlot = "edge";
// The slot for the inside of the walls, and the edges of the deck.
inline constexpr std::string_view kRoofWallSlot = "wall";
// The slot for the shingles.
inline constexpr std::string_view kRoofTopSlot = "top";

// Each face has one of these three labels, which selects the slot of the same
// name.
inline constexpr FaceLabel kEdgeFace = 0;
inline constexpr FaceLabel kWallFace = 1;
inline constexpr FaceLabel kTopFace = 2;

// This bit marks a facet of a curved surface, which has no hips.
inline constexpr FaceLabel kCurvedFace = 4;
// These bits mark a face of a sibling roof. Of two roofs the "senior" is the
// larger in plan, or else the one with the lesser id, and the other is the
// "junior". The senior's mesh has the part that they share.
inline constexpr FaceLabel kSeniorsFace = 8;
inline constexpr FaceLabel kJuniorsFace = 16;
// This bit marks a face between two parts of a roof that has layers.
inline constexpr FaceLabel kBuriedFace = 1 << 12;

// The bits from this one up number the segment that a face belongs to, from 1,
// if that segment has materials of its own. Such a face has a slot of its own,
// such as "top.2".
inline constexpr FaceLabel kFirstFinish = 1 << 16;
inline constexpr size_t kMostFinishes = 127;

// Returns the slot for a face that has this label.
std::string_view SlotOf(FaceLabel label);

// True for "top", and for the same slot of any one segment.
inline bool IsShingles(std::string_view slot) {
  return slot.starts_with(kRoofTopSlot);
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_LABELS_H_
