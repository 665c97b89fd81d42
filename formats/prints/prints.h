#ifndef LINTEL_FORMATS_PRINTS_PRINTS_H_
#define LINTEL_FORMATS_PRINTS_PRINTS_H_

#include <string>

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// Formats for 3D printers. Both hold the solids of print::MakePrint, and fail
// as it does.

// Returns a binary STL file, by default at full size.
absl::StatusOr<std::string> WriteStl(const Model& model,
                                     const v1::ExportOptions& options,
                                     Diagnostics& warnings);
// Returns a 3MF file with a named object for each solid, by default at 1:100.
absl::StatusOr<std::string> Write3mf(const Model& model,
                                     const v1::ExportOptions& options,
                                     Diagnostics& warnings);

}  // namespace lintel

#endif  // LINTEL_FORMATS_PRINTS_PRINTS_H_
