#ifndef LINTEL_FORMATS_SCOPE_H_
#define LINTEL_FORMATS_SCOPE_H_

#include "absl/status/status.h"
#include "formats/model.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// Hides what lies outside `scope`, but for the nodes that place what is within
// it, which become carriers. Fails if it names no level, or no kind.
absl::Status Restrict(const v1::Scope& scope, Model& model);

}  // namespace lintel

#endif  // LINTEL_FORMATS_SCOPE_H_
