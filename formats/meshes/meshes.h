#ifndef LINTEL_FORMATS_MESHES_MESHES_H_
#define LINTEL_FORMATS_MESHES_MESHES_H_

#include <string>

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "formats/sink.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// Formats that hold only triangles, in the world's frame. They leave out zones.
// The writers hold only one part at a time, however often it is repeated.

// Writes a Wavefront OBJ file, in metres with Y up. It has an object for each
// node, and another for a wall's trims. Fails beyond 2 GiB.
absl::Status WriteObj(const Model& model, const v1::ExportOptions& options,
                      Diagnostics& warnings, Sink& sink);
// Returns the MTL file that holds the materials of WriteObj's file.
absl::StatusOr<std::string> WriteMtl(const Model& model);

// Writes a binary STL file of the closed solids, in millimetres with Z up. An
// `options.scale` of 100 gives a model at 1:100. The minimum corner of the
// bounding box is at the origin. Fails beyond 40 million triangles, or if the
// scale is set and is outside 0.001 to 1,000,000.
absl::Status WriteStl(const Model& model, const v1::ExportOptions& options,
                      Diagnostics& warnings, Sink& sink);

}  // namespace lintel

#endif  // LINTEL_FORMATS_MESHES_MESHES_H_
