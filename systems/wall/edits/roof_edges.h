#ifndef LINTEL_SYSTEMS_WALL_EDITS_ROOF_EDGES_H_
#define LINTEL_SYSTEMS_WALL_EDITS_ROOF_EDGES_H_

#include <string>

#include "systems/wall/edits/plan.h"

// A roof segment that follows walls names them in its `edges`. These functions
// keep such a roof as it is when one of those walls is split or merged.

namespace lintel::plan {

// Gives the new wall `part` the entries of `whole`, from which it was split.
Refusal ShareRoofEdges(const v1::Node& whole, const std::string& part,
                       Draft& draft);

// Takes away the entries of `other`, which is about to be merged into `kept`.
// Refuses unless they are the same as those of `kept`.
Refusal MergeRoofEdges(const v1::Node& kept, const std::string& other,
                       Draft& draft);

}  // namespace lintel::plan

#endif  // LINTEL_SYSTEMS_WALL_EDITS_ROOF_EDGES_H_
