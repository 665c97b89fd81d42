#ifndef LINTEL_KERNEL_GEOMETRY_PLANE_CUTTER_H_
#define LINTEL_KERNEL_GEOMETRY_PLANE_CUTTER_H_

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "kernel/geometry/box3.h"
#include "kernel/geometry/mesh_builder.h"

namespace lintel {

// Cuts a closed mesh by planes, and closes each cut with a flat cap. It holds
// the vertices of the mesh and of all its pieces.
class PlaneCutter {
 public:
  // A vertex this near to a plane, in metres, is on it.
  static constexpr double kOnPlane = 2e-4;

  // A convex face.
  struct Face {
    absl::InlinedVector<uint32_t, 6> vertices;
    // The index of the mesh's section whose slot the face has.
    uint32_t section;
    // Identifies the call of Split that made the face, or is zero.
    uint32_t seam = 0;
  };
  // A closed surface.
  using Piece = std::vector<Face>;

  // `mesh` must outlive this object.
  explicit PlaneCutter(const Mesh& mesh);

  // Returns the whole mesh.
  Piece Whole() const;
  Box3 BoundsOf(const Piece& piece) const;

  // Takes from `piece` all that is beyond the plane through `point`, as seen
  // along the unit vector `normal`. Returns false if nothing is.
  bool Cut(const Vec3& point, const Vec3& normal, Piece& piece);

  // Cuts as Cut does, and returns what was beyond the plane.
  Piece Split(const Vec3& point, const Vec3& normal, Piece& piece);

  // Returns pieces as one mesh. Where the two caps of a split still match, both
  // are left out, so that the halves are one solid again.
  Mesh Join(Piece pieces) const;

 private:
  struct Vertex {
    uint32_t point;
    Vec3 normal;
    Vec2 uv;
  };
  using Pair = std::pair<uint32_t, uint32_t>;
  // Counts how much more often each edge runs from its lesser point than back.
  using Balance = std::map<Pair, int>;

  static void Count(uint32_t from, uint32_t to, Balance& balance);

  void SetPlane(const Vec3& point, const Vec3& normal);
  // Returns the distance of a vertex beyond the plane, or zero if it is on it.
  double Beyond(uint32_t vertex) const;
  uint32_t PointNear(const Vec3& position);
  uint32_t CrossingOf(uint32_t a, uint32_t b);
  // Returns the part of `piece` that is behind the plane if `side` is 1, or
  // beyond it if `side` is -1.
  Piece Keep(const Piece& piece, double side, uint32_t seam);
  void AddCap(const Balance& rim, double side, uint32_t seam, Piece& piece);
  uint32_t AddFlatVertex(uint32_t point, const Vec3& normal);
  void AddSection(const Piece& piece, uint32_t section,
                  MeshBuilder& mesh) const;

  const Mesh& mesh_;
  // The section of the highest face that looks up, which caps take.
  uint32_t top_section_ = 0;
  uint32_t seams_ = 0;
  std::vector<Vec3> points_;
  std::vector<Vertex> vertices_;
  // The points that cuts have made, by their distance along a slanted line.
  std::multimap<double, uint32_t> new_points_;

  // The present plane, and where edges between points and between vertices
  // cross it.
  Vec3 normal_;
  double offset_ = 0;
  absl::flat_hash_map<Pair, uint32_t> point_crossings_;
  absl::flat_hash_map<Pair, uint32_t> vertex_crossings_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_PLANE_CUTTER_H_
