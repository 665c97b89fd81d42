#ifndef LINTEL_KERNEL_GEOMETRY_CSG_CSG_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_CSG_H_

#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/csg/polyhedron.h"
#include "kernel/geometry/csg/space.h"
#include "kernel/geometry/csg/tree.h"
#include "kernel/geometry/polygon.h"

namespace lintel {

// A solid with flat faces. It has meaning only in the Csg that made it.
class Solid {
 public:
  // Makes the empty solid.
  Solid() = default;

  // True if it has no volume.
  bool empty() const { return surface_.empty(); }

  // Sets these bits in the label of every face.
  void AddToLabels(FaceLabel bits) {
    for (csg::Facet& facet : surface_) facet.label |= bits;
  }

 private:
  friend class Csg;

  csg::NodeId node_ = csg::Tree::kNothing;
  std::vector<csg::Facet> surface_;
};

// Exact booleans of solids with flat faces:
//
//   Csg csg(bounds);
//   Solid wall = csg.Prism(footprint, {0, 3}, kPlaster);
//   wall = csg.Intersection(std::move(wall), csg.Within(slopes));
//   csg.Boundary(wall).AddTo(mesh, slots);
//
// Planes are rounded once, as they come in, by about a billionth of the size of
// the bounds. Those within 0.01 mm of each other become one; beyond 42 m from
// the origin that distance grows, as a float's step does. From there on nothing
// is rounded until Boundary, so no operation can fail: solids may share faces,
// edges and corners in any way.
//
// Results depend only on the calls made and their order. Memory is freed when
// the Csg is, so make one for each job. It is not thread-safe.
class Csg {
 public:
  // Every solid is clipped to `bounds`, which must be finite and not empty; the
  // faces that this makes have the label 0. Once the thread's Work is halted,
  // every call returns soon, and Boundary returns an empty surface.
  explicit Csg(const Box3& bounds) : planes_(bounds) {}
  Csg(const Csg&) = delete;
  Csg& operator=(const Csg&) = delete;

  // Returns what is within all the half-spaces, once `placement` has moved
  // them. It is empty if one has no finite equation.
  Solid Within(absl::Span<const HalfSpace> convex,
               const Matrix& placement = {});

  // Returns what a closed surface encloses, at a cost that grows with the
  // square of its faces. Faces in one plane take the label of the largest. A
  // surface may cross itself, and one with gaps still gives a closed solid.
  Solid Enclosed(absl::Span<const ConvexFace> faces);
  // Returns the same for a surface that is known to be closed, many times
  // sooner.
  Solid EnclosedByClosed(absl::Span<const ConvexFace> faces);

  // Returns `plan` extruded over `heights`, and moved by `placement`. No ring
  // may cross itself. The solid is empty if `placement` has no inverse.
  Solid Prism(absl::Span<const Shape> plan, Interval heights, FaceLabel label,
              const Matrix& placement = {});

  // Where faces of both coincide, the result has the label of `a`.
  Solid Union(Solid a, Solid b);
  Solid Intersection(const Solid& a, const Solid& b);
  Solid Difference(Solid a, const Solid& b);

  struct Parted {
    Solid inside;
    Solid outside;
  };
  // Returns the Intersection and the Difference, for the cost of one of them.
  Parted Split(const Solid& a, const Solid& b);

  // True if the Intersection is not empty. It is quickest if `b` is the
  // simpler.
  bool Overlap(const Solid& a, const Solid& b);

  // Unites near solids first, so that each face meets only what is near it.
  Solid Union(std::vector<Solid> solids);

  // Returns the solid's surface, rounded so that it stays closed as floats.
  Polyhedron Boundary(const Solid& solid) const;

 private:
  Solid UnionOfRange(absl::Span<Solid> solids);
  Solid EnclosedWithin(absl::Span<const ConvexFace> faces,
                       absl::FunctionRef<bool(const Vec3&)> contains,
                       const Solid& limit);
  bool Apart(const Solid& a, const Solid& b) const;
  Box3 BoundsOf(absl::Span<const csg::Facet> surface) const;
  // Appends parts of the surface of `solid` to `kept`. If `inside`, they are
  // the parts that have `other` on every side in `tested`; otherwise, on none
  // of them.
  void Keep(const Solid& solid, const Solid& other, csg::Sides tested,
            bool inside, std::vector<csg::Facet>& kept);
  // Appends the parts that have `other` behind them to `inside`, and the rest
  // to `outside`.
  void Sort(const Solid& solid, const Solid& other,
            std::vector<csg::Facet>& inside, std::vector<csg::Facet>& outside);
  // True if `other` is behind some part of the surface of `solid`.
  bool Enters(const Solid& solid, const Solid& other);
  Solid Result(csg::Tree::Operation operation, const Solid& a, const Solid& b,
               std::vector<csg::Facet> surface);

  csg::Planes planes_;
  csg::Facets facets_{planes_};
  csg::Tree tree_{facets_};
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_CSG_H_
