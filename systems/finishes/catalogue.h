#ifndef LINTEL_SYSTEMS_FINISHES_CATALOGUE_H_
#define LINTEL_SYSTEMS_FINISHES_CATALOGUE_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Returns a material for each id of the Pascal Editor's library, such as
// "library:preset-sage".
Materials StandardCatalogue();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FINISHES_CATALOGUE_H_
