#ifndef LINTEL_FORMATS_PASCAL_LOSSES_H_
#define LINTEL_FORMATS_PASCAL_LOSSES_H_

#include "kernel/scene/diagnostic.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// Warns of each field that means something else in `reread`, which is what the
// reader makes of the file that `written` was written as. So nothing can be
// left out in silence, not even a field that the writer has never heard of.
void ReportLosses(const v1::Scene& written, const v1::Scene& reread,
                  Diagnostics& warnings);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_LOSSES_H_
