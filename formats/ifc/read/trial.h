#ifndef LINTEL_FORMATS_IFC_READ_TRIAL_H_
#define LINTEL_FORMATS_IFC_READ_TRIAL_H_

#include <deque>

#include "absl/status/status.h"
#include "formats/ifc/read/drafts.h"
#include "kernel/schedule/engine.h"

namespace lintel::ifc {

// Settles the node of each draft. It builds the nodes, compares each with the
// file's surface, and goes on to the next way for those that differ. So a draft
// that ends with a node is reproduced by it, as docs/ifc.md defines that. Fails
// only if the thread's Work is stopped.
absl::Status SettleDrafts(const Engine& engine,
                          const SpatialStructure& structure, Palette& palette,
                          std::deque<Draft>& drafts);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_TRIAL_H_
