#ifndef LINTEL_ANALYSIS_ANSWERS_H_
#define LINTEL_ANALYSIS_ANSWERS_H_

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "lintel/v1/answers.pb.h"

namespace lintel {

// Each overload answers one request of answers.proto, and leaves `revision` for
// the caller to set. Rooms and clashes are found whether or not the scene has
// them switched on. The model must have a snapshot. Safe to call from any
// thread. Once the thread's Work is stopped, an answer may be incomplete.
absl::StatusOr<v1::ComputeQuantitiesResponse> Answer(
    const Model& model, const v1::ComputeQuantitiesRequest& request);
absl::StatusOr<v1::FindRoomsResponse> Answer(
    const Model& model, const v1::FindRoomsRequest& request);
absl::StatusOr<v1::FindClashesResponse> Answer(
    const Model& model, const v1::FindClashesRequest& request);
absl::StatusOr<v1::CheckPlacementResponse> Answer(
    const Model& model, const v1::CheckPlacementRequest& request);
absl::StatusOr<v1::CastRayResponse> Answer(const Model& model,
                                           const v1::CastRayRequest& request);

// Returns the clashes among the warnings of a world that has them switched on.
Diagnostics ClashesIn(const World& world);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_ANSWERS_H_
