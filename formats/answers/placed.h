#ifndef LINTEL_FORMATS_ANSWERS_PLACED_H_
#define LINTEL_FORMATS_ANSWERS_PLACED_H_

#include <deque>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "formats/model.h"

namespace lintel {

// A node that is drawn, and where.
struct PlacedNode {
  const std::string& id() const { return node->authored->id(); }
  // Its name, or else its id.
  const std::string& title() const {
    return node->look().name().empty() ? id() : node->look().name();
  }
  // A wall's parts are its solid and then its trims.
  bool IsTrim(const Part& part) const {
    return node->kind == "wall" && &part != node->parts.list.data();
  }

  const ModelNode* node;
  // Each may be null. A level is its own level.
  const PlacedNode* parent;
  const PlacedNode* level;
  // From its frame to the world's, and to its level's.
  Matrix world;
  Matrix in_level;
};

// Each before its children. `model` must outlive them.
std::deque<PlacedNode> PlaceVisible(const Model& model);

inline Vec3 ToVec3(const std::array<float, 3>& v) { return {v[0], v[1], v[2]}; }
inline double DeterminantOf(const Matrix& m) {
  return Dot(m.axes[0], Cross(m.axes[1], m.axes[2]));
}

// Calls `visit(a, b, c)` with the indices of each triangle of a section, in the
// order that is counter-clockwise from outside once `placement` has applied.
template <typename Visit>
void ForEachTriangle(const Mesh& mesh, const Mesh::Section& section,
                     const Matrix& placement, Visit visit) {
  const int mirrored = DeterminantOf(placement) < 0 ? 1 : 0;
  for (uint32_t i = section.first_index;
       i < section.first_index + section.index_count; i += 3) {
    visit(mesh.indices[i], mesh.indices[i + 1 + mirrored],
          mesh.indices[i + 2 - mirrored]);
  }
}

// The volumes of meshes, each of which it measures once.
class Volumes {
 public:
  // Zero unless it is a closed solid.
  double Of(const Mesh& mesh);
  // Returns the volume of the union of the parts, each of which may be made of
  // solids that overlap.
  double OfUnion(absl::Span<const Part> parts);

 private:
  absl::flat_hash_map<uint64_t, double> known_;
  // By the parts' meshes and transforms.
  absl::flat_hash_map<std::string, double> unions_;
};

}  // namespace lintel

#endif  // LINTEL_FORMATS_ANSWERS_PLACED_H_
