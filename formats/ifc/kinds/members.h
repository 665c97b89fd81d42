#ifndef LINTEL_FORMATS_IFC_KINDS_MEMBERS_H_
#define LINTEL_FORMATS_IFC_KINDS_MEMBERS_H_

#include <optional>

#include "formats/ifc/shapes/faceted.h"
#include "lintel/v1/scene.pb.h"

// Guesses the parameters of slabs, columns, beams and zones from their
// surfaces, which are in the frame of their parent. Each function returns a
// node with only its kind and its transform, or nothing if the surface plainly
// is no such thing. Only building the node can tell whether the guess is right.

namespace lintel::ifc {

std::optional<v1::Node> GuessSlab(const Faceted& surface);
std::optional<v1::Node> GuessColumn(const Faceted& surface);
std::optional<v1::Node> GuessBeam(const Faceted& surface);
// The zone has the plan of the space, whatever shape its top has.
std::optional<v1::Node> GuessZone(const Faceted& surface);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_KINDS_MEMBERS_H_
