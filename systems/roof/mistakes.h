#ifndef LINTEL_SYSTEMS_ROOF_MISTAKES_H_
#define LINTEL_SYSTEMS_ROOF_MISTAKES_H_

#include <string>

#include "absl/strings/str_cat.h"
#include "systems/roof/outline.h"

// Warnings about the outline of a roof segment, which is `node`.

namespace lintel {

// Warns if the walls that a segment follows enclose nothing. Returns false if
// they give it no outline at all. `walls` is null if their tracing was halted.
template <typename Node>
bool CheckFollowedWalls(Node& node, const OutsideWalls* walls) {
  if (walls == nullptr) return false;
  if (walls->pieces.empty()) {
    node.Warn("walls-enclose-nothing",
              "follows_walls finds no walls round an area; make its roof a "
              "child of the level that has the walls");
    return false;
  }
  if (!walls->closed) {
    node.Warn("walls-enclose-nothing",
              "follows_walls finds a gap in the outside walls, so it spans all "
              "the walls; close the gap, or give it an outline");
  }
  return true;
}

// Warns of each of the segment's `edges` that names no edge of its `outline`,
// which is null for a segment that is built from a form.
template <typename Node>
void CheckEdgesExist(Node& node, const v1::RoofSegment& segment,
                     const RoofOutline* outline) {
  if (outline == nullptr) {
    if (segment.edges().empty()) return;
    return node.Warn("edge-not-found",
                     "edges needs an outline or follows_walls; set one of "
                     "them, or clear edges");
  }
  for (const int i : outline->unmatched) {
    const v1::RoofEdge& edge = segment.edges(i);
    std::string cause = "has an index that is no edge of the outline";
    if (segment.follows_walls() && !edge.has_hole()) {
      cause = edge.has_wall() ? absl::StrCat("names ", edge.wall(),
                                             ", which is no outside wall")
                              : "needs a wall, since the segment follows walls";
    } else if (!edge.has_index()) {
      cause = "needs an index, since its ring is given by points";
    }
    node.Warn("edge-not-found",
              absl::StrCat("edges[", i, "] ", cause, "; correct or remove it"));
  }
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_MISTAKES_H_
