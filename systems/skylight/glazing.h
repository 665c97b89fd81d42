#ifndef LINTEL_SYSTEMS_SKYLIGHT_GLAZING_H_
#define LINTEL_SYSTEMS_SKYLIGHT_GLAZING_H_

#include "lintel/v1/roof_fixtures.pb.h"
#include "systems/common/assembly.h"

namespace lintel {

// Adds all of a skylight that lies on its curb, whose top is at the height
// `base`: the glass, and the sashes and bars that hold it.
void AddGlazing(const v1::Skylight& skylight, double base, Assembly& parts);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SKYLIGHT_GLAZING_H_
