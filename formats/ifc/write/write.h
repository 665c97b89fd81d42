#ifndef LINTEL_FORMATS_IFC_WRITE_WRITE_H_
#define LINTEL_FORMATS_IFC_WRITE_WRITE_H_

#include <string>

#include "absl/status/statusor.h"
#include "analysis/model.h"

namespace lintel {

// Returns the model as IFC4, as docs/ifc.md describes. Walls, slabs, columns
// and beams are extrusions where their shapes allow, and all else is triangles.
absl::StatusOr<std::string> WriteIfc(const Model& model);

}  // namespace lintel

#endif  // LINTEL_FORMATS_IFC_WRITE_WRITE_H_
