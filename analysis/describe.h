#ifndef LINTEL_ANALYSIS_DESCRIBE_H_
#define LINTEL_ANALYSIS_DESCRIBE_H_

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "lintel/v1/answers.pb.h"

namespace lintel {

// Describes a model in at most the request's number of bytes. It is like the
// other overloads, which answers.h has. Fails for a room that does not exist.
absl::StatusOr<v1::DescribeSceneResponse> Answer(
    const Model& whole, const v1::DescribeSceneRequest& request);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_DESCRIBE_H_
