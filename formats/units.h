#ifndef LINTEL_FORMATS_UNITS_H_
#define LINTEL_FORMATS_UNITS_H_

#include "lintel/v1/scene.pb.h"

namespace lintel {

// Multiplies every length that the scene's nodes give by `factor`, also those
// that bindings give. Defaults, being in metres already, are left alone, and so
// are models' own corrections. Plugins' components are not scaled, and of the
// scene's resources only `rooms` is.
void ScaleLengths(double factor, v1::Scene& scene);

}  // namespace lintel

#endif  // LINTEL_FORMATS_UNITS_H_
