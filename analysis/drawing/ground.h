#ifndef LINTEL_ANALYSIS_DRAWING_GROUND_H_
#define LINTEL_ANALYSIS_DRAWING_GROUND_H_

#include <array>
#include <vector>

#include "absl/types/span.h"
#include "analysis/drawing/source.h"

namespace lintel::drawing {

// The ground in an elevation or a section, as a line from left to right in the
// view's x and y.
class Ground {
 public:
  // The line follows the terrain where the plane z = `depth` of the view passes
  // through it, and is level elsewhere. It dips under each of `pits`.
  Ground(const Source& source, const Matrix& to_view, double depth,
         Interval reach, absl::Span<const Box> pits);

  // Returns triangles at `depth` that hide all that is under the line.
  std::vector<std::array<Vec3, 3>> Masks(double depth, double bottom) const;
  // Adds the line, and a band of hatched earth under it.
  void Draw(Drawing& drawing) const;

 private:
  Ring line_;
};

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_GROUND_H_
