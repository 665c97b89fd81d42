#ifndef LINTEL_FORMATS_SVG_SVG_H_
#define LINTEL_FORMATS_SVG_SVG_H_

#include <string>

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// Returns an SVG file with the options' views, by default the floor plans. They
// stand one below another, all at one scale, which is true on paper.
absl::StatusOr<std::string> WriteSvg(const Model& model,
                                     const v1::ExportOptions& options,
                                     Diagnostics& warnings);

}  // namespace lintel

#endif  // LINTEL_FORMATS_SVG_SVG_H_
