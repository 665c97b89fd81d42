#ifndef LINTEL_FORMATS_PDF_PDF_H_
#define LINTEL_FORMATS_PDF_PDF_H_

#include <string>

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// Returns a PDF file with a sheet for each of the options' views, by default
// all of them. Fails as drawing::Drawings::Of and pdf::Sheets::Of do.
absl::StatusOr<std::string> WritePdf(const Model& model,
                                     const v1::ExportOptions& options,
                                     Diagnostics& warnings);

}  // namespace lintel

#endif  // LINTEL_FORMATS_PDF_PDF_H_
