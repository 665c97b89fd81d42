#ifndef LINTEL_SYSTEMS_ELEMENT_ELEMENT_H_
#define LINTEL_SYSTEMS_ELEMENT_ELEMENT_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for building elements whose shapes are fixed meshes.
Plugin ElementPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ELEMENT_ELEMENT_H_
