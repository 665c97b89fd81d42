#ifndef LINTEL_SYSTEMS_OPENING_ANCHOR_H_
#define LINTEL_SYSTEMS_OPENING_ANCHOR_H_

#include "lintel/v1/scene.pb.h"

namespace lintel {

// Returns the anchor of a door or a window. Any other node has none.
inline v1::Anchor AnchorOf(const v1::Node& node) {
  return node.has_door() ? node.door().anchor() : node.window().anchor();
}

// Returns the distance of an anchor from the start of a wall of this length.
inline double PlaceOfAnchor(v1::Anchor anchor, double length) {
  if (anchor == v1::ANCHOR_END) return length;
  return anchor == v1::ANCHOR_MIDDLE ? length / 2 : 0;
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_OPENING_ANCHOR_H_
