#ifndef LINTEL_SYSTEMS_COLUMN_COLUMN_H_
#define LINTEL_SYSTEMS_COLUMN_COLUMN_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Columns: a shaft between a base and a capital, lifted by the slab beneath.
Plugin ColumnPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COLUMN_COLUMN_H_
