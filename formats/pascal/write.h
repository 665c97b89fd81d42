#ifndef LINTEL_FORMATS_PASCAL_WRITE_H_
#define LINTEL_FORMATS_PASCAL_WRITE_H_

#include <string>

#include "absl/status/statusor.h"
#include "formats/pascal/adapt.h"
#include "kernel/schedule/engine.h"

namespace lintel {

// The result of exporting a scene for the Pascal Editor. `adapted` is the scene
// that was written, and `text` is the file.
struct PascalCopy {
  pascal::Adapted adapted;
  std::string text;
  // The scene that importing `text` gives.
  v1::Scene reread;
};

// Writes a scene in the editor's current format, including the fields that were
// imported and not used. Whatever the format cannot hold gets a warning, except
// within disabled nodes. In `scene`, parents must come before their children.
absl::StatusOr<PascalCopy> WritePascal(const Engine& engine, v1::Scene scene,
                                       Diagnostics& warnings);

}  // namespace lintel

#endif  // LINTEL_FORMATS_PASCAL_WRITE_H_
