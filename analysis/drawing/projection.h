#ifndef LINTEL_ANALYSIS_DRAWING_PROJECTION_H_
#define LINTEL_ANALYSIS_DRAWING_PROJECTION_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "analysis/drawing/drawing.h"
#include "analysis/viewpoint.h"
#include "kernel/geometry/csg/space.h"
#include "kernel/geometry/hidden_lines.h"

namespace lintel::drawing {

// Takes the world into the space of HiddenLines, as one viewpoint sees it.
class Lens {
 public:
  // A perspective is true to size at the distance of `subject`.
  Lens(const Viewpoint& viewpoint, const Box3& subject);

  const Matrix& to_view() const { return to_view_; }
  // Holds all that can be seen, in the view's frame.
  const Convex& field() const { return field_; }
  bool is_perspective() const { return focus_ > 0; }

  // These take points in the view's frame.
  bool Faces(const std::array<Vec3, 3>& corners) const;
  Vec3 Project(const Vec3& point) const;

 private:
  Matrix to_view_;
  Convex field_;
  // The distance at which a perspective is true to size, or 0.
  double focus_ = 0;
};

// The edges of some parts that can be seen through a lens: outlines, creases,
// changes of material, and the lines where parts pass through each other.
class Projection {
 public:
  // `masks` hide what is behind them, and are not drawn. The nodes of `parts`
  // must outlive this.
  Projection(const Model& model, absl::Span<const PlacedPart> parts,
             const Lens& lens, absl::Span<const std::array<Vec3, 3>> masks);

  // Returns a symbol for each node that shows. No line is drawn twice.
  std::vector<Symbol> Draw() const;
  // True if nothing hides a projected point.
  bool IsVisible(const Vec3& point) const { return hidden_->IsVisible(point); }

 private:
  class Gatherer;

  std::optional<HiddenLines> hidden_;
  std::vector<HiddenLines::Line> lines_;
  // The body of each line, and the node of each body.
  std::vector<uint32_t> bodies_;
  std::vector<const PlacedNode*> owners_;
};

// Returns where a point of the view lies in a drawing, whose y runs down.
inline Vec2 OnSheet(Vec2 point) { return {point.x, -point.y}; }

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_PROJECTION_H_
