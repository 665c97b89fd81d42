#ifndef LINTEL_ANALYSIS_MARKS_H_
#define LINTEL_ANALYSIS_MARKS_H_

#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "analysis/placed.h"

namespace lintel {

// Maps the id of each door, window and room to the mark by which plans and
// schedules know it, such as "D1", "W2" or "R3". A copy in an array has no
// entry, and goes by its original's mark.
using Marks = absl::flat_hash_map<std::string, std::string>;

// Numbers them from the lowest level up, and across each plan like lines of
// text. A door's or a window's property "mark" replaces its number. The whole
// scene is numbered, whatever the model's scope, so that marks agree between
// files. Fails as BuildRooms does.
absl::StatusOr<Marks> MarksOf(const Model& model);

// True if the node is a door or a window that has a mark.
bool IsScheduled(const PlacedNode& placed);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_MARKS_H_
