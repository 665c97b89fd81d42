#ifndef LINTEL_FORMATS_PASCAL_LOSSES_H_
#define LINTEL_FORMATS_PASCAL_LOSSES_H_

#include "kernel/scene/diagnostic.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// Warns of everything that an export lost. `written` is the scene that was
// exported, and `reread` is the result of reading that file back. They are
// compared field by field through reflection, so even a field that the writer
// does not know is reported.
void ReportLosses(const v1::Scene& written, const v1::Scene& reread,
                  Diagnostics& warnings);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_LOSSES_H_
