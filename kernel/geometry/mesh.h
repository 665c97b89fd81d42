#ifndef LINTEL_KERNEL_GEOMETRY_MESH_H_
#define LINTEL_KERNEL_GEOMETRY_MESH_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace lintel {

// Indexed triangles, counter-clockwise from outside, laid out as glTF and the
// wire want them. Immutable once built.
struct Mesh {
  // A run of indices that one material slot paints. Never empty.
  struct Section {
    std::string slot;
    uint32_t first_index;
    uint32_t index_count;
  };

  bool empty() const { return indices.empty(); }
  // Returns the size of the vertices and indices.
  size_t bytes() const {
    return 8 * sizeof(float) * positions.size() +
           sizeof(uint32_t) * indices.size();
  }

  // A hash of all the other fields.
  uint64_t id = 0;
  std::vector<std::array<float, 3>> positions;
  std::vector<std::array<float, 3>> normals;
  // The texture coordinates, in metres.
  std::vector<std::array<float, 2>> uvs;
  std::vector<uint32_t> indices;
  std::vector<Section> sections;
};

using MeshPtr = std::shared_ptr<const Mesh>;

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_MESH_H_
