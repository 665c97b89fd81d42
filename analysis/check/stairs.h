#ifndef LINTEL_ANALYSIS_CHECK_STAIRS_H_
#define LINTEL_ANALYSIS_CHECK_STAIRS_H_

#include <vector>

#include "analysis/check/survey.h"

namespace lintel::check {

// A stair, by the level faces of its meshes, so that an imported one counts
// too.
struct Stair {
  // A step or a landing.
  struct Tread {
    Vec3 middle;
    double area;
    // Its plan is within the hull of these points.
    Ring corners;
  };

  const PlacedNode* node;
  // At least two, from the lowest up.
  std::vector<Tread> treads;
};

std::vector<Stair> StairsOf(const Survey& survey);

// Checks a stair's risers, going, width and headroom, and the way off each of
// its ends.
void CheckStair(const Stair& stair, Survey& survey);

}  // namespace lintel::check

#endif  // LINTEL_ANALYSIS_CHECK_STAIRS_H_
