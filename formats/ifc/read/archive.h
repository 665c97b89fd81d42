#ifndef LINTEL_FORMATS_IFC_READ_ARCHIVE_H_
#define LINTEL_FORMATS_IFC_READ_ARCHIVE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lintel::ifc {

inline bool IsZip(std::string_view bytes) {
  return bytes.starts_with("PK\3\4");
}

// Returns the one IFC file in a ZIP archive. Fails if it would be over 100
// times as large as the archive, or over StepFile::kMaxBytes.
absl::StatusOr<std::string> Unzip(std::string_view bytes);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_ARCHIVE_H_
