#ifndef LINTEL_SYSTEMS_BEAM_BEAM_H_
#define LINTEL_SYSTEMS_BEAM_BEAM_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for beams.
Plugin BeamPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_BEAM_BEAM_H_
