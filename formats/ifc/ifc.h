#ifndef LINTEL_FORMATS_IFC_IFC_H_
#define LINTEL_FORMATS_IFC_IFC_H_

#include <string>

#include "absl/status/statusor.h"
#include "analysis/model.h"

namespace lintel {

// Returns the model as IFC4 in the Reference View: elements are meshes with
// their holes already cut. An element's GlobalId is derived from its node's id,
// and its tag is that id.
absl::StatusOr<std::string> WriteIfc(const Model& model);

}  // namespace lintel

#endif  // LINTEL_FORMATS_IFC_IFC_H_
