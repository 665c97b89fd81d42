#ifndef LINTEL_SYSTEMS_COLUMN_COLUMN_H_
#define LINTEL_SYSTEMS_COLUMN_COLUMN_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Columns, lifted by the slab beneath them.
void RegisterColumn(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COLUMN_COLUMN_H_
