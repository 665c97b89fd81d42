#ifndef LINTEL_ANALYSIS_ANSWERS_H_
#define LINTEL_ANALYSIS_ANSWERS_H_

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "lintel/v1/answers.pb.h"

namespace lintel {

// The answers to the requests of answers.proto, but for their revisions. Each
// holds whatever the scene has switched on. They may run on any thread.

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

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_ANSWERS_H_
