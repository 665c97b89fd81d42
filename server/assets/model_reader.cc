#include "server/assets/model_reader.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "kernel/geometry/mesh_builder.h"
#include "server/assets/materials.h"
#include "server/assets/primitive.h"

namespace lintel::assets {
namespace {

constexpr size_t kMostPieces = 100'000;
constexpr int kMostDepth = 256;

void CheckExtensions(GlbFile& file) {
  constexpr std::string_view kKnown[] = {"KHR_draco_mesh_compression",
                                         "EXT_meshopt_compression",
                                         "KHR_meshopt_compression",
                                         "KHR_mesh_quantization",
                                         "KHR_texture_",
                                         "EXT_texture_",
                                         "KHR_materials_",
                                         "KHR_lights_"};
  for (const Json& name : ListIn(file.root()["extensionsRequired"])) {
    if (std::ranges::none_of(kKnown, [&](std::string_view known) {
          return TextIn(name).starts_with(known);
        })) {
      file.Fail(absl::StrCat("it needs the extension ", TextIn(name)));
    }
  }
}

Vec3 TripleIn(const Json& json, size_t first, double otherwise) {
  return {NumberIn(json.at(first), otherwise),
          NumberIn(json.at(first + 1), otherwise),
          NumberIn(json.at(first + 2), otherwise)};
}

Matrix MatrixOf(const Json& node) {
  if (const Json m = node["matrix"]; IsThere(m)) {
    return {{TripleIn(m, 0, 0), TripleIn(m, 4, 0), TripleIn(m, 8, 0)},
            TripleIn(m, 12, 0)};
  }
  const auto [x, y, z] = TripleIn(node["rotation"], 0, 0);
  return Matrix::Of(
      {TripleIn(node["translation"], 0, 0),
       Quaternion::Normalized(x, y, z, NumberIn(node["rotation"].at(3), 1)),
       TripleIn(node["scale"], 0, 1)});
}

void Place(const Matrix& matrix, Primitive& primitive) {
  const Matrix turn = NormalMatrixOf(matrix);
  for (Vec3& point : primitive.points) point = matrix.Apply(point);
  for (Vec3& normal : primitive.normals) {
    normal = Normalized(turn.ApplyLinear(normal));
  }
  for (Triangle& triangle : primitive.triangles) {
    if (DeterminantOf(matrix) < 0) std::swap(triangle[1], triangle[2]);
  }
}

void TransformUvs(const Json& transform, std::vector<Vec2>& uvs) {
  const auto pair = [&](const char* key, double otherwise) {
    const Vec3 triple = TripleIn(transform[key], 0, otherwise);
    return Vec2{std::clamp(triple.x, -1e9, 1e9),
                std::clamp(triple.y, -1e9, 1e9)};
  };
  const Vec2 scale = pair("scale", 1);
  const Vec2 offset = pair("offset", 0);
  const double angle = NumberIn(transform["rotation"], 0);
  const Vec2 turn = {std::cos(angle), -std::sin(angle)};
  for (Vec2& uv : uvs) {
    uv = offset + Turned({uv.x * scale.x, uv.y * scale.y}, turn);
  }
}

class Flattener {
 public:
  // The model's default_materials must be in place.
  Flattener(GlbFile& file, AssetModel& model) : file_(file), model_(model) {}

  void AddScene() && {
    const Json scene =
        file_.Entry("scenes", IndexIn(file_.root()["scene"]).value_or(0));
    for (const Json& index : ListIn(scene["nodes"])) AddNode(index, {}, 0);
    Mesh mesh = std::move(mesh_).Build();
    if (mesh.empty() && model_.cutout.empty()) {
      file_.Fail("it has no triangles");
    }
    if (!mesh.empty()) {
      model_.mesh = std::make_shared<const Mesh>(std::move(mesh));
    }
  }

 private:
  bool CountPiece() {
    if (++pieces_ > kMostPieces) {
      file_.Fail(
          absl::StrCat("it has over ", kMostPieces, " nodes and primitives"));
    }
    return file_.status().ok();
  }

  void AddNode(const Json& index, const Matrix& above, int depth) {
    if (depth > kMostDepth) file_.Fail("its nodes hold one another");
    const Json node = file_.Entry("nodes", index);
    if (!CountPiece()) return;
    const Matrix matrix = above * MatrixOf(node);
    if (IsThere(node["mesh"])) {
      const Json mesh = file_.Entry("meshes", node["mesh"]);
      const bool cuts =
          TextIn(node["name"]) == "cutout" || TextIn(mesh["name"]) == "cutout";
      for (const Json& primitive : ListIn(mesh["primitives"])) {
        AddPrimitive(primitive, matrix, cuts);
      }
    }
    for (const Json& child : ListIn(node["children"])) {
      AddNode(child, matrix, depth + 1);
    }
  }

  void AddPrimitive(const Json& json, const Matrix& matrix, bool cuts) {
    const std::optional<size_t> material = IndexIn(json["material"]);
    const Json texture =
        material ? LeadingTexture(file_.Entry("materials", *material))
                 : Json(simdjson::NO_SUCH_FIELD);
    if (!CountPiece()) return;
    Primitive primitive =
        ReadPrimitive(file_, json, IndexIn(texture["texCoord"]).value_or(0));
    Place(matrix, primitive);
    TransformUvs(texture["extensions"]["KHR_texture_transform"], primitive.uvs);
    if (!Admit(primitive)) return;
    const std::string_view slot =
        material ? std::string_view(model_.default_materials[*material].slot)
                 : "body";
    if (cuts) {
      for (const auto [a, b, c] : primitive.triangles) {
        model_.cutout.push_back(
            {primitive.points[a], primitive.points[b], primitive.points[c]});
      }
    } else {
      mesh_.AddTriangles(slot, primitive.points, primitive.triangles,
                         primitive.normals, primitive.uvs);
    }
  }

  bool Admit(const Primitive& primitive) {
    vertices_ += primitive.points.size();
    triangles_ += primitive.triangles.size();
    if (vertices_ > kMostVertices || triangles_ > kMostTriangles) {
      file_.Fail(absl::StrCat("it has over ", kMostTriangles, " triangles"));
    }
    const auto is_sane = [](const Vec3& v) { return Length(v) < 1e9; };
    if (!std::ranges::all_of(primitive.points, is_sane) ||
        !std::ranges::all_of(primitive.normals, is_sane)) {
      file_.Fail("a vertex is not finite, or is too far out");
    }
    return file_.status().ok();
  }

  GlbFile& file_;
  AssetModel& model_;
  MeshBuilder mesh_;
  size_t pieces_ = 0;
  size_t vertices_ = 0;
  size_t triangles_ = 0;
};

absl::StatusOr<std::shared_ptr<const Image>> ImageIn(GlbFile& file,
                                                     const Json& json) {
  if (IsThere(json["bufferView"])) {
    const std::string_view view = file.View(json["bufferView"]);
    return file.Spend(view.size()) ? ReadImage(std::string(view))
                                   : file.status();
  }
  const std::string_view uri = TextIn(json["uri"]);
  std::string bytes;
  if (uri.starts_with("data:") &&
      absl::Base64Unescape(uri.substr(uri.find(',') + 1), &bytes)) {
    return ReadImage(std::move(bytes));
  }
  return absl::NotFoundError("it is not within its model's file");
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Image>> ReadImage(std::string bytes) {
  std::string_view type;
  if (bytes.starts_with("\x89PNG")) type = "image/png";
  if (bytes.starts_with("\xFF\xD8\xFF")) type = "image/jpeg";
  if (bytes.starts_with("\xABKTX 20")) type = "image/ktx2";
  if (bytes.starts_with("RIFF") && bytes.find("WEBP") == 8) type = "image/webp";
  if (type.empty()) {
    return absl::InvalidArgumentError("it is not PNG, JPEG, WebP or KTX2");
  }
  return std::make_shared<const Image>(Image{type, std::move(bytes)});
}

absl::StatusOr<ModelFile> ReadModel(std::string_view bytes,
                                    std::string_view uri,
                                    const Materials& catalogue) {
  constexpr size_t kMostImages = 256;
  GlbFile file(bytes);
  CheckExtensions(file);
  ModelFile read = {{.default_materials = ReadMaterials(file, uri, catalogue)}};
  Flattener(file, read.model).AddScene();
  const std::vector<Json> images = ListIn(file.root()["images"]);
  if (images.size() > kMostImages) {
    file.Fail(absl::StrCat("it has over ", kMostImages, " images"));
  }
  for (size_t i = 0; file.status().ok() && i < images.size(); ++i) {
    read.images.push_back(ImageIn(file, images[i]));
  }
  if (!file.status().ok()) return file.status();
  return read;
}

}  // namespace lintel::assets
