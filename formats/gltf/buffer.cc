#include "formats/gltf/buffer.h"

#include <meshoptimizer.h>

#include <bit>
#include <cstdint>
#include <numeric>
#include <string_view>

#include "wire/bytes.h"

namespace lintel::gltf {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr int kArrayBuffer = 34962;
constexpr int kElementArrayBuffer = 34963;
constexpr char kExtension[] = "EXT_meshopt_compression";
constexpr Buffer::View kViews[] = {Buffer::kPositions, Buffer::kNormals,
                                   Buffer::kUvs, Buffer::kIndices};

size_t Aligned(size_t size) { return (size + 3) / 4 * 4; }

// True if the mesh needs 32-bit indices. glTF reserves the index 65,535.
bool NeedsWideIndices(const Mesh& mesh) {
  return mesh.positions.size() > UINT16_MAX;
}

std::string EncodeAttributes(std::string_view plain, size_t stride) {
  const size_t count = plain.size() / stride;
  std::string out(meshopt_encodeVertexBufferBound(count, stride), 0);
  // The extension allows only this version of the codec.
  out.resize(meshopt_encodeVertexBufferLevel(
      reinterpret_cast<unsigned char*>(out.data()), out.size(), plain.data(),
      count, stride, /*level=*/2, /*version=*/0));
  return out;
}

// Compresses indices with the sequence codec, since the triangle codec would
// rotate the corners of triangles.
std::string EncodeIndices(std::string_view plain, size_t stride) {
  std::vector<uint32_t> indices(plain.size() / stride);
  for (size_t i = 0; i < indices.size(); ++i) {
    plain.copy(reinterpret_cast<char*>(&indices[i]), stride, i * stride);
  }
  std::string out(meshopt_encodeIndexSequenceBound(indices.size(), UINT32_MAX),
                  0);
  out.resize(
      meshopt_encodeIndexSequence(reinterpret_cast<unsigned char*>(out.data()),
                                  out.size(), indices.data(), indices.size()));
  return out;
}

}  // namespace

Buffer::Buffer(const Model& model, bool compress) : compress_(compress) {
  if (!compress) return;
  for (const ModelNode& node : model.nodes) {
    for (const Part& part : node.parts.list) {
      all_wide_ |= NeedsWideIndices(*part.mesh);
    }
  }
}

size_t Buffer::IndexSize(const Mesh& mesh) const {
  return all_wide_ || NeedsWideIndices(mesh) ? 4 : 2;
}

void Buffer::Add(const Mesh& mesh) {
  for (const View view : {kPositions, kNormals, kUvs}) {
    sizes_[view] += mesh.positions.size() * StrideOf(view);
  }
  sizes_[kIndices] += Aligned(mesh.indices.size() * IndexSize(mesh));
  meshes_.push_back(&mesh);
}

size_t Buffer::AddView(std::string_view bytes) {
  other_views_.emplace_back(others_.size(), bytes.size());
  others_ += bytes;
  others_.resize(Aligned(others_.size()));
  return std::size(kViews) + other_views_.size() - 1;
}

// When compressed, the meshes' views lie in a second buffer, which has no data.
void Buffer::Finish(JsonWriter& json) {
  json.Key("bufferViews").Open('[');
  size_t offset = 0;
  for (const View view : kViews) {
    json.Open('{').Field("buffer", int{compress_}).Field("byteOffset", offset);
    json.Field("byteLength", sizes_[view]);
    if (view != kIndices) json.Field("byteStride", StrideOf(view));
    json.Field("target", view == kIndices ? kElementArrayBuffer : kArrayBuffer);
    if (compress_) Compress(view, json);
    json.Close('}');
    offset += sizes_[view];
  }
  for (const auto& [start, size] : other_views_) {
    json.Open('{')
        .Field("buffer", 0)
        .Field("byteOffset", MeshBytes() + start)
        .Field("byteLength", size)
        .Close('}');
  }
  json.Close(']').Key("buffers").Open('[');
  json.Open('{').Field("byteLength", size()).Close('}');
  if (compress_) {
    json.Open('{').Field("byteLength", offset).Key("extensions").Open('{');
    json.Key(kExtension).Raw(R"({"fallback":true})").Close('}').Close('}');
  }
  json.Close(']');
  if (compress_) Require(kExtension);
  json.ListIfAny("extensionsUsed", used_);
  json.ListIfAny("extensionsRequired", required_);
}

size_t Buffer::size() const { return MeshBytes() + others_.size(); }

size_t Buffer::MeshBytes() const {
  return compress_ ? compressed_.size()
                   : std::reduce(sizes_.begin(), sizes_.end());
}

void Buffer::AppendTo(Sink& out) const {
  if (compress_) {
    out.Append(compressed_);
  } else {
    for (const View view : kViews) AppendView(view, out);
  }
  out.Append(others_);
}

void Buffer::AppendView(View view, Sink& out) const {
  std::vector<uint16_t> narrow;
  for (const Mesh* mesh : meshes_) {
    if (view == kIndices && IndexSize(*mesh) == 2) {
      narrow.assign(mesh->indices.begin(), mesh->indices.end());
      if (narrow.size() % 2 != 0) narrow.push_back(0);
      out.Append(BytesOf(narrow));
    } else {
      out.Append(std::array{BytesOf(mesh->positions), BytesOf(mesh->normals),
                            BytesOf(mesh->uvs), BytesOf(mesh->indices)}[view]);
    }
  }
}

size_t Buffer::StrideOf(View view) const {
  return std::array{12, 12, 8, all_wide_ ? 4 : 2}[view];
}

void Buffer::Compress(View view, JsonWriter& json) {
  StringSink bytes;
  AppendView(view, bytes);
  const std::string& plain = bytes.content;
  const size_t stride = StrideOf(view);
  const std::string encoded = view == kIndices
                                  ? EncodeIndices(plain, stride)
                                  : EncodeAttributes(plain, stride);
  json.Key("extensions").Open('{').Key(kExtension).Open('{');
  json.Field("buffer", 0).Field("byteOffset", compressed_.size());
  json.Field("byteLength", encoded.size()).Field("byteStride", stride);
  json.Field("count", plain.size() / stride)
      .Field("mode", view == kIndices ? "INDICES" : "ATTRIBUTES");
  json.Close('}').Close('}');
  compressed_ += encoded;
  compressed_.resize(Aligned(compressed_.size()));
}

}  // namespace lintel::gltf
