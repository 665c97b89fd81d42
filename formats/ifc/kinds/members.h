#ifndef LINTEL_FORMATS_IFC_KINDS_MEMBERS_H_
#define LINTEL_FORMATS_IFC_KINDS_MEMBERS_H_

#include <optional>

#include "formats/ifc/shapes/faceted.h"
#include "lintel/v1/scene.pb.h"

// Guesses the parameters of slabs, columns and beams from their
// surfaces, which are in the frame of their parent. Each function returns a
// node with only its kind and its transform, or nothing if the surface plainly
// is no such thing. Only building the node can tell whether the guess is right.

namespace lintel::ifc {

std::optional<v1::Node> GuessSlab(const Faceted& surface);
std::optional<v1::Node> GuessColumn(const Faceted& surface);
std::optional<v1::Node> GuessBeam(const Faceted& surface);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_KINDS_MEMBERS_H_
