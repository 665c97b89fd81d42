#ifndef LINTEL_SERVER_SYNC_SYNC_H_
#define LINTEL_SERVER_SYNC_SYNC_H_

#include "absl/status/statusor.h"
#include "kernel/scene/transaction.h"
#include "kernel/schedule/engine.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// Returns the edits that make `current` match `file`, which was read from a
// file of `format`. Nodes and fields that the file lacks are removed, unless
// its format cannot hold them. Materials stay if it lists none, and other
// resources if it has none at all. A file that was exported from `current` and
// not changed therefore gives no edits.
absl::StatusOr<Batch> EditsToMatch(const Engine& engine, const Scene& current,
                                   const Scene& file, v1::Format format);

}  // namespace lintel

#endif  // LINTEL_SERVER_SYNC_SYNC_H_
