#include "server/assets/primitive.h"

#include <draco/compression/decode.h>

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"

namespace lintel::assets {
namespace {

enum Mode { kTriangles = 4, kStrip = 5, kFan = 6 };

struct Arrays {
  std::vector<double> positions;
  std::vector<double> normals;
  std::vector<double> uvs;
  std::vector<double> indices;
};

Arrays ReadPlain(GlbFile& file, const Json& json, const std::string& uv_name) {
  const auto read = [&](const Json& index, size_t width) {
    return IsThere(index) ? file.Numbers(index, width) : std::vector<double>();
  };
  const Json attributes = json["attributes"];
  Arrays arrays = {read(attributes["POSITION"], 3),
                   read(attributes["NORMAL"], 3), read(attributes[uv_name], 2),
                   read(json["indices"], 1)};
  for (size_t i = 0;
       !IsThere(json["indices"]) && i < arrays.positions.size() / 3; ++i) {
    arrays.indices.push_back(i);
  }
  return arrays;
}

// Returns null if the Draco data is damaged, which may show as a huge
// allocation.
std::unique_ptr<draco::Mesh> Decode(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  try {
    auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    return mesh.ok() ? std::move(mesh).value() : nullptr;
  } catch (const std::exception&) {
    return nullptr;
  }
}

std::vector<double> NumbersOf(const draco::Mesh& mesh, const Json& id,
                              int width) {
  const std::optional<size_t> unique = IndexIn(id);
  const draco::PointAttribute* const attribute =
      unique ? mesh.GetAttributeByUniqueId(*unique) : nullptr;
  if (attribute == nullptr) return {};
  std::vector<double> numbers(size_t{mesh.num_points()} * width);
  for (uint32_t i = 0; i < mesh.num_points(); ++i) {
    const draco::AttributeValueIndex value =
        attribute->mapped_index(draco::PointIndex(i));
    if (value.value() >= attribute->size() ||
        !attribute->ConvertValue<double>(value, width,
                                         &numbers[size_t{i} * width])) {
      return {};
    }
  }
  return numbers;
}

Arrays ReadDraco(GlbFile& file, const Json& json, const Json& extension,
                 const std::string& uv_name) {
  const auto check_size = [&](size_t points, size_t faces) {
    if (points > kMostVertices || faces > kMostTriangles) {
      file.Fail(absl::StrCat("it has over ", kMostTriangles, " triangles"));
    }
  };
  check_size(
      IndexIn(file.Entry("accessors", json["attributes"]["POSITION"])["count"])
          .value_or(0),
      0);
  const std::string_view bytes = file.View(extension["bufferView"]);
  const std::unique_ptr<draco::Mesh> mesh =
      file.status().ok() ? Decode(bytes) : nullptr;
  if (mesh == nullptr) {
    file.Fail("its Draco data is damaged");
    return {};
  }
  check_size(mesh->num_points(), mesh->num_faces());
  if (!file.Spend(bytes.size() + sizeof(double) * (8 * mesh->num_points() +
                                                   3 * mesh->num_faces()))) {
    return {};
  }
  const Json ids = extension["attributes"];
  Arrays arrays = {NumbersOf(*mesh, ids["POSITION"], 3),
                   NumbersOf(*mesh, ids["NORMAL"], 3),
                   NumbersOf(*mesh, ids[uv_name], 2)};
  for (uint32_t i = 0; i < mesh->num_faces(); ++i) {
    for (const draco::PointIndex corner : mesh->face(draco::FaceIndex(i))) {
      arrays.indices.push_back(corner.value());
    }
  }
  return arrays;
}

std::vector<Triangle> TrianglesOf(const std::vector<double>& indices,
                                  size_t mode) {
  std::vector<Triangle> triangles;
  const auto at = [&](size_t i) { return static_cast<uint32_t>(indices[i]); };
  for (size_t i = 0; i + 2 < indices.size(); i += mode == kTriangles ? 3 : 1) {
    Triangle triangle = {at(mode == kFan ? 0 : i), at(i + 1), at(i + 2)};
    if (mode == kStrip && i % 2 == 1) std::swap(triangle[1], triangle[2]);
    triangles.push_back(triangle);
  }
  return triangles;
}

}  // namespace

Primitive ReadPrimitive(GlbFile& file, const Json& json, size_t uv_set) {
  const size_t mode = IndexIn(json["mode"]).value_or(kTriangles);
  if (mode < kTriangles || mode > kFan) return {};
  const std::string uv_name = absl::StrCat("TEXCOORD_", uv_set);
  const Json draco = json["extensions"]["KHR_draco_mesh_compression"];
  const auto [positions, normals, uvs, indices] =
      IsThere(draco) ? ReadDraco(file, json, draco, uv_name)
                     : ReadPlain(file, json, uv_name);
  const size_t count = positions.size() / 3;
  if (!std::ranges::all_of(
          indices, [&](double index) { return index >= 0 && index < count; })) {
    file.Fail("a triangle names a vertex that it does not have");
  }
  if (!file.status().ok()) return {};

  // Exporters leave NaN where a normal or a texture coordinate does not matter.
  const auto tame = [](double number) {
    return std::abs(number) < 1e9 ? number : 0;
  };
  Primitive primitive = {
      .triangles =
          TrianglesOf(indices, IsThere(draco) ? size_t{kTriangles} : mode)};
  for (size_t i = 0; i < count; ++i) {
    primitive.points.push_back(
        {positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]});
    if (normals.size() == 3 * count) {
      primitive.normals.push_back({tame(normals[3 * i]),
                                   tame(normals[3 * i + 1]),
                                   tame(normals[3 * i + 2])});
    }
    if (uvs.size() == 2 * count) {
      primitive.uvs.push_back({tame(uvs[2 * i]), tame(uvs[2 * i + 1])});
    }
  }
  return primitive;
}

}  // namespace lintel::assets
