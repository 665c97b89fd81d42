#ifndef LINTEL_FORMATS_OBJ_OBJ_H_
#define LINTEL_FORMATS_OBJ_OBJ_H_

#include <string>

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "formats/sink.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// An OBJ holds only triangles, in the world's frame, and leaves out zones. The
// writer holds only one part at a time, however often it is repeated.

// Writes a Wavefront OBJ file, in metres with Y up. It has an object for each
// node, and another for a wall's trims. Fails beyond 2 GiB.
absl::Status WriteObj(const Model& model, const v1::ExportOptions& options,
                      Diagnostics& warnings, Sink& sink);
// Returns the MTL file that holds the materials of WriteObj's file.
absl::StatusOr<std::string> WriteMtl(const Model& model);

}  // namespace lintel

#endif  // LINTEL_FORMATS_OBJ_OBJ_H_
