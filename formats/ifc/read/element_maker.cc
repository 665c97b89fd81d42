#include "formats/ifc/read/element_maker.h"

#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "systems/common/convert.h"

namespace lintel::ifc {
namespace {

constexpr char kSharedGroup[] = "shared-shapes";

// The most materials in one shell. Further colours take the first.
constexpr size_t kMostMaterials = 256;

double ToMicrometre(double metres) {
  return std::round(metres * 1e6) / 1e6 + 0.0;
}

// Takes away the noise of multiplying placements.
v1::Transform TidyTransform(const Matrix& placement) {
  Transform transform = Decomposed(placement).value_or(Transform());
  auto& [x, y, z] = transform.position;
  for (double* each : {&x, &y, &z}) *each = ToMicrometre(*each);
  auto& [i, j, k, w] = transform.rotation;
  for (double* each : {&i, &j, &k, &w}) {
    *each = std::round(*each * 1e12) / 1e12 + 0.0;
  }
  return ToProto(transform);
}

bool HasBareTriangle(const Faceted& solid) {
  return std::ranges::count(solid.paints, Paint{}) > 0;
}

}  // namespace

void ElementMaker::CountUses(const Product& product) {
  for (const Instance& instance : product.body.instances) ++uses_[instance.map];
}

v1::Shell ElementMaker::ShellOf(const Faceted& solid) {
  v1::Shell shell;
  shell.mutable_positions()->Reserve(3 * solid.points.size());
  for (const auto [x, y, z] : solid.points) {
    for (const double each : {x, y, z}) shell.add_positions(ToMicrometre(each));
  }
  shell.mutable_indices()->Reserve(3 * solid.triangles.size());
  for (const Triangle& triangle : solid.triangles) {
    shell.mutable_indices()->Add(triangle.begin(), triangle.end());
  }
  std::vector<Paint> paints;
  for (const Paint paint : solid.paints) {
    const size_t place = std::ranges::find(paints, paint) - paints.begin();
    if (place == paints.size() && place < kMostMaterials) {
      paints.push_back(paint);
    }
    shell.add_triangle_materials(place < kMostMaterials ? place : 0);
  }
  if (paints.size() == 1) shell.clear_triangle_materials();
  if (paints == std::vector{Paint{}}) return shell;
  const bool open = !solid.IsClosed();
  for (const Paint paint : paints) {
    shell.add_materials(palette_.IdOf(paint));
    if (open) palette_.MakeDoubleSided(*shell.materials().rbegin());
  }
  return shell;
}

// The id comes from the content, so it outlasts the file's numbering.
const std::string& ElementMaker::IdOfShared(Ref map) {
  std::string& id = shared_ids_[map];
  if (!id.empty()) return id;
  v1::SharedShape shape;
  for (const Faceted& solid : contents_.maps.at(map).solids) {
    *shape.add_shells() = ShellOf(solid);
  }
  const std::string bytes = shape.SerializeAsString();
  id = absl::StrCat("shape-", absl::Hex(XXH3_64bits(bytes.data(), bytes.size()),
                                        absl::kZeroPad16));
  shared_.try_emplace(id, std::move(shape));
  return id;
}

void ElementMaker::Make(const Product& product, const Matrix& placement,
                        v1::Node& node) {
  v1::Element& element = *node.mutable_element();
  const v1::Transform transform = TidyTransform(placement);
  if (transform.ByteSizeLong() > 0) *node.mutable_transform() = transform;
  for (const Faceted& solid : product.body.solids) {
    *element.add_shells() = ShellOf(solid);
  }
  for (const auto& [map, matrix] : product.body.instances) {
    const std::optional<Transform> pose = Decomposed(matrix);
    if (pose && uses_[map] > 1) {
      v1::Element::Instance& instance = *element.add_instances();
      instance.set_shape(IdOfShared(map));
      if (*pose != Transform()) *instance.mutable_transform() = ToProto(*pose);
      continue;
    }
    for (Faceted solid : contents_.maps.at(map).solids) {
      solid.Transform(matrix);
      *element.add_shells() = ShellOf(solid);
    }
  }
  contents_.ForEachSolid(product, [&](const Faceted& solid, const Matrix&) {
    const std::string id =
        HasBareTriangle(solid) ? palette_.IdOfUnpainted(product) : "";
    if (id.empty()) return;
    (*node.mutable_slots())["surface"] = id;
    if (!solid.IsClosed()) palette_.MakeDoubleSided(id);
  });
}

void ElementMaker::AddSharedShapes(v1::Scene& scene) && {
  if (shared_.empty()) return;
  v1::Node& group = *scene.add_nodes();
  group.set_id(kSharedGroup);
  group.set_name("Shared shapes");
  group.set_hidden(true);
  group.mutable_group();
  for (auto& [id, shape] : shared_) {
    v1::Node& node = *scene.add_nodes();
    node.set_id(id);
    node.set_parent(kSharedGroup);
    *node.mutable_shared_shape() = std::move(shape);
  }
}

}  // namespace lintel::ifc
