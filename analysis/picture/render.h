#ifndef LINTEL_ANALYSIS_PICTURE_RENDER_H_
#define LINTEL_ANALYSIS_PICTURE_RENDER_H_

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "analysis/picture/pixels.h"
#include "lintel/v1/format.pb.h"

namespace lintel::picture {

// Renders the options' view of a model, by default from the south-east. The
// pixels do not depend on the number of threads. Fails for a view that does not
// exist, for a size or samples past their limits, and if the thread's Work is
// halted.
absl::StatusOr<Pixels> Render(const Model& model,
                              const v1::ExportOptions& options,
                              Diagnostics& warnings);

}  // namespace lintel::picture

#endif  // LINTEL_ANALYSIS_PICTURE_RENDER_H_
