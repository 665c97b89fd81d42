#ifndef LINTEL_SERVER_SYNC_OMISSIONS_H_
#define LINTEL_SERVER_SYNC_OMISSIONS_H_

#include "server/sync/outline.h"

namespace lintel {

// Returns the resources of `file`, with what it does not carry taken from
// `current`: the materials, if it lists none; and each field of the Pascal
// Editor's graph that it lacks, such as `collections`.
ResourcesPtr WithOmissionsFilled(const Outline& file,
                                 const v1::Resources& current);

}  // namespace lintel

#endif  // LINTEL_SERVER_SYNC_OMISSIONS_H_
