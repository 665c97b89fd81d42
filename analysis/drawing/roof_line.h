#ifndef LINTEL_ANALYSIS_DRAWING_ROOF_LINE_H_
#define LINTEL_ANALYSIS_DRAWING_ROOF_LINE_H_

#include <vector>

#include "absl/types/span.h"
#include "analysis/drawing/labels.h"
#include "analysis/drawing/source.h"

namespace lintel::drawing {

// The line in an attic's rooms along which the roof leaves just the scene's
// `usable_height` over the floor.
class RoofLine {
 public:
  // `roofs` holds the parts of all the roofs in the scene.
  RoofLine(const Model& model, const PlacedNode& level,
           absl::Span<const PlacedPart> roofs);

  // Draws it dashed, and writes the height beside its longest piece in each
  // room.
  void Draw(const Notation& notation, Labels& labels, Drawing& drawing) const;

 private:
  const double height_;
  // For each room that has any, the line's straight pieces.
  std::vector<std::vector<Ring>> rooms_;
};

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_ROOF_LINE_H_
