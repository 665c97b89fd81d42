#include "tests/support/compare.h"

#include <cstring>
#include <fstream>
#include <iterator>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "formats/files.h"
#include "google/protobuf/util/message_differencer.h"
#include "systems/common/convert.h"
#include "systems/standard_engine.h"

namespace lintel {
namespace {

using client::Mirror;

template <typename T>
bool SameBytes(const std::string& bytes, const std::vector<T>& values) {
  return bytes.size() == values.size() * sizeof(T) &&
         std::memcmp(bytes.data(), values.data(), bytes.size()) == 0;
}

bool SamePart(const Mirror& mirror, const Mirror::Node& copy,
              const Model& model, const ModelNode& node, size_t index) {
  const v1::Part& part = copy.state.parts().parts(index);
  const auto& [mesh, transform, role, layer] = node.parts.list[index];
  const v1::Transform expected = ToProto(transform);
  const v1::Mesh& held = *mirror.FindMesh(part.mesh());
  bool same = SameBytes(held.positions(), mesh->positions) &&
              SameBytes(held.normals(), mesh->normals) &&
              SameBytes(held.uvs(), mesh->uvs) &&
              SameBytes(held.indices(), mesh->indices) &&
              ToTransform(&part.transform()) == ToTransform(&expected) &&
              std::cmp_equal(held.sections_size(), mesh->sections.size());
  for (int i = 0; same && i < held.sections_size(); ++i) {
    const auto& [slot, first_index, index_count] = mesh->sections[i];
    const v1::Mesh::Section& section = held.sections(i);
    same = section.slot() == slot && section.first_index() == first_index &&
           section.index_count() == index_count &&
           mirror.MaterialOf(copy, slot).SerializeAsString() ==
               model.MaterialOf(node, slot).SerializeAsString();
  }
  return same;
}

Mirror::Pose PoseOf(const Transform& transform) {
  const auto& [p, q, s] = transform;
  return {{p.x, p.y, p.z},
          {static_cast<float>(q.x), static_cast<float>(q.y),
           static_cast<float>(q.z), static_cast<float>(q.w)},
          {s.x, s.y, s.z}};
}

const char* NodeDifference(const Mirror& mirror, const Mirror::Node& copy,
                           const Model& model, const ModelNode& node) {
  const v1::NodeUpdate& state = copy.state;
  if (state.id() != node.authored->id() || state.kind() != node.kind) {
    return "place";
  }
  if (state.label().name() != node.look().name()) return "name";
  if (state.label().hidden() != node.hidden()) return "visibility";
  if (state.label().carrier() != node.carrier) return "being a carrier";
  if (state.figure().SerializeAsString() !=
      (node.figure ? node.figure->value->SerializeAsString() : "")) {
    return "figure";
  }
  if (copy.pose != PoseOf(node.transform)) return "pose";
  if (state.model().has_asset() != node.reference.has_value() ||
      (node.reference &&
       (state.model().asset().uri() != node.reference->uri ||
        ToVec3(state.model().scale()) != node.reference->scale))) {
    return "model";
  }
  Diagnostics diagnostics;
  for (const v1::Diagnostic& each : state.diagnostics().diagnostics()) {
    diagnostics.push_back({each.code(),
                           {each.nodes().begin(), each.nodes().end()},
                           each.message()});
  }
  if (diagnostics != node.diagnostics) return "diagnostics";
  if (std::cmp_not_equal(state.parts().parts_size(), node.parts.list.size())) {
    return "parts";
  }
  for (size_t i = 0; i < node.parts.list.size(); ++i) {
    if (!SamePart(mirror, copy, model, node, i)) return "mesh or material";
  }
  return nullptr;
}

}  // namespace

std::string ReadTestFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  CHECK(file) << path;
  return {std::istreambuf_iterator<char>(file), {}};
}

std::unique_ptr<TestWorld> BuildFresh(const std::string& file) {
  Diagnostics warnings;
  return std::make_unique<TestWorld>(
      ReadScene(StandardEngine(), file, warnings).value(),
      /*parallel_threshold=*/SIZE_MAX);
}

v1::SceneUpdate UpdateFrom(server::Feed& feed, const v1::Cursor& cursor,
                           server::View view) {
  v1::SceneUpdate update;
  for (auto next = feed.UpdateFor(cursor, view).value(); next != nullptr;
       next = next->Next()) {
    CHECK(update.MergeFromString(next->bytes()));
  }
  return update;
}

Model SelectedBy(const server::Filter& filter, const World& world) {
  Model model = Model::Capture(world);
  std::set<Handle> shown;
  std::vector nodes(model.nodes.begin(), model.nodes.end());
  for (ModelNode& node : nodes) {
    if (!filter.MatchesQuery(world, node.handle) ||
        !filter.IsInSubtree(world.scene(), node.handle)) {
      node.MakeCarrier();
      continue;
    }
    for (Handle each = node.handle; each != Handle::Root();
         each = world.scene().parent(each)) {
      shown.insert(each);
    }
  }
  std::erase_if(nodes, [&](const ModelNode& node) {
    return !shown.contains(node.handle);
  });
  model.SetNodes(std::move(nodes));
  return model;
}

std::string DerivedDifference(const World& a, const World& b) {
  if (a.scene().size() != b.scene().size() ||
      a.scene().derived_count() != b.scene().derived_count()) {
    return "the number of nodes";
  }
  for (const auto& [component, kind, column] : a.derived().entries()) {
    for (const Handle node : a.scene().NodesOfKind(kind)) {
      const std::string& id = a.scene().id(node);
      const Handle twin = b.scene().Find(id).value();
      if (!column->Equals(node, *b.derived().Find(component, kind), twin)) {
        return absl::StrCat(ComponentName(component), " of ", id);
      }
      if (a.scene().derived(node) &&
          a.scene().node(node)->SerializeAsString() !=
              b.scene().node(twin)->SerializeAsString()) {
        return "the derived node " + id;
      }
      if (a.DiagnosticsOf(node) != b.DiagnosticsOf(twin)) {
        return "diagnostics of " + id;
      }
    }
  }
  return "";
}

std::string MirrorDifference(const Mirror& mirror, const Model& model) {
  if (mirror.node_count() != model.nodes.size()) return "the number of nodes";
  if (!google::protobuf::util::MessageDifferencer::Equals(mirror.parameters(),
                                                          *model.parameters)) {
    return "the parameters";
  }
  const std::vector<const Mirror::Node*> top = mirror.ChildrenOf(nullptr);
  std::vector<const Mirror::Node*> pending(top.rbegin(), top.rend());
  std::set<uint64_t> meshes;
  for (const ModelNode& node : model.nodes) {
    if (pending.empty()) return "the hierarchy";
    const Mirror::Node& copy = *pending.back();
    pending.pop_back();
    if (const char* difference = NodeDifference(mirror, copy, model, node)) {
      return absl::StrCat(difference, " of ", node.authored->id());
    }
    const std::vector<const Mirror::Node*> children = mirror.ChildrenOf(&copy);
    pending.insert(pending.end(), children.rbegin(), children.rend());
    const Mirror::Node* parent = mirror.FindNode(copy.state.link().parent());
    if ((parent ? parent->state.id() : "") != node.authored->parent()) {
      return "the hierarchy";
    }
    for (const Part& part : node.parts.list) meshes.insert(part.mesh->id);
  }
  return meshes.size() == mirror.mesh_count() ? "" : "the number of meshes";
}

}  // namespace lintel
