#ifndef LINTEL_FORMATS_PASCAL_UPGRADE_H_
#define LINTEL_FORMATS_PASCAL_UPGRADE_H_

#include "kernel/scene/schema.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// Brings a scene of format version 1 up to date, and returns true if that
// changed it.
//
// Version 1 kept a cabinet, a gutter and the like as a Foreign node, and fields
// such as a column's "supportStyle" as imported ones. They are read now, as
// they would be from a file. A node stays as it is if it would not be valid
// then.
bool UpgradeFromVersion1(const Schema& schema, v1::Scene& scene);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_UPGRADE_H_
