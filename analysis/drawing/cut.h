#ifndef LINTEL_ANALYSIS_DRAWING_CUT_H_
#define LINTEL_ANALYSIS_DRAWING_CUT_H_

#include <array>
#include <set>
#include <string>
#include <vector>

#include "analysis/drawing/source.h"

namespace lintel::drawing {

// What the plane z = 0 of a view cuts through.
struct Cut {
  Cut(const Source& source, const Matrix& to_view);

  // The cut faces, filled, and the lines in which sheets are cut. Each symbol
  // has the role "cut".
  std::vector<Symbol> symbols;
  // The ids of the materials that are hatched.
  std::set<std::string> materials;
  // Triangles that cover the cut faces, in the view's frame.
  std::vector<std::array<Vec3, 3>> masks;
  // Boxes that the ground must pass under, in the view's x and y: the cut
  // faces, and each level that is below the ground.
  std::vector<Box> pits;
  // The area of the cut faces.
  double area = 0;
};

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_CUT_H_
