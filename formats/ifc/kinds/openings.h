#ifndef LINTEL_FORMATS_IFC_KINDS_OPENINGS_H_
#define LINTEL_FORMATS_IFC_KINDS_OPENINGS_H_

#include <optional>
#include <string_view>

#include "formats/ifc/shapes/faceted.h"
#include "lintel/v1/scene.pb.h"

// Guesses the parameters of doors and windows. Surfaces are straightened, as
// walls.h describes, along the centreline of their wall.

namespace lintel::ifc {

// Returns a bare door or window, with its position, that cuts what `opening`
// does from a wall with these bounds. Returns nothing unless the opening goes
// right through, and is a rectangle, an arch or has round corners.
std::optional<v1::Node> GuessHole(const Faceted& opening, const Box3& wall,
                                  bool is_door);

// The door or window that a file has in a hole.
struct Filling {
  Box3 bounds;
  // IFC's word, such as "SINGLE_SWING_LEFT".
  std::string_view operation;
  // True if its own X runs against the wall's.
  bool turned;
};

// Makes a hole of GuessHole into Lintel's own door or window. Returns false,
// and changes nothing, if that would be over 0.15 m off the filling on any
// side.
bool Fill(const Filling& filling, double wall_thickness, v1::Node& hole);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_KINDS_OPENINGS_H_
