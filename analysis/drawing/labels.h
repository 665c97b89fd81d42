#ifndef LINTEL_ANALYSIS_DRAWING_LABELS_H_
#define LINTEL_ANALYSIS_DRAWING_LABELS_H_

#include <vector>

#include "absl/types/span.h"
#include "analysis/drawing/drawing.h"
#include "kernel/geometry/box_index.h"

namespace lintel::drawing {

// Finds places for the texts of one drawing, so that no two overlap and few
// cross a line.
class Labels {
 public:
  // `paper` is the length at full size of a millimetre on paper.
  explicit Labels(double paper) : paper_(paper) {}

  // Asks that later texts keep off the path's lines, where they can.
  void Avoid(const Path& path);
  // Returns how many of those lines touch the area of `ring`, up to a few.
  int CountLinesIn(RingView ring) const;

  // Moves `texts` together by one of `shifts`, and takes their space. Of the
  // shifts that overlap no earlier text, it is the first that crosses the
  // fewest lines. Returns false, and changes nothing, if there is none.
  bool Place(absl::Span<Text> texts, absl::Span<const Vec2> shifts);
  // Does the same for one text, at its own place or at one nearby.
  bool PlaceNear(Text& text);

  // Returns shifts on a grid with this step, out to `reach` steps each way, the
  // shortest first.
  static std::vector<Vec2> Around(Vec2 step, int reach);

 private:
  // Shapes that can be found by their place.
  struct Shapes {
    void Add(Ring ring);
    int CountTouching(RingView ring, int most) const;

    std::vector<Ring> rings;
    BoxIndex index;
  };

  const double paper_;
  Shapes texts_;
  Shapes lines_;
};

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_LABELS_H_
