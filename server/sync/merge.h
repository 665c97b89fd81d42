#ifndef LINTEL_SERVER_SYNC_MERGE_H_
#define LINTEL_SERVER_SYNC_MERGE_H_

#include "server/sync/outline.h"

namespace lintel {

// Merges three ways: returns `current` with the changes that turned `base` into
// `changed`.
//
// For example, `current` is a session, `base` is what exporting it to the
// Pascal Editor and reading it back gives, and `changed` is the file that the
// editor saved. Whatever the export loses, such as a node's motion, is in
// neither `base` nor `changed`. It therefore stays, unless the file deletes its
// node or an ancestor, or changes its kind. A node whose parent the export
// changed, as by removing a group, and that the file then moves, keeps only its
// motion, extensions and bindings from `current`.
Outline Merge(const Outline& current, const Outline& base,
              const Outline& changed);

}  // namespace lintel

#endif  // LINTEL_SERVER_SYNC_MERGE_H_
