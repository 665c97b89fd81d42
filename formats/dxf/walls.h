#ifndef LINTEL_FORMATS_DXF_WALLS_H_
#define LINTEL_FORMATS_DXF_WALLS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "formats/dxf/linework.h"
#include "formats/dxf/strips.h"

namespace lintel::dxf {

// The curves that say where the walls are, in metres.
struct WallCurves {
  // Faces or centrelines.
  std::vector<Curve> walls;
  // Faces that run on over openings.
  std::vector<Curve> headers;
  // The closed polylines among the walls and the headers.
  std::vector<Ring> loops;
  // The symbols of doors and of windows.
  std::vector<Curve> doors;
  std::vector<Curve> windows;
};

struct FoundWall {
  struct Opening {
    enum class Kind { kBare, kDoor, kWindow };

    Kind kind;
    // Its distances from the wall's start.
    Interval span;
  };

  // Its centreline. The width is its thickness, or 0 if the drawing has none.
  Curve line;
  std::vector<Opening> openings;
};

struct FoundWalls {
  std::vector<FoundWall> walls;
  // True if most lines came in pairs, and so were taken for faces.
  bool from_faces = false;
  // How many long lines were then left with no partner.
  int unpaired = 0;
};

// Returns walls whose centrelines meet. A polyline that has a width is always a
// wall of that thickness. Fails if too many lines lie on each other to compare
// them.
absl::StatusOr<FoundWalls> FindWalls(const WallCurves& curves);

}  // namespace lintel::dxf

#endif  // LINTEL_FORMATS_DXF_WALLS_H_
