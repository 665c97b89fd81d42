#ifndef LINTEL_FORMATS_GLTF_GLB_H_
#define LINTEL_FORMATS_GLTF_GLB_H_

#include "absl/status/status.h"
#include "analysis/model.h"
#include "formats/sink.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// Writes binary glTF 2.0, with nothing quantised. Compression loses nothing.
//
// Each visible node is a glTF node with `extras.id` and `extras.kind`, and its
// parts are children without them. Zones' borders are written only with
// `options.zone_borders`. PROFILE_PASCAL leaves out zones' meshes, and writes
// the Pascal Editor's extras and names of kinds. Equal meshes are stored once.
// Equal models give equal bytes. Fails only beyond the format's limit of 4 GiB.
absl::Status WriteGlb(const Model& model, const v1::ExportOptions& options,
                      Diagnostics& warnings, Sink& out);

}  // namespace lintel

#endif  // LINTEL_FORMATS_GLTF_GLB_H_
