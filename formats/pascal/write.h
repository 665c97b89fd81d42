#ifndef LINTEL_FORMATS_PASCAL_WRITE_H_
#define LINTEL_FORMATS_PASCAL_WRITE_H_

#include <string>

#include "absl/status/statusor.h"
#include "formats/pascal/adapt.h"
#include "kernel/schedule/engine.h"

namespace lintel {

// A scene as the editor would have it.
struct PascalCopy {
  pascal::Adapted adapted;
  std::string text;
  // What the reader makes of the text.
  v1::Scene reread;
};

// In the editor's current format, with all that was imported and not used. What
// the format cannot hold gets a warning. Parents must come before their
// children.
absl::StatusOr<PascalCopy> WritePascal(const Engine& engine, v1::Scene scene,
                                       Diagnostics& warnings);

}  // namespace lintel

#endif  // LINTEL_FORMATS_PASCAL_WRITE_H_
