#include "analysis/model.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <string>

#include "kernel/scene/load.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

constexpr size_t kNodesAtOnce = 512;

template <typename Map>
const v1::Material* FindIn(const Map& materials, const std::string& id) {
  const auto found = materials.find(id);
  return found == materials.end() ? nullptr : &found->second;
}

const DefaultMaterial* DefaultMaterialOf(const Parts& parts,
                                         std::string_view slot) {
  if (parts.default_materials == nullptr) return nullptr;
  const auto found =
      std::ranges::find(*parts.default_materials, slot, &DefaultMaterial::slot);
  return found == parts.default_materials->end() ? nullptr : &*found;
}

// Returns the id of the material that a slot has if the node names none.
std::string IdOfDefault(const ModelNode& node, const DefaultMaterial& entry) {
  if (entry.like.empty() || !entry.material_id.empty()) {
    return entry.material_id;
  }
  const DefaultMaterial* const like = DefaultMaterialOf(node.parts, entry.like);
  return like != nullptr && !like->material_id.empty()
             ? like->material_id
             : DefaultMaterialId(node.kind, entry.like);
}

struct NodeList {
  explicit NodeList(const Snapshot& snapshot) {
    const World& world = snapshot.world();
    std::vector<Handle> order;
    world.scene().ForEachNode(Handle::Root(),
                              [&](Handle node) { order.push_back(node); });
    nodes.resize(order.size());
    tbb::parallel_for(tbb::blocked_range<size_t>(0, order.size(), kNodesAtOnce),
                      [&](const auto& range) {
                        for (size_t i = range.begin(); i < range.end(); ++i) {
                          nodes[i] = ModelNode::Capture(world, order[i]);
                        }
                      });
  }

  std::vector<ModelNode> nodes;
};

}  // namespace

KindId ModelNode::KindOf(const World& world, Handle node) {
  const AppearanceSource* const appearance =
      world.derived().Get<AppearanceSource>(node);
  return appearance != nullptr ? appearance->kind.value_or(node.kind())
                               : node.kind();
}

const Traits& ModelNode::TraitsOf(const World& world, Handle node) {
  const auto& traits = world.engine().traits[KindOf(world, node)];
  if (traits == nullptr) return kPlainTraits;
  if (traits->variant == nullptr) return *traits;
  const AppearanceSource* const appearance =
      world.derived().Get<AppearanceSource>(node);
  return traits->variant(appearance != nullptr ? *appearance->model
                                               : *world.scene().node(node));
}

ModelNode ModelNode::Capture(const World& world, Handle node) {
  const Scene& scene = world.scene();
  const DerivedStore& derived = world.derived();
  ModelNode captured = {.authored = scene.node(node),
                        .handle = node,
                        .parent = scene.parent(node),
                        .order = scene.order(node),
                        .diagnostics = world.DiagnosticsOf(node),
                        .derived = scene.derived(node)};
  if (const auto* local = derived.Get<LocalTransform>(node)) {
    captured.transform = local->value;
  }
  if (const auto* parts = derived.Get<Parts>(node)) captured.parts = *parts;
  if (const auto* reference = derived.Get<ModelReference>(node)) {
    captured.reference = *reference;
  }
  if (const auto* figure = derived.Get<Figure>(node)) captured.figure = *figure;
  if (const auto* appearance = derived.Get<AppearanceSource>(node)) {
    captured.appearance = *appearance;
  }
  captured.kind = scene.schema().kind(KindOf(world, node)).name;
  captured.traits = &TraitsOf(world, node);
  return captured;
}

std::string ModelNode::ChoiceFor(std::string_view slot) const {
  const auto& slots = look().slots();
  if (const auto chosen = slots.find(slot); chosen != slots.end()) {
    return chosen->second;
  }
  if (parts.default_materials == nullptr) return "";
  const DefaultMaterial* last = nullptr;
  for (const DefaultMaterial& fallback : *parts.default_materials) {
    if (fallback.slot != slot) continue;
    last = &fallback;
    if (fallback.like.empty()) break;
    if (const auto like = slots.find(fallback.like); like != slots.end()) {
      return like->second;
    }
  }
  return last != nullptr ? IdOfDefault(*this, *last) : "";
}

google::protobuf::Map<std::string, std::string> ModelNode::Slots() const {
  google::protobuf::Map<std::string, std::string> slots = look().slots();
  if (parts.default_materials == nullptr) return slots;
  for (const DefaultMaterial& fallback : *parts.default_materials) {
    slots[fallback.slot] = ChoiceFor(fallback.slot);
  }
  return slots;
}

const v1::Material* ModelNode::FindDefaultMaterial(std::string_view id) const {
  if (parts.default_materials == nullptr || id.empty()) return nullptr;
  // An entry with no colour only names a material, as a layer's does.
  const auto found = std::ranges::find_if(
      *parts.default_materials, [&](const DefaultMaterial& each) {
        return each.material_id == id && each.material.has_color();
      });
  return found == parts.default_materials->end() ? nullptr : &found->material;
}

std::vector<Part> ModelNode::PartsWith(Part::Role role) const {
  std::vector<Part> list = parts.list;
  std::erase_if(list, [&](const Part& part) { return part.role != role; });
  return list;
}

void ModelNode::MakeCarrier() {
  carrier = true;
  parts = {};
  reference.reset();
  figure.reset();
  diagnostics.clear();
}

absl::Span<const ModelNode> Model::NodesOf(const Snapshot& snapshot) {
  return snapshot.Get<NodeList>().nodes;
}

Model Model::Of(std::shared_ptr<const Snapshot> snapshot) {
  const World& world = snapshot->world();
  const absl::Span<const ModelNode> nodes = NodesOf(*snapshot);
  return {&world.engine(), world.scene().resources(),
          world.scene().parameters(), std::move(snapshot), nodes};
}

Model Model::OfAuthored(const Engine& engine, const Scene& scene) {
  std::vector<ModelNode> nodes;
  scene.ForEachDescendant(Handle::Root(), [&](Handle node) {
    nodes.push_back({scene.node(node)});
  });
  Model model = {&engine, scene.resources(), scene.parameters()};
  model.SetNodes(std::move(nodes));
  return model;
}

void Model::SetNodes(std::vector<ModelNode> list) {
  own_nodes = std::make_shared<std::vector<ModelNode>>(std::move(list));
  nodes = *own_nodes;
}

NodeView Model::ViewOf(const ModelNode& node) const {
  const World& world = snapshot->world();
  return {
      world.scene(), world.derived(), left_out,
      node.appearance ? *world.scene().Find(node.look().id()) : node.handle};
}

std::pair<std::string, const v1::Material*> Model::PaintOf(
    const ModelNode& node, std::string_view slot) const {
  for (const std::string& id :
       {node.ChoiceFor(slot), DefaultMaterialId(node.kind, slot)}) {
    for (const v1::Material* material : {FindIn(resources->materials(), id),
                                         FindIn(engine->default_materials, id),
                                         FindIn(engine->library.catalogue, id),
                                         node.FindDefaultMaterial(id)}) {
      if (material != nullptr) return {id, material};
    }
  }
  if (const DefaultMaterial* own = DefaultMaterialOf(node.parts, slot)) {
    return {own->material_id, &own->material};
  }
  return {"", &v1::Material::default_instance()};
}

v1::Scene Model::Authored() const {
  v1::Scene scene;
  scene.set_format_version(kSceneFormatVersion);
  if (resources->ByteSizeLong() > 0) *scene.mutable_resources() = *resources;
  if (!parameters->by_name().empty()) {
    *scene.mutable_resources()->mutable_parameters() = parameters->by_name();
  }
  for (const ModelNode& node : nodes) {
    if (!node.derived) *scene.add_nodes() = *node.authored;
  }
  return scene;
}

}  // namespace lintel
