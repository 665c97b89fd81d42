#include "clients/cpp/mirror.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "wire/mesh_codec.h"

namespace lintel::client {
namespace {

using Matrix = std::array<double, 16>;

Matrix MatrixOf(const Mirror::Pose& pose) {
  const double x = pose.rotation[0];
  const double y = pose.rotation[1];
  const double z = pose.rotation[2];
  const double w = pose.rotation[3];
  const double k = 2 / (x * x + y * y + z * z + w * w);
  const double axes[3][3] = {
      {1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)},
      {k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)},
      {k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)}};
  Matrix matrix = {};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) matrix[4 * i + j] = axes[i][j] * pose.scale[i];
    matrix[12 + i] = pose.position[i];
  }
  matrix[15] = 1;
  return matrix;
}

Matrix Multiply(const Matrix& outer, const Matrix& inner) {
  Matrix product = {};
  for (int i = 0; i < 16; ++i) {
    for (int k = 0; k < 4; ++k) {
      product[i] += outer[4 * k + i % 4] * inner[i - i % 4 + k];
    }
  }
  return product;
}

std::tuple<uint32_t, double, uint32_t> LinkOf(const v1::NodeUpdate& node) {
  return {node.link().parent(), node.link().order(), node.handle()};
}

}  // namespace

absl::Status Mirror::Apply(const v1::SceneUpdate& update) {
  if (update.reset()) {
    *this = {};
  } else if (update.cursor().incarnation() != cursor_.incarnation() ||
             update.from_sequence() != cursor_.sequence()) {
    return absl::FailedPreconditionError(
        absl::StrCat("the update follows sequence ", update.from_sequence(),
                     ", but the mirror is at ", cursor_.sequence()));
  }
  if (!Change(update)) {
    *this = {};
    return absl::DataLossError(
        "the update names a node or mesh that the mirror lacks, or a mesh is "
        "malformed");
  }
  for (const uint64_t id : std::exchange(released_, {})) {
    const auto entry = meshes_.find(id);
    if (entry != meshes_.end() && entry->second.users == 0) {
      meshes_.erase(entry);
    }
  }
  cursor_ = update.cursor();
  revision_ = update.revision();
  clock_ = update.clock();
  return absl::OkStatus();
}

bool Mirror::Change(const v1::SceneUpdate& update) {
  for (const uint32_t handle : update.removed()) {
    if (!Remove(handle)) return false;
  }
  for (const std::string& id : update.removed_materials()) materials_.erase(id);
  for (const auto& [id, material] : update.materials()) {
    materials_[id] = material;
  }
  for (const v1::Mesh& mesh : update.meshes()) {
    v1::Mesh& kept = meshes_[mesh.id()].mesh = mesh;
    if (!UnpackMesh(kept)) return false;
  }
  for (const v1::NodeUpdate& node : update.nodes()) {
    if (!Put(node)) return false;
  }
  if (update.has_resources()) resources_ = update.resources();
  if (update.has_parameters()) parameters_ = update.parameters();
  return SetPoses(update.poses());
}

bool Mirror::Remove(uint32_t handle) {
  const auto entry = nodes_.extract(handle);
  if (entry.empty()) return false;
  const v1::NodeUpdate& state = entry.mapped().state;
  ReleaseMeshes(state);
  links_.erase(LinkOf(state));
  handles_.erase(state.id());
  return true;
}

bool Mirror::Put(const v1::NodeUpdate& update) {
  const auto [entry, is_new] = nodes_.try_emplace(update.handle());
  if (is_new == update.id().empty() || !AcquireMeshes(update)) return false;
  if (is_new) handles_[update.id()] = update.handle();
  v1::NodeUpdate& state = entry->second.state;
  const bool relinked = is_new || update.has_link();
  if (relinked) links_.erase(LinkOf(state));
  if (update.has_parts()) ReleaseMeshes(state);
  // Each field of the update replaces the old value whole. It is cleared first,
  // because MergeFrom would append to lists and merge nested messages.
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  v1::NodeUpdate::GetReflection()->ListFields(update, &fields);
  for (const auto* field : fields) {
    v1::NodeUpdate::GetReflection()->ClearField(&state, field);
  }
  state.MergeFrom(update);
  if (relinked) links_.insert(LinkOf(state));
  return true;
}

bool Mirror::SetPoses(const v1::Poses& poses) {
  if (poses.positions_size() != 3 * poses.handles_size() ||
      poses.rotations_size() != 4 * poses.handles_size() ||
      poses.scales_size() != 3 * poses.scaled_handles_size()) {
    return false;
  }
  for (int i = 0; i < poses.handles_size(); ++i) {
    const auto node = nodes_.find(poses.handles(i));
    if (node == nodes_.end()) return false;
    Pose& pose = node->second.pose;
    std::copy_n(poses.positions().begin() + 3 * i, 3, pose.position.begin());
    std::copy_n(poses.rotations().begin() + 4 * i, 4, pose.rotation.begin());
  }
  for (int i = 0; i < poses.scaled_handles_size(); ++i) {
    const auto node = nodes_.find(poses.scaled_handles(i));
    if (node == nodes_.end()) return false;
    std::copy_n(poses.scales().begin() + 3 * i, 3,
                node->second.pose.scale.begin());
  }
  return true;
}

bool Mirror::AcquireMeshes(const v1::NodeUpdate& node) {
  for (const v1::Part& part : node.parts().parts()) {
    const auto entry = meshes_.find(part.mesh());
    if (entry == meshes_.end()) return false;
    ++entry->second.users;
  }
  return true;
}

void Mirror::ReleaseMeshes(const v1::NodeUpdate& node) {
  for (const v1::Part& part : node.parts().parts()) {
    --meshes_[part.mesh()].users;
    released_.push_back(part.mesh());
  }
}

const Mirror::Node* Mirror::FindNode(std::string_view id) const {
  const auto handle = handles_.find(id);
  return handle == handles_.end() ? nullptr : FindNode(handle->second);
}

const Mirror::Node* Mirror::FindNode(uint32_t handle) const {
  const auto node = nodes_.find(handle);
  return node == nodes_.end() ? nullptr : &node->second;
}

const v1::Mesh* Mirror::FindMesh(uint64_t id) const {
  const auto entry = meshes_.find(id);
  return entry == meshes_.end() ? nullptr : &entry->second.mesh;
}

std::vector<const Mirror::Node*> Mirror::ChildrenOf(const Node* parent) const {
  const uint32_t handle = parent == nullptr ? 0 : parent->state.handle();
  std::vector<const Node*> children;
  for (auto link = links_.lower_bound({handle, -HUGE_VAL, 0});
       link != links_.end() && std::get<0>(*link) == handle; ++link) {
    children.push_back(FindNode(std::get<2>(*link)));
  }
  return children;
}

const v1::Material& Mirror::MaterialOf(const Node& node,
                                       std::string_view slot) const {
  const auto& slots = node.state.slots().materials();
  const auto chosen = slots.find(slot);
  auto material = chosen == slots.end() ? materials_.end()
                                        : materials_.find(chosen->second);
  if (material == materials_.end()) {
    material =
        materials_.find(absl::StrCat("default:", node.state.kind(), "/", slot));
  }
  return material == materials_.end() ? v1::Material::default_instance()
                                      : material->second;
}

std::array<double, 16> Mirror::WorldMatrixOf(const Node& node) const {
  Matrix matrix = MatrixOf(node.pose);
  for (const Node* above = FindNode(node.state.link().parent());
       above != nullptr; above = FindNode(above->state.link().parent())) {
    matrix = Multiply(MatrixOf(above->pose), matrix);
  }
  return matrix;
}

}  // namespace lintel::client
