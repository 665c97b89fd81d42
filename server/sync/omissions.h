#ifndef LINTEL_SERVER_SYNC_OMISSIONS_H_
#define LINTEL_SERVER_SYNC_OMISSIONS_H_

#include "server/sync/outline.h"

namespace lintel {

// Returns the resources of `file`, with those that it omits taken from
// `current`. The current materials stay if the file lists none, except unused
// ones that an import generated from nodes' own fields. Each top-level field of
// a Pascal Editor file, such as "collections", stays if `file` lacks it.
// Options and other resources stay only if the file has no resources at all.
ResourcesPtr WithOmissionsFilled(const Outline& file,
                                 const v1::Resources& current);

}  // namespace lintel

#endif  // LINTEL_SERVER_SYNC_OMISSIONS_H_
