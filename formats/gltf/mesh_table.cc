#include "formats/gltf/mesh_table.h"

#include <algorithm>
#include <array>

#include "wire/bytes.h"

namespace lintel::gltf {
namespace {

constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;

using enum Buffer::View;

}  // namespace

size_t MeshTable::IndexOf(const Mesh& mesh, const ModelNode& node) {
  absl::InlinedVector<size_t, 4> materials;
  for (const Mesh::Section& section : mesh.sections) {
    materials.push_back(materials_.IndexOf(node, section.slot));
  }
  const auto [entry, added] =
      mesh_indices_.try_emplace({mesh.id, materials}, meshes_.size());
  if (!added) return entry->second;

  const size_t first = FirstAccessorOf(mesh);
  JsonWriter& json = meshes_.Add().Key("primitives").Open('[');
  for (size_t i = 0; i < materials.size(); ++i) {
    json.Open('{').Key("attributes").Open('{');
    json.Field("POSITION", first + kPositions)
        .Field("NORMAL", first + kNormals);
    json.Field("TEXCOORD_0", first + kUvs).Close('}');
    json.Field("indices", first + kIndices + i).Field("material", materials[i]);
    json.Close('}');
  }
  json.Close(']').Close('}');
  return entry->second;
}

// A mesh's accessors are in the order of the views, with one for the indices of
// each section.
size_t MeshTable::FirstAccessorOf(const Mesh& mesh) {
  const auto [entry, added] =
      first_accessors_.try_emplace(mesh.id, accessors_.size());
  if (!added) return entry->second;
  std::array<float, 3> min = mesh.positions.front();
  std::array<float, 3> max = min;
  for (const std::array<float, 3>& position : mesh.positions) {
    for (int axis = 0; axis < 3; ++axis) {
      min[axis] = std::min(min[axis], position[axis]);
      max[axis] = std::max(max[axis], position[axis]);
    }
  }
  const size_t count = mesh.positions.size();
  AddAccessor(kPositions, 0, count, kFloat, "VEC3")
      .List("min", min[0], min[1], min[2])
      .List("max", max[0], max[1], max[2])
      .Close('}');
  AddAccessor(kNormals, 0, count, kFloat, "VEC3").Close('}');
  AddAccessor(kUvs, 0, count, kFloat, "VEC2").Close('}');
  const size_t index_size = buffer_.IndexSize(mesh);
  for (const Mesh::Section& section : mesh.sections) {
    AddAccessor(kIndices, section.first_index * index_size, section.index_count,
                index_size == 2 ? kUnsignedShort : kUnsignedInt, "SCALAR")
        .Close('}');
  }
  buffer_.Add(mesh);
  return entry->second;
}

JsonWriter& MeshTable::AddAccessor(Buffer::View view, size_t offset,
                                   size_t count, int component_type,
                                   std::string_view type) {
  return accessors_.Add()
      .Field("bufferView", int{view})
      .Field("byteOffset", buffer_.SizeOf(view) + offset)
      .Field("count", count)
      .Field("componentType", component_type)
      .Field("type", type);
}

size_t MeshTable::AddFloats(const std::vector<float>& values, size_t count,
                            std::string_view type) {
  const auto [entry, added] =
      float_accessors_.try_emplace(values, accessors_.size());
  if (!added) return entry->second;
  JsonWriter& json =
      accessors_.Add().Field("bufferView", buffer_.AddView(BytesOf(values)));
  json.Field("count", count).Field("componentType", kFloat).Field("type", type);
  if (count == values.size()) {
    json.List("min", values.front()).List("max", values.back());
  }
  json.Close('}');
  return entry->second;
}

void MeshTable::WriteTo(JsonWriter& json) {
  if (meshes_.size() == 0) return;
  meshes_.WriteTo("meshes", json);
  materials_.WriteTo(json);
  accessors_.WriteTo("accessors", json);
  buffer_.Finish(json);
}

}  // namespace lintel::gltf
