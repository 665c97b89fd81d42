#ifndef LINTEL_FORMATS_DXF_LINEWORK_H_
#define LINTEL_FORMATS_DXF_LINEWORK_H_

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/dxf/records.h"
#include "kernel/geometry/polygon.h"

namespace lintel::dxf {

// A straight line or a circular arc of at most half a turn, in the drawing's X
// and Y.
struct Curve {
  // Returns its points. An arc is broken at every 7.5 degrees from +X, so that
  // concentric arcs have parallel pieces.
  Ring Points() const;
  // Returns how far the middle lies to the right of the chord.
  double Sagitta() const { return Cross(middle - from, Normalized(to - from)); }

  Vec2 from;
  Vec2 middle;
  Vec2 to;
  // The width of a polyline, or 0.
  double width = 0;
};

struct Caption {
  std::string text;
  Vec2 at;
  double height;
};

// What the model space has on one layer, with its blocks in place.
struct Layer {
  // Returns the outlines of the closed polylines and circles.
  std::vector<Ring> Loops() const;

  // True if the layer is frozen or switched off.
  bool is_hidden = false;
  std::vector<Curve> curves;
  // The index of each loop's first curve, and how many curves it has.
  std::vector<std::pair<size_t, size_t>> loops;
  std::vector<Caption> captions;
  // How many entities of each other type it has.
  std::map<std::string, int> others;
};
using Layers = std::map<std::string, Layer>;

// Returns the layers by name, in the file's units. Fails for blocks that hold
// themselves, and for over 2 million entities once blocks are expanded.
absl::StatusOr<Layers> LayersOf(const Records& records);

}  // namespace lintel::dxf

#endif  // LINTEL_FORMATS_DXF_LINEWORK_H_
