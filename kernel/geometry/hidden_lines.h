#ifndef LINTEL_KERNEL_GEOMETRY_HIDDEN_LINES_H_
#define LINTEL_KERNEL_GEOMETRY_HIDDEN_LINES_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "kernel/geometry/box_tree.h"
#include "kernel/geometry/polygon.h"

namespace lintel {

// Finds which parts of lines can be seen past some triangles, for a viewer who
// is far away along +Z. A line within 0.1 mm of a triangle's plane is not
// hidden by that triangle. Thread-safe.
class HiddenLines {
 public:
  // The body of facets that only hide, and make no crossings.
  static constexpr uint32_t kMask = ~0U;

  // A triangle that faces the viewer, so that it runs counter-clockwise.
  struct Facet {
    Vec3 Normal() const {
      return Normalized(
          Cross(corners[1] - corners[0], corners[2] - corners[0]));
    }

    std::array<Vec3, 3> corners;
    // The solid or sheet that it is a part of.
    uint32_t body;
    // Facets that have the same finish and lie in one plane show no seam.
    uint32_t finish;
  };
  struct Line {
    Vec3 from;
    Vec3 to;
    // The facet to the line's left, if its body ends at the line.
    std::optional<uint32_t> outline_of;
  };

  explicit HiddenLines(std::vector<Facet> facets);

  const std::vector<Facet>& facets() const { return facets_; }

  // Returns the visible stretches of a line, in order, as fractions of it. A
  // body's outline is left out where it is only a seam.
  Intervals VisibleParts(const Line& line) const;
  // Returns the lines along which a facet passes through later facets of other
  // bodies.
  std::vector<Line> CrossingsOf(uint32_t facet) const;
  // True if no facet is in front of `point`.
  bool IsVisible(const Vec3& point) const;

 private:
  double HeightOver(uint32_t facet, const Vec3& point) const {
    return Dot(normals_[facet], point - facets_[facet].corners[0]);
  }
  // Returns the stretch of `line` that a facet hides or continues across.
  Interval CoveredBy(uint32_t facet, const Line& line) const;
  // Returns where a facet passes through the plane of another, if it does.
  std::optional<Line> Through(uint32_t facet, uint32_t plane) const;

  const std::vector<Facet> facets_;
  std::vector<Vec3> normals_;
  const BoxTree tree_;
};

// Returns the point as that viewer sees it.
inline Vec2 Projected(const Vec3& point) { return {point.x, point.y}; }

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_HIDDEN_LINES_H_
