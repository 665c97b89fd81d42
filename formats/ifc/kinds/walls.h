#ifndef LINTEL_FORMATS_IFC_KINDS_WALLS_H_
#define LINTEL_FORMATS_IFC_KINDS_WALLS_H_

#include <optional>

#include "formats/ifc/shapes/curves.h"
#include "formats/ifc/shapes/faceted.h"
#include "kernel/geometry/centreline.h"
#include "lintel/v1/elements.pb.h"

// Guesses the parameters of a wall from its surface, which is in the frame of
// its level.

namespace lintel::ifc {

// Returns a surface as it would be if `line` were straight: X is the distance
// along the line, Y the height above `base`, and Z the distance to its left.
Faceted Straightened(Faceted surface, const Centreline& line, double base);

// Returns the distances along a straightened wall between which it has both
// faces.
Interval FullyThick(const Faceted& straightened);

// Returns a wall that stands on the ground, with its line, its thickness and
// its height. `axis` is the file's, and may be empty. If that runs along a
// face, so does the wall's line. Its ends are where the surface's are.
std::optional<v1::Wall> GuessWall(const Faceted& surface, const Path& axis);

// Returns the planes that give the top of a straight wall, whose surface is
// given straightened.
google::protobuf::RepeatedPtrField<v1::WallCut> GuessCuts(
    const Faceted& straightened);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_KINDS_WALLS_H_
