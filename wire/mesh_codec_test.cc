#include "wire/mesh_codec.h"

#include <gtest/gtest.h>

#include <random>
#include <string>

namespace lintel {
namespace {

// Its numbers are `distinct` bit patterns, NaNs among them.
v1::Mesh RandomMesh(size_t vertices, uint32_t distinct) {
  std::mt19937 random(vertices);
  const auto words = [&](size_t count, uint32_t range, uint32_t factor) {
    std::string bytes;
    while (bytes.size() < 4 * count) {
      const uint32_t word = random() % range * factor;
      bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
    }
    return bytes;
  };
  v1::Mesh mesh;
  mesh.set_positions(words(3 * vertices, distinct, 0x7FC00001));
  mesh.set_normals(words(3 * vertices, distinct, 0x7FC00001));
  mesh.set_uvs(words(2 * vertices, distinct, 0x7FC00001));
  mesh.set_indices(words(3 * vertices, vertices, 1));
  return mesh;
}

TEST(MeshCodecTest, IsLosslessAtEveryWidth) {
  for (const size_t vertices : {3, 500, 90'000}) {
    for (const uint32_t distinct : {1, 256, 257, 65'536, 65'537, 1 << 30}) {
      const v1::Mesh original = RandomMesh(vertices, distinct);
      v1::Mesh mesh = original;
      PackMesh(mesh);
      EXPECT_EQ(mesh.positions(), "");
      ASSERT_TRUE(UnpackMesh(mesh));
      EXPECT_TRUE(mesh.SerializeAsString() == original.SerializeAsString())
          << vertices << " vertices of " << distinct;
    }
  }
}

TEST(MeshCodecTest, RefusesEveryTruncation) {
  using Packed = v1::Mesh::Packed;
  v1::Mesh whole = RandomMesh(40, 20);
  PackMesh(whole);
  for (const auto field : {&Packed::mutable_values, &Packed::mutable_vertices,
                           &Packed::mutable_indices}) {
    for (size_t size = 0; size < (whole.mutable_packed()->*field)()->size();
         ++size) {
      v1::Mesh mesh = whole;
      (mesh.mutable_packed()->*field)()->resize(size);
      EXPECT_FALSE(UnpackMesh(mesh)) << size;
    }
  }
}

}  // namespace
}  // namespace lintel
