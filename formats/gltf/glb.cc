#include "formats/gltf/glb.h"

#include <oneapi/tbb/parallel_invoke.h>

#include <cstdint>
#include <optional>
#include <ranges>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "formats/gltf/clips.h"
#include "formats/gltf/mesh_table.h"
#include "formats/json/writer.h"
#include "formats/pascal/baked.h"

namespace lintel {
namespace {

// A visible node. Its parts take the glTF indices that follow its own.
struct Entry {
  const ModelNode* node;
  absl::InlinedVector<size_t, 4> children;
};

bool IsBaked(const v1::ExportOptions& options) {
  return options.profile() == v1::ExportOptions::PROFILE_PASCAL;
}

// Returns the parts to export. Pascal's own export has no annotations.
auto PartsOf(const ModelNode& node, const v1::ExportOptions& options) {
  return std::views::filter(node.parts.list, [&options](const Part& part) {
    return !part.is_annotation() ||
           (!IsBaked(options) &&
            (options.zone_borders() || part.role != Part::Role::kBorder));
  });
}

// Returns the nodes that are drawn. The first entry stands for the scene
// itself.
std::vector<Entry> VisibleNodes(const Model& model,
                                const v1::ExportOptions& options) {
  std::vector<Entry> entries(1);
  entries.reserve(model.nodes.size() + 1);
  NodeTable<std::optional<size_t>> positions;
  positions[Handle::Root()] = 0;
  size_t next_index = 0;
  for (const ModelNode& node : model.nodes) {
    const std::optional<size_t> parent = positions[node.parent];
    if (node.hidden() || !parent) continue;
    entries[*parent].children.push_back(next_index++);
    positions[node.handle] = entries.size();
    entries.push_back({&node});
    for ([[maybe_unused]] const Part& part : PartsOf(node, options)) {
      entries.back().children.push_back(next_index++);
    }
  }
  return entries;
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
void WriteFigure(const v1::Figure& figure, JsonWriter& json) {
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
}

// The JSON of a file, and the table of its data.
class Document {
 public:
  Document(const Model& model, const v1::ExportOptions& options,
           Diagnostics& warnings)
      : model_(model),
        options_(options),
        table_(model, options.compress(), warnings) {}

  JsonWriter Describe() {
    const std::vector<Entry> entries = VisibleNodes(model_, options_);
    const auto nodes = absl::MakeConstSpan(entries).subspan(1);
    std::vector<size_t> meshes;
    tbb::parallel_invoke([&] { meshes = AddMeshes(nodes); },
                         [&] {
                           for (const Entry& entry : nodes) AddNode(entry);
                         });
    for (const auto& [opening, first_node] : openings_) {
      opening.WriteClip(first_node, table_, animations_);
    }
    JsonWriter json;
    json.Reserve((nodes_.bytes() + table_.json_bytes()) / 8 * 9 + 16384);
    json.Open('{').Key("asset").Open('{').Field("version", "2.0");
    json.Field("generator", "Lintel").Close('}');
    json.Field("scene", 0).Key("scenes").Open('[').Open('{');
    json.ListIfAny("nodes", entries.front().children);
    json.Close('}').Close(']');
    WriteNodes(meshes, json);
    cameras_.WriteTo("cameras", json);
    animations_.WriteTo("animations", json);
    table_.WriteTo(json);
    json.Close('}');
    return json;
  }

  const gltf::Buffer& buffer() const { return table_.buffer(); }

 private:
  // Returns the index of each part's mesh.
  std::vector<size_t> AddMeshes(absl::Span<const Entry> nodes) {
    std::vector<size_t> meshes;
    for (const auto& [node, children] : nodes) {
      for (const Part& part : PartsOf(*node, options_)) {
        meshes.push_back(table_.IndexOf(*part.mesh, *node));
      }
    }
    return meshes;
  }

  void WriteNodes(absl::Span<const size_t> meshes, JsonWriter& json) const {
    if (nodes_.size() == 0) return;
    json.Key("nodes").Open('[');
    size_t from = 0;
    for (size_t i = 0; i < meshes.size(); ++i) {
      json.Lead(nodes_.text().substr(from, mesh_gaps_[i] - from))
          .Value(meshes[i]);
      from = mesh_gaps_[i];
    }
    json.Lead(nodes_.text().substr(from)).Close(']');
  }

  // Writes a node with a gap for the index of each mesh, so that AddMeshes can
  // run at the same time.
  void AddNode(const Entry& entry) {
    const ModelNode& node = *entry.node;
    const std::string& name = node.look().name();
    const std::optional<gltf::Opening> opening =
        options_.animations() ? gltf::Opening::Of(node, pool_) : std::nullopt;
    JsonWriter& json = nodes_.Add();
    json.Field("name",
               name.empty() || IsBaked(options_) ? node.authored->id() : name);
    WriteTransform(node.transform, json);
    json.ListIfAny("children", entry.children);
    if (node.figure && node.figure->value->has_camera()) {
      json.Field("camera", cameras_.size());
      WriteCamera(node.figure->value->camera(), cameras_.Add());
    }
    WriteExtras(node, opening ? opening->clip_name() : std::string_view(),
                json);
    json.Close('}');
    if (opening) openings_.emplace_back(*opening, nodes_.size());
    for (size_t i = 0; const Part& part : PartsOf(node, options_)) {
      WriteTransform((opening ? opening->shut().list[i++] : part).transform,
                     nodes_.Add());
      mesh_gaps_.push_back(json.Key("mesh").view().size());
      json.Close('}');
    }
  }

  void WriteExtras(const ModelNode& node, std::string_view clip,
                   JsonWriter& json) const {
    json.Key("extras").Open('{').Field("id", node.authored->id());
    if (node.reference) json.Field("asset", node.reference->uri);
    if (IsBaked(options_)) {
      pascal::WriteBakedExtras(model_, node, clip, json);
    } else {
      json.Field("kind", node.kind);
      if (node.figure) WriteFigure(*node.figure->value, json);
    }
    json.Close('}');
  }

  const Model& model_;
  const v1::ExportOptions& options_;
  gltf::MeshTable table_;
  MeshPool pool_;
  gltf::Array nodes_;
  // The places in the text of `nodes_` where the indices of meshes belong.
  std::vector<size_t> mesh_gaps_;
  // Each animated door or window, with the glTF index of its first part.
  std::vector<std::pair<gltf::Opening, size_t>> openings_;
  gltf::Array cameras_;
  gltf::Array animations_;
};

void AppendWord(uint32_t word, Sink& out) {
  out.Append({reinterpret_cast<const char*>(&word), sizeof word});
}

}  // namespace

absl::Status WriteGlb(const Model& model, const v1::ExportOptions& options,
                      Diagnostics& warnings, Sink& out) {
  constexpr size_t kFileHeader = 12;
  constexpr size_t kChunkHeader = 8;
  Document document(model, options, warnings);
  const JsonWriter json = document.Describe();
  const size_t json_size = (json.view().size() + 3) / 4 * 4;
  const size_t buffer_size = document.buffer().size();
  const size_t size = kFileHeader + kChunkHeader + json_size +
                      (buffer_size > 0 ? kChunkHeader + buffer_size : 0);
  if (size > UINT32_MAX) {
    return absl::OutOfRangeError("the model is over GLB's limit of 4 GiB");
  }
  out.Expect(size);
  out.Append("glTF");
  AppendWord(2, out);
  AppendWord(size, out);
  AppendWord(json_size, out);
  out.Append("JSON");
  out.Append(json.view());
  out.Append(std::string(json_size - json.view().size(), ' '));
  if (buffer_size > 0) {
    AppendWord(buffer_size, out);
    out.Append({"BIN\0", 4});
    document.buffer().AppendTo(out);
  }
  return absl::OkStatus();
}

}  // namespace lintel
