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

// Returns the slot for a face that has this label.
inline std::string_view SlotOf(FaceLabel label) {
  // A face that lies against a sibling or a layer is hidden, and needs no
  // shingles.
  if ((label & (kSeniorsFace | kBuriedFace)) != 0) return kRoofEdgeSlot;
  if ((label & kTopFace) != 0) return kRoofTopSlot;
  return (label & kWallFace) != 0 ? kRoofWallSlot : kRoofEdgeSlot;
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_LABELS_H_
