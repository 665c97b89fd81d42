#ifndef LINTEL_SYSTEMS_FIGURES_FIGURES_H_
#define LINTEL_SYSTEMS_FIGURES_FIGURES_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for cameras, labels and sprites.
Plugin FiguresPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FIGURES_FIGURES_H_
