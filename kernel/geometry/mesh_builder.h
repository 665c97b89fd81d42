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
#include "kernel/geometry/work.h"

namespace lintel {

// The material slot and the shading of a flat face.
struct Surface {
  // The material slot. The string must outlive the builder.
  std::string_view slot;
  // The unit normal, pointing outward.
  Vec3 normal;
  // An offset added to the first texture coordinate, to continue the texture of
  // a neighbouring face.
  double texture_shift = 0;
};

// Returns the direction in which the first texture coordinate grows on a face:
// level, and to the right as seen from outside. The second grows down the face.
// A level face gives +X.
Vec3 TextureRight(const Vec3& normal);

// Collects flat faces into a mesh, rounding them to float.
//
// Equal points round equally, and a triangle is dropped only if two of its
// corners then coincide; so faces that close a solid still close it.
//
// A large mesh counts against the budget of the thread's Work as it grows. Once
// that work is halted, further faces may be dropped.
class MeshBuilder {
 public:
  // Adds a flat face. Triangles are counter-clockwise as seen from outside.
  void AddFace(const Surface& surface, absl::Span<const Vec3> points,
               absl::Span<const Triangle> triangles);
  // Adds a curved face, with normals averaged from its triangles. `surface`
  // gives only the slot and the direction that the texture is projected from.
  void AddSmoothFace(const Surface& surface, absl::Span<const Vec3> points,
                     absl::Span<const Triangle> triangles);
  // Adds a face with the caller's own unit normals and texture coordinates.
  // Each list is either empty or has one entry for each point.
  void AddShadedFace(const Surface& surface, absl::Span<const Vec3> points,
                     absl::Span<const Triangle> triangles,
                     absl::Span<const Vec3> normals,
                     absl::Span<const Vec2> uvs = {});
  // Adds any triangles, with lists as for AddShadedFace. With no `normals`,
  // each is shaded flat.
  void AddTriangles(std::string_view slot, absl::Span<const Vec3> points,
                    absl::Span<const Triangle> triangles,
                    absl::Span<const Vec3> normals, absl::Span<const Vec2> uvs);
  // Adds a flat, convex face whose corners are counter-clockwise as seen from
  // outside.
  void AddQuad(const Surface& surface, const Vec3& a, const Vec3& b,
               const Vec3& c, const Vec3& d);

  Mesh Build() &&;

 private:
  // Most meshes fit in this inline storage, so only Build allocates for them.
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

  // Returns false if a face of this size must be dropped.
  bool HasRoomFor(size_t points, size_t triangles) {
    return memory_.Holds(sizeof(Vertex) * (vertices_.size() + points) +
                         sizeof(Triangle) * (facets_.size() + triangles));
  }
  // Returns the slot's index in `slots_`, adding the slot if need be.
  uint32_t PlaceOf(std::string_view slot);

  WorkingMemory memory_;
  List<Vertex> vertices_;
  List<Facet> facets_;
  // The name of each slot, and its number of facets.
  absl::InlinedVector<std::pair<std::string_view, uint32_t>, 4> slots_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_MESH_BUILDER_H_
