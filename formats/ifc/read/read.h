#ifndef LINTEL_FORMATS_IFC_READ_READ_H_
#define LINTEL_FORMATS_IFC_READ_READ_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "kernel/scene/diagnostic.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

struct Engine;

// The code of the warning that a file ends too soon.
inline constexpr std::string_view kIfcCutOff = "ifc-cut-off";

// True if `bytes` begin as an IFC file or a ZIP archive does. Text must be
// UTF-8 with no byte order mark.
bool LooksLikeIfc(std::string_view bytes);

// Reads an IFC2X3, IFC4 or IFC4X3 file, plain or zipped, as docs/ifc.md
// describes. Whatever cannot be read gets a warning with its entity's number,
// and the rest is kept. `warnings` also gets a note for each class, which says
// what its products became. Runs on the caller's TBB arena, and ends soon if
// the thread's Work is stopped.
absl::StatusOr<v1::Scene> ReadIfc(const Engine& engine, std::string_view bytes,
                                  Diagnostics& warnings);

}  // namespace lintel

#endif  // LINTEL_FORMATS_IFC_READ_READ_H_
