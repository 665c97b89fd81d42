#include "formats/model.h"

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

const Undercoat* UndercoatOf(const Parts& parts, std::string_view slot) {
  if (parts.undercoats == nullptr) return nullptr;
  const auto found =
      std::ranges::find(*parts.undercoats, slot, &Undercoat::slot);
  return found == parts.undercoats->end() ? nullptr : &*found;
}

}  // namespace

ModelNode ModelNode::Capture(const World& world, Handle node) {
  const Scene& scene = world.scene();
  const DerivedStore& derived = world.derived();
  ModelNode captured = {.authored = scene.node(node),
                        .kind = scene.schema().kind(node.kind()).name,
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
  if (const auto* guise = derived.Get<Guise>(node)) {
    captured.guise = *guise;
    if (guise->kind) captured.kind = scene.schema().kind(*guise->kind).name;
  }
  if (captured.look().has_roof()) {
    const std::optional<Handle> roof = scene.Find(captured.look().id());
    const auto* surface = roof ? derived.Get<RoofSurface>(*roof) : nullptr;
    if (surface != nullptr) captured.skin = surface->skin;
  }
  return captured;
}

std::string ModelNode::ChoiceFor(std::string_view slot) const {
  const auto& slots = look().slots();
  if (const auto chosen = slots.find(slot); chosen != slots.end()) {
    return chosen->second;
  }
  const Undercoat* const undercoat = UndercoatOf(parts, slot);
  if (undercoat == nullptr) return "";
  if (undercoat->like.empty()) return undercoat->material_id;
  const auto like = slots.find(undercoat->like);
  return like != slots.end() ? like->second
                             : DefaultMaterialId(kind, undercoat->like);
}

google::protobuf::Map<std::string, std::string> ModelNode::Slots() const {
  google::protobuf::Map<std::string, std::string> slots = look().slots();
  if (parts.undercoats == nullptr) return slots;
  for (const Undercoat& undercoat : *parts.undercoats) {
    slots[undercoat.slot] = ChoiceFor(undercoat.slot);
  }
  return slots;
}

const v1::Material* ModelNode::FindUndercoat(std::string_view id) const {
  if (parts.undercoats == nullptr || id.empty()) return nullptr;
  const auto found =
      std::ranges::find(*parts.undercoats, id, &Undercoat::material_id);
  return found == parts.undercoats->end() ? nullptr : &found->material;
}

void ModelNode::MakeCarrier() {
  carrier = true;
  parts = {};
  reference.reset();
  figure.reset();
  diagnostics.clear();
}

Model Model::Capture(const World& world) {
  Model model = {&world.engine(), world.scene().resources()};
  std::vector<Handle> order;
  world.scene().ForEachNode(Handle::Root(),
                            [&](Handle node) { order.push_back(node); });
  model.nodes.resize(order.size());
  tbb::parallel_for(tbb::blocked_range<size_t>(0, order.size(), kNodesAtOnce),
                    [&](const auto& range) {
                      for (size_t i = range.begin(); i < range.end(); ++i) {
                        model.nodes[i] = ModelNode::Capture(world, order[i]);
                      }
                    });
  return model;
}

Model Model::OfAuthored(const Engine& engine, const Scene& scene) {
  Model model = {&engine, scene.resources()};
  scene.ForEachDescendant(Handle::Root(), [&](Handle node) {
    model.nodes.push_back({scene.node(node)});
  });
  return model;
}

std::pair<std::string, const v1::Material*> Model::PaintOf(
    const ModelNode& node, std::string_view slot) const {
  for (const std::string& id :
       {node.ChoiceFor(slot), DefaultMaterialId(node.kind, slot)}) {
    for (const v1::Material* material :
         {FindIn(resources->materials(), id),
          FindIn(engine->default_materials, id),
          FindIn(engine->library.catalogue, id), node.FindUndercoat(id)}) {
      if (material != nullptr) return {id, material};
    }
  }
  if (const Undercoat* own = UndercoatOf(node.parts, slot)) {
    return {own->material_id, &own->material};
  }
  return {"", &v1::Material::default_instance()};
}

v1::Scene Model::Authored() const {
  v1::Scene scene;
  scene.set_format_version(kSceneFormatVersion);
  if (resources->ByteSizeLong() > 0) *scene.mutable_resources() = *resources;
  for (const ModelNode& node : nodes) {
    if (!node.derived) *scene.add_nodes() = *node.authored;
  }
  return scene;
}

}  // namespace lintel
