#ifndef LINTEL_FORMATS_IFC_SHAPES_FACETED_H_
#define LINTEL_FORMATS_IFC_SHAPES_FACETED_H_

#include <array>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/model/attributes.h"
#include "kernel/geometry/box3.h"
#include "kernel/geometry/triangulate.h"

namespace lintel::ifc {

// What a triangle is painted with: nothing, an IfcSurfaceStyle, or a colour of
// an IfcIndexedColourMap. It fits the label of a face in a boolean.
struct Paint {
  static Paint OfStyle(Ref style) { return {style.number & ~kColour}; }
  // The channels and the opacity are from 0 to 1.
  static Paint OfColour(const Vec3& rgb, double opacity);

  explicit operator bool() const { return bits != 0; }
  // Returns no reference unless this is a style.
  Ref style() const { return {(bits & kColour) != 0 ? 0 : bits}; }
  // Both have meaning only for a colour.
  uint32_t rgb() const { return bits & 0xFFFFFF; }
  double opacity() const { return (bits >> 24 & 0x7F) / 100.0; }

  friend auto operator<=>(Paint, Paint) = default;

  static constexpr uint32_t kColour = 1U << 31;
  uint32_t bits = 0;
};

// A surface of triangles that share their points. They are counter-clockwise as
// seen from outside.
struct Faceted {
  bool empty() const { return triangles.empty(); }
  std::array<Vec3, 3> CornersOf(const Triangle& triangle) const {
    return {points[triangle[0]], points[triangle[1]], points[triangle[2]]};
  }
  Box3 Bounds() const;
  // True if each edge is used as often in one direction as in the other.
  bool IsClosed() const;

  // Moves the surface. It stays outward even if `matrix` mirrors it.
  void Transform(const Matrix& matrix);
  void Reverse();
  void Append(const Faceted& other);
  // Gives `paint` to the triangles that have none.
  void PaintBare(Paint paint);

  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
  // There is one for each triangle.
  std::vector<Paint> paints;
};

// The indices of the points round a face, or round a hole in it.
using Loop = absl::InlinedVector<uint32_t, 8>;

// Collects the faces of one shell.
class FacetedBuilder {
 public:
  // Returns the point's index. Points that round to one micrometre are one.
  uint32_t Add(const Vec3& point);
  const Vec3& operator[](uint32_t index) const { return shell_.points[index]; }

  // Adds a triangle, unless two of its corners are one.
  void AddTriangle(const Triangle& triangle, Paint paint = {});
  // Adds a flat face. The largest loop is its outline, and gives the side that
  // it faces. The others are holes, and may run either way.
  void AddFace(absl::Span<Loop> loops, Paint paint = {});

  // Returns the shell. If it encloses a volume, it is turned to face outward,
  // even if only some of its faces were the wrong way round.
  Faceted Build() &&;

 private:
  Faceted shell_;
  absl::flat_hash_map<std::array<double, 3>, uint32_t> indices_;
  // These are kept from face to face for their memory.
  std::vector<uint32_t> corners_;
  Ring plan_;
  std::vector<Edge> edges_;
  std::vector<Triangle> tiles_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_FACETED_H_
