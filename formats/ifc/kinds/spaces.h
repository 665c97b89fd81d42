#ifndef LINTEL_FORMATS_IFC_KINDS_SPACES_H_
#define LINTEL_FORMATS_IFC_KINDS_SPACES_H_

#include <optional>

#include "formats/ifc/shapes/faceted.h"
#include "lintel/v1/scene.pb.h"

// Turns the surface of a space into a zone, and back.

namespace lintel::ifc {

// Returns a zone with the plan and the height of `surface`, which is in the
// frame of its parent. If it is no prism over that outline, `ifc.shape` keeps
// it.
std::optional<v1::Node> GuessZone(const Faceted& surface);

// Returns the zone's `ifc.shape`, in its own frame, or nothing if it has no
// sound one that still has its plan and its height.
std::optional<Faceted> KeptShapeOf(const v1::Node& zone);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_KINDS_SPACES_H_
