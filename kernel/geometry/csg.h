#ifndef LINTEL_KERNEL_GEOMETRY_CSG_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_H_

#include <memory>
#include <string_view>
#include <vector>

#include "kernel/geometry/mesh.h"
#include "kernel/geometry/mesh_builder.h"
#include "kernel/geometry/transform.h"

namespace lintel {

// The points p with Dot(normal, p) <= offset.
struct HalfSpace {
  static HalfSpace Through(const Vec3& point, const Vec3& outward,
                           std::string_view slot) {
    return {outward, Dot(outward, point), slot};
  }

  Vec3 normal;
  double offset;
  // Paints what lies in its plane. Must outlive every solid made from it.
  std::string_view slot;
};

// An intersection of half-spaces, which must be bounded.
using Convex = std::vector<HalfSpace>;

// A polyhedron under exact 3D booleans. Those cost about a millisecond each, so
// they are for what cannot be cut in 2D.
//
// Nothing here throws. An operation that has no result leaves the solid
// `failed`, and so does any later one that uses it. Keep a solid, and all that
// is made from it, on one thread.
class Solid {
 public:
  // Empty.
  Solid();
  explicit Solid(const Convex& convex);
  // Fails unless the mesh is a closed manifold that does not cut itself. All of
  // it is painted `side_slot`, but for what faces up.
  Solid(const Mesh& mesh, std::string_view top_slot,
        std::string_view side_slot);

  static Solid Failed();

  Solid(Solid&&) noexcept;
  Solid& operator=(Solid&&) noexcept;
  ~Solid();

  bool failed() const;

  // Where the exact result would touch itself along an edge, `other` is first
  // moved by a few micrometres.
  Solid& Unite(Solid other);
  Solid& Subtract(Solid other);
  Solid& Intersect(Solid other);

  Solid& Place(const Matrix& matrix);

  // Adds its faces, with slivers too small for floats merged away.
  void AddTo(MeshBuilder& mesh) const;

 private:
  struct Exact;
  std::unique_ptr<Exact> exact_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_H_
