#ifndef LINTEL_ANALYSIS_ROOMS_H_
#define LINTEL_ANALYSIS_ROOMS_H_

#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "analysis/model.h"

namespace lintel {

// Finds the model's rooms, unless it omits them. Fails if the work is stopped
// or goes past a limit. It must succeed before RoomsOn is called.
absl::Status BuildRooms(const Model& model);

// Returns the rooms of `level`, even if the scene has no RoomOptions, or none
// if `model.omits_rooms`. An array's copy of a level gives the rooms of the
// original. The rooms are sorted by their centres' z, to a millimetre, and then
// by x. The pointers are valid as long as the model's snapshot.
std::vector<const v1::Node*> RoomsOn(const Model& model,
                                     const ModelNode& level);

// Returns the ids of the walls of `level` that have a face outside every room,
// or none if `model.omits_rooms`. They are valid as long as the snapshot.
std::vector<std::string_view> OutsideWallsOn(const Model& model,
                                             const ModelNode& level);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_ROOMS_H_
