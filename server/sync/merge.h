#ifndef LINTEL_SERVER_SYNC_MERGE_H_
#define LINTEL_SERVER_SYNC_MERGE_H_

#include "server/sync/outline.h"

namespace lintel {

// `current`, with the changes that turned `base` into `changed`. `base` is
// `current` as a format with less in it holds it, so what that format lacks
// stays as it is, unless what holds it has gone.
Outline Merge(const Outline& current, const Outline& base,
              const Outline& changed);

}  // namespace lintel

#endif  // LINTEL_SERVER_SYNC_MERGE_H_
