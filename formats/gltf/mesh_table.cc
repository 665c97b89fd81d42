#include "formats/gltf/mesh_table.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/numbers.h"

namespace lintel::gltf {
namespace {

constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;

using enum Buffer::View;

// One channel of "#rrggbb", as the linear value that glTF wants.
float LinearChannel(std::string_view color, int channel) {
  int byte = 0;
  if (!absl::SimpleHexAtoi(color.substr(1 + 2 * channel, 2), &byte)) return 1;
  const double value = byte / 255.0;
  return value <= 0.04045 ? value / 12.92
                          : std::pow((value + 0.055) / 1.055, 2.4);
}

}  // namespace

size_t MeshTable::IndexOf(const Mesh& mesh, const ModelNode& node) {
  absl::InlinedVector<size_t, 4> materials;
  for (const Mesh::Section& section : mesh.sections) {
    materials.push_back(MaterialIndexOf(node, section.slot));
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

size_t MeshTable::MaterialIndexOf(const ModelNode& node,
                                  std::string_view slot) {
  if (!node.look().slots().empty()) {
    return MaterialIndexOf(model_.MaterialOf(node, slot));
  }
  const auto [entry, added] = defaults_.try_emplace({node.kind, slot});
  if (added) entry->second = MaterialIndexOf(model_.MaterialOf(node, slot));
  return entry->second;
}

size_t MeshTable::MaterialIndexOf(const v1::Material& material) {
  const auto [entry, added] =
      material_indices_.try_emplace(&material, materials_.size());
  if (!added) return entry->second;
  const std::string_view color = material.color();
  JsonWriter& json = materials_.Add();
  if (material.has_name()) json.Field("name", material.name());
  json.Key("pbrMetallicRoughness").Open('{');
  json.List("baseColorFactor", LinearChannel(color, 0), LinearChannel(color, 1),
            LinearChannel(color, 2), material.opacity());
  json.Field("metallicFactor", material.metalness());
  json.Field("roughnessFactor", material.roughness()).Close('}');
  if (material.opacity() < 1) json.Field("alphaMode", "BLEND");
  if (material.double_sided()) json.Key("doubleSided").Raw("true");
  json.Close('}');
  return entry->second;
}

void MeshTable::WriteTo(JsonWriter& json) {
  if (meshes_.size() == 0) return;
  meshes_.WriteTo("meshes", json);
  materials_.WriteTo("materials", json);
  accessors_.WriteTo("accessors", json);
  buffer_.Finish(json);
}

}  // namespace lintel::gltf
