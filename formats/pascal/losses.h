#ifndef LINTEL_FORMATS_PASCAL_LOSSES_H_
#define LINTEL_FORMATS_PASCAL_LOSSES_H_

#include "kernel/scene/diagnostic.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// Warns of what an export lost. `written` is the scene that was exported, and
// `reread` is the result of reading that file back. Materials and each kind's
// own message are compared through reflection, so even a field that the writer
// does not know is reported. Node's other fields, such as `motion`, are checked
// from a fixed list. Names, imported fields and disabled nodes are not
// compared.
void ReportLosses(const v1::Scene& written, const v1::Scene& reread,
                  Diagnostics& warnings);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_LOSSES_H_
