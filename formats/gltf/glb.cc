#include "formats/gltf/glb.h"

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/gltf/mesh_table.h"
#include "formats/json/writer.h"

namespace lintel {
namespace {

// A visible node. Its parts take the glTF indices that follow its own.
struct Entry {
  const ModelNode* node;
  std::vector<size_t> children;
};

// The first entry stands for the scene itself.
std::vector<Entry> VisibleNodes(const Model& model) {
  std::vector<Entry> entries(1);
  absl::flat_hash_map<Handle, size_t> positions = {{Handle::Root(), 0}};
  size_t next_index = 0;
  for (const ModelNode& node : model.nodes) {
    const auto parent = positions.find(node.parent);
    if (node.hidden() || parent == positions.end()) continue;
    entries[parent->second].children.push_back(next_index++);
    positions[node.handle] = entries.size();
    entries.push_back({&node});
    for (size_t i = 0; i < node.parts.list.size(); ++i) {
      entries.back().children.push_back(next_index++);
    }
  }
  return entries;
}

void WriteIndices(std::string_view key, const std::vector<size_t>& indices,
                  JsonWriter& json) {
  if (indices.empty()) return;
  json.Key(key).Open('[');
  for (const size_t index : indices) json.Value(index);
  json.Close(']');
}

void WriteTransform(const Transform& transform, JsonWriter& json) {
  const auto& [p, q, s] = transform;
  const Transform identity;
  if (p != identity.position) json.List("translation", p.x, p.y, p.z);
  if (q != identity.rotation) json.List("rotation", q.x, q.y, q.z, q.w);
  if (s != identity.scale) json.List("scale", s.x, s.y, s.z);
}

void WriteCamera(const v1::Camera& camera, JsonWriter& json) {
  const std::string_view type =
      camera.has_orthographic() ? "orthographic" : "perspective";
  json.Field("type", type).Key(type).Open('{');
  if (camera.has_orthographic()) {
    json.Field("xmag", camera.orthographic().width() / 2);
    json.Field("ymag", camera.orthographic().height() / 2);
  } else {
    json.Field("yfov", camera.perspective().field_of_view());
  }
  json.Field("znear", camera.near()).Field("zfar", camera.far());
  json.Close('}').Close('}');
}

// glTF has no labels or sprites of its own.
void WriteExtras(const ModelNode& node, const v1::Figure& figure,
                 JsonWriter& json) {
  json.Key("extras").Open('{');
  json.Field("id", node.authored->id()).Field("kind", node.kind);
  if (node.reference) json.Field("asset", node.reference->uri);
  if (const v1::Label& label = figure.label(); figure.has_label()) {
    json.Key("label").Open('{').Field("text", label.text());
    json.Field("height", label.height())
        .Field("color", label.color())
        .Close('}');
  }
  if (const v1::Sprite& sprite = figure.sprite(); figure.has_sprite()) {
    json.Key("sprite").Open('{').Field("uri", sprite.uri());
    json.Field("width", sprite.width()).Field("height", sprite.height());
    json.Field("color", sprite.color()).Close('}');
  }
  json.Close('}');
}

void WriteNode(const Entry& entry, gltf::MeshTable& meshes,
               gltf::Array& cameras, gltf::Array& nodes) {
  const ModelNode& node = *entry.node;
  const std::string& name = node.look().name();
  const v1::Figure& figure =
      node.figure ? *node.figure->value : v1::Figure::default_instance();
  JsonWriter& json = nodes.Add();
  json.Field("name", name.empty() ? node.authored->id() : name);
  WriteTransform(node.transform, json);
  WriteIndices("children", entry.children, json);
  if (figure.has_camera()) {
    json.Field("camera", cameras.size());
    WriteCamera(figure.camera(), cameras.Add());
  }
  WriteExtras(node, figure, json);
  json.Close('}');
  for (const Part& part : node.parts.list) {
    WriteTransform(part.transform, nodes.Add());
    json.Field("mesh", meshes.IndexOf(*part.mesh, node)).Close('}');
  }
}

JsonWriter Describe(const Model& model, gltf::MeshTable& meshes) {
  const std::vector<Entry> entries = VisibleNodes(model);
  gltf::Array cameras;
  gltf::Array nodes;
  for (size_t i = 1; i < entries.size(); ++i) {
    WriteNode(entries[i], meshes, cameras, nodes);
  }
  JsonWriter json;
  json.Reserve((nodes.bytes() + meshes.json_bytes()) / 8 * 9 + 4096);
  json.Open('{').Key("asset").Open('{').Field("version", "2.0");
  json.Field("generator", "Lintel").Close('}');
  json.Field("scene", 0).Key("scenes").Open('[').Open('{');
  WriteIndices("nodes", entries.front().children, json);
  json.Close('}').Close(']');
  nodes.WriteTo("nodes", json);
  cameras.WriteTo("cameras", json);
  meshes.WriteTo(json);
  json.Close('}');
  return json;
}

void AppendWord(uint32_t word, std::string& out) {
  out.append(reinterpret_cast<const char*>(&word), sizeof word);
}

absl::StatusOr<std::string> Write(const Model& model, bool compress) {
  constexpr size_t kFileHeader = 12;
  constexpr size_t kChunkHeader = 8;
  gltf::MeshTable meshes(model, compress);
  const JsonWriter json = Describe(model, meshes);
  const size_t json_size = (json.text().size() + 3) / 4 * 4;
  const size_t buffer_size = meshes.buffer().size();
  const size_t size = kFileHeader + kChunkHeader + json_size +
                      (buffer_size > 0 ? kChunkHeader + buffer_size : 0);
  if (size > UINT32_MAX) {
    return absl::OutOfRangeError("the model is over GLB's limit of 4 GiB");
  }
  std::string out = "glTF";
  out.reserve(size);
  AppendWord(2, out);
  AppendWord(size, out);
  AppendWord(json_size, out);
  out.append("JSON").append(json.text());
  out.append(json_size - json.text().size(), ' ');
  if (buffer_size > 0) {
    AppendWord(buffer_size, out);
    out.append("BIN\0", 4);
    meshes.buffer().AppendTo(out);
  }
  return out;
}

}  // namespace

absl::StatusOr<std::string> WriteGlb(const Model& model) {
  return Write(model, /*compress=*/false);
}

absl::StatusOr<std::string> WriteCompressedGlb(const Model& model) {
  return Write(model, /*compress=*/true);
}

}  // namespace lintel
