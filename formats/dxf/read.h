#ifndef LINTEL_FORMATS_DXF_READ_H_
#define LINTEL_FORMATS_DXF_READ_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "kernel/scene/diagnostic.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// Returns a building of one level, with the walls, doors, windows and names of
// rooms that a DXF plan has. The drawing's Y becomes -Z.
//
// `patterns` names the layers of the walls, in any case and with * for any
// text. If it is empty, they are those named for walls, or else the only one
// that has lines. `unit` is the file's unit in metres, or nothing to go by the
// file. `warnings` counts what was not understood. Fails for a damaged file,
// and if no layer is found.
absl::StatusOr<v1::Scene> ReadDxf(std::string_view file,
                                  absl::Span<const std::string> patterns,
                                  std::optional<double> unit,
                                  Diagnostics& warnings);

}  // namespace lintel

#endif  // LINTEL_FORMATS_DXF_READ_H_
