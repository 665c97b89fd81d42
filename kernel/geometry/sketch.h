#ifndef LINTEL_KERNEL_GEOMETRY_SKETCH_H_
#define LINTEL_KERNEL_GEOMETRY_SKETCH_H_

#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "kernel/geometry/mesh_builder.h"
#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"

namespace lintel {

// Draws closed solids into a mesh, in a local frame and with a material slot.
// Solids may overlap. A solid with no size, or a negative one, is left out, so
// callers need not guard their arithmetic. So is one extruded by under 0.1 mm.
// A sketch is cheap to copy.
class Sketch {
 public:
  // `mesh` and every slot must outlive the sketch.
  Sketch(MeshBuilder& mesh, std::string_view slot)
      : mesh_(&mesh), slot_(slot), top_slot_(slot) {}

  // Returns a sketch that draws in `frame`, which is relative to this sketch's.
  Sketch In(const Frame& frame) const;
  Sketch At(const Vec3& position) const { return In(Frame::At(position)); }
  Sketch Painted(std::string_view slot) const { return Painted(slot, slot); }
  // Returns a sketch that uses `top_slot` for faces that point straight up, and
  // `slot` for the others.
  Sketch Painted(std::string_view slot, std::string_view top_slot) const;

  void Block(const Vec3& centre, const Vec3& size) const;
  void Block(Interval x, Interval y, Interval z) const;
  // Draws a shape in plan, extruded between two heights.
  void Prism(const Shape& plan, Interval y) const;
  // Draws a shape in the XY plane, extruded between two values of z.
  void Plate(const Shape& face, Interval z) const;
  // Draws a shape whose points are (z, y), extruded between two values of x.
  void Profile(const Shape& side, Interval x) const;
  void Rod(const Vec3& from, const Vec3& to, double radius, int sides) const;

  // Draws a solid from a convex, counter-clockwise section in plan. Each of
  // `stations` scales the section by its `x` at the height `y`. The heights
  // must ascend. The last scale may be zero, as for a cone, but nothing is
  // drawn if the first is.
  void Loft(RingView section, absl::Span<const Vec2> stations) const;

  // Draws an upright cylinder on the Y axis, with a corner on +X.
  void Drum(double radius, Interval y, int sides) const;
  // Draws the upper half of an ellipsoid that is centred on the origin.
  void Dome(const Vec3& radii, int sides) const;
  void Ball(const Vec3& centre, double radius) const;

  // Draws a solid through `count` copies of `section`, which may be concave.
  // `place(i, point)` says where a point of copy `i` lies. The first and the
  // last copy must be flat, and the solid must not fold through itself.
  void Sweep(RingView section, int count,
             absl::FunctionRef<Vec3(int, Vec2)> place) const;
  // Draws a solid between two level rectangles, each given by its centre and
  // its size in plan. One of them may have no size.
  void Frustum(const Vec3& from, Vec2 from_size, const Vec3& to,
               Vec2 to_size) const;

 private:
  Sketch Within(const Matrix& matrix) const;
  void AddFace(const Vec3& normal, absl::Span<const Vec3> points,
               absl::Span<const Triangle> triangles) const;
  void AddCaps(RingView plan, absl::Span<Triangle> triangles, Vec2 bottom,
               Vec2 top) const;

  MeshBuilder* mesh_;
  std::string_view slot_;
  std::string_view top_slot_;
  Matrix matrix_;
};

// Returns the interval of length `extent` that is centred on `middle`.
inline Interval Around(double middle, double extent) {
  return {middle - extent / 2, middle + extent / 2};
}

// Returns `count` evenly spaced values from one end of `span` to the other. One
// alone is in the middle.
std::vector<double> SpreadOver(Interval span, int count);

// Returns a counter-clockwise polygon on an ellipse, with a corner on +X.
Ring Ellipse(Vec2 radii, int sides);

// Returns the outline of an open line of two or more points, drawn `width`
// wide.
Ring Ribbon(RingView line, double width);

// Returns the part of a convex ring within `box`.
Ring Cropped(RingView convex, const Box& box);

// Returns a convex, counter-clockwise ring with its upright edges moved in by
// `margin.x`, its level ones by `margin.y`, and the others in proportion.
Ring Inset(RingView convex, Vec2 margin);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_SKETCH_H_
