#include "formats/model.h"

#include <string>

#include "systems/transform/transform.h"

namespace lintel {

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
  return captured;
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
  model.nodes.reserve(world.scene().size() + world.scene().derived_count());
  world.scene().ForEachNode(Handle::Root(), [&](Handle node) {
    model.nodes.push_back(ModelNode::Capture(world, node));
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

const v1::Material& Model::MaterialOf(const ModelNode& node,
                                      std::string_view slot) const {
  const auto& own = resources->materials();
  const auto& slots = node.look().slots();
  const auto chosen = slots.find(slot);
  const std::string fallback = DefaultMaterialId(node.kind, slot);
  for (const std::string* id :
       {chosen != slots.end() ? &chosen->second : &fallback, &fallback}) {
    if (const auto found = own.find(*id); found != own.end()) {
      return found->second;
    }
    if (const auto found = engine->default_materials.find(*id);
        found != engine->default_materials.end()) {
      return found->second;
    }
  }
  return v1::Material::default_instance();
}

}  // namespace lintel
