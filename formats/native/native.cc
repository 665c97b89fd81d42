#include "formats/native/native.h"

#include <memory>

#include "absl/strings/str_cat.h"
#include "formats/json/extensions.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "google/protobuf/json/json.h"
#include "google/protobuf/util/type_resolver_util.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

namespace pb = google::protobuf;

absl::StatusOr<std::string> Serialize(const v1::Scene& scene) {
  std::string bytes;
  {
    pb::io::StringOutputStream sink(&bytes);
    pb::io::CodedOutputStream stream(&sink);
    stream.SetSerializationDeterministic(true);
    if (!scene.SerializeToCodedStream(&stream)) {
      return absl::OutOfRangeError(
          "the scene is over Protobuf's limit of 2 GiB");
    }
  }
  return bytes;
}

}  // namespace

// A binary scene starts with 0x08, the tag of its field `format_version`. No
// text file starts with that byte.
bool LooksLikeLintelBinary(std::string_view bytes) {
  return bytes.starts_with('\x08');
}

absl::StatusOr<v1::Scene> ReadLintelBinary(std::string_view bytes) {
  v1::Scene scene;
  if (!scene.ParseFromString(bytes) || !scene.has_node_count() ||
      scene.node_count() != scene.nodes_size()) {
    return absl::InvalidArgumentError(
        "the file begins like a Lintel scene, but is cut short or damaged");
  }
  return scene;
}

absl::StatusOr<v1::Scene> ReadLintelJson(std::string_view text) {
  v1::Scene scene;
  const absl::Status status = ParseWithExtensions(text, scene);
  if (status.ok()) return scene;
  return absl::InvalidArgumentError(
      absl::StrCat("not a valid Lintel scene: ", status.message()));
}

absl::StatusOr<std::string> WriteLintelBinary(const Model& model) {
  v1::Scene scene = model.Authored();
  scene.set_node_count(scene.nodes_size());
  return Serialize(scene);
}

// The JSON is made from the binary form, because only the binary serializer can
// sort the entries of maps.
absl::StatusOr<std::string> WriteLintelJson(const Model& model) {
  absl::StatusOr<std::string> bytes = Serialize(model.Authored());
  if (!bytes.ok()) return bytes;
  const std::unique_ptr<pb::util::TypeResolver> types(
      pb::util::NewTypeResolverForDescriptorPool(
          "lintel", pb::DescriptorPool::generated_pool()));
  std::string text;
  RETURN_IF_ERROR(
      pb::json::BinaryToJsonString(types.get(), "lintel/lintel.v1.Scene",
                                   *bytes, &text, {.add_whitespace = true}));
  return text;
}

}  // namespace lintel
