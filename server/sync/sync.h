#ifndef LINTEL_SERVER_SYNC_SYNC_H_
#define LINTEL_SERVER_SYNC_SYNC_H_

#include "absl/status/statusor.h"
#include "kernel/scene/transaction.h"
#include "kernel/schedule/engine.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// The edits that make `current` match `file`, which was read from `format`.
// What the file does not carry, or its format cannot hold, is left as it is, so
// a file that was exported and not changed gives none.
absl::StatusOr<Batch> EditsToMatch(const Engine& engine, const Scene& current,
                                   const Scene& file, v1::Format format);

}  // namespace lintel

#endif  // LINTEL_SERVER_SYNC_SYNC_H_
