#ifndef LINTEL_KERNEL_GEOMETRY_MESH_BUILDER_H_
#define LINTEL_KERNEL_GEOMETRY_MESH_BUILDER_H_

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "kernel/geometry/mesh.h"
#include "kernel/geometry/triangulate.h"
#include "kernel/geometry/vector.h"

namespace lintel {

// How a flat face is shaded.
struct Surface {
  // Must outlive the builder.
  std::string_view slot;
  // Of unit length, pointing outward.
  Vec3 normal;
  // Added to the first texture coordinate, to continue a neighbouring face.
  double texture_shift = 0;
};

// The direction in which the first texture coordinate grows on a face: level,
// and to the right as seen from outside. The second grows down the face.
Vec3 TextureRight(const Vec3& normal);

// Collects flat faces into a mesh, rounding them to float.
//
// Equal points round equally, and a triangle is dropped only if two of its
// corners then coincide; so faces that close a solid still close it.
class MeshBuilder {
 public:
  // Triangles are counter-clockwise as seen from outside.
  void AddFace(const Surface& surface, absl::Span<const Vec3> points,
               absl::Span<const Triangle> triangles);
  // The same for a curved face: `surface` gives only the slot and the direction
  // that the texture is projected from.
  void AddSmoothFace(const Surface& surface, absl::Span<const Vec3> points,
                     absl::Span<const Triangle> triangles);
  // The same with the caller's own normals, which must be of unit length, and
  // texture coordinates. Either list is empty, or has one for each point.
  void AddShadedFace(const Surface& surface, absl::Span<const Vec3> points,
                     absl::Span<const Triangle> triangles,
                     absl::Span<const Vec3> normals,
                     absl::Span<const Vec2> uvs = {});
  void AddQuad(const Surface& surface, const Vec3& a, const Vec3& b,
               const Vec3& c, const Vec3& d);

  Mesh Build() &&;

 private:
  // Most meshes fit in the builder itself, and are allocated only once whole.
  template <typename T>
  using List = absl::InlinedVector<T, 160>;

  struct Vertex {
    std::array<float, 3> position;
    std::array<float, 3> normal;
    std::array<float, 2> uv;
  };
  struct Facet {
    Triangle corners;
    uint32_t slot;
  };

  // The slot's place in `slots_`, to which it is added if need be.
  uint32_t PlaceOf(std::string_view slot);

  List<Vertex> vertices_;
  List<Facet> facets_;
  // With how many facets each has.
  absl::InlinedVector<std::pair<std::string_view, uint32_t>, 4> slots_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_MESH_BUILDER_H_
