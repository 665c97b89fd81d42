#ifndef LINTEL_SYSTEMS_COLUMN_COLUMN_H_
#define LINTEL_SYSTEMS_COLUMN_COLUMN_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Columns: a shaft between a base and a capital, lifted by the slab beneath.
void RegisterColumn(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COLUMN_COLUMN_H_
