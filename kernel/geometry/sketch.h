#ifndef LINTEL_KERNEL_GEOMETRY_SKETCH_H_
#define LINTEL_KERNEL_GEOMETRY_SKETCH_H_

#include <string_view>

#include "absl/types/span.h"
#include "kernel/geometry/mesh_builder.h"
#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"

namespace lintel {

// Draws closed solids into a mesh, in a frame and with a paint. Solids may
// overlap. One with no size, or a negative one, is left out, so callers need
// not guard their arithmetic. Cheap to copy.
class Sketch {
 public:
  // `mesh` and every slot must outlive the sketch.
  Sketch(MeshBuilder& mesh, std::string_view slot)
      : mesh_(&mesh), slot_(slot), top_slot_(slot) {}

  Sketch In(const Frame& frame) const;
  Sketch At(const Vec3& position) const { return In(Frame::At(position)); }
  Sketch Painted(std::string_view slot) const { return Painted(slot, slot); }
  // `top_slot` paints what faces straight up.
  Sketch Painted(std::string_view slot, std::string_view top_slot) const;

  void Block(const Vec3& centre, const Vec3& size) const;
  // A shape in plan, between two heights.
  void Prism(const Shape& plan, Interval y) const;
  // A shape in the XY plane, between two values of z.
  void Plate(const Shape& face, Interval z) const;
  // A shape by z and y, between two values of x.
  void Profile(const Shape& side, Interval x) const;
  void Rod(const Vec3& from, const Vec3& to, double radius, int sides) const;

  // A convex, counter-clockwise section in plan, scaled by `x` at each height
  // `y` of `stations`, which rise. The last scale may be zero.
  void Loft(RingView section, absl::Span<const Vec2> stations) const;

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

// Of the given extent about `middle`.
inline Interval Around(double middle, double extent) {
  return {middle - extent / 2, middle + extent / 2};
}

// Counter-clockwise, with a corner on +X.
Ring Ellipse(Vec2 radii, int sides);

// The outline of an open line of two or more points, drawn `width` wide.
Ring Ribbon(RingView line, double width);

// The part of a convex ring within `box`.
Ring Cropped(RingView convex, const Box& box);

// A convex, counter-clockwise ring with its upright edges moved in by
// `margin.x`, its level ones by `margin.y`, and the others in proportion.
Ring Inset(RingView convex, Vec2 margin);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_SKETCH_H_
