#ifndef LINTEL_FORMATS_DXF_WRITE_H_
#define LINTEL_FORMATS_DXF_WRITE_H_

#include <string>

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// Returns a DXF file with the options' views, by default the floor plans, at
// full size in millimetres or inches. The first has its true coordinates, with
// the scene's -Z as Y, and the rest stand in a row to its right.
absl::StatusOr<std::string> WriteDxf(const Model& model,
                                     const v1::ExportOptions& options,
                                     Diagnostics& warnings);

}  // namespace lintel

#endif  // LINTEL_FORMATS_DXF_WRITE_H_
