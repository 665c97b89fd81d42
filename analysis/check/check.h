#ifndef LINTEL_ANALYSIS_CHECK_CHECK_H_
#define LINTEL_ANALYSIS_CHECK_CHECK_H_

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "lintel/v1/answers.pb.h"

namespace lintel {

// Holds the visible nodes of a model to the scene's limits, as docs/answers.md
// describes. It is like the other overloads, which answers.h has.
absl::StatusOr<v1::CheckSceneResponse> Answer(
    const Model& model, const v1::CheckSceneRequest& request);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_CHECK_CHECK_H_
