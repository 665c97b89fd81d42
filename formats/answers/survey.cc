#include "formats/answers/survey.h"

#include <algorithm>

#include "kernel/scene/effect.h"

namespace lintel {
namespace {

Scene SceneWithRooms(const Model& model) {
  v1::Resources resources = *model.resources;
  resources.mutable_rooms();
  resources.clear_clashes();
  return SceneOf(model, std::move(resources), [](const ModelNode& node) {
    return !node.authored->has_array() && !node.authored->has_emitter();
  });
}

}  // namespace

Scene SceneOf(const Model& model, v1::Resources resources,
              absl::FunctionRef<bool(const ModelNode&)> keep) {
  Scene scene(model.engine->schema);
  scene.Apply(
      ReplaceResources{std::make_shared<v1::Resources>(std::move(resources))});
  for (const ModelNode& node : model.nodes) {
    const v1::Node& authored = *node.authored;
    if (!node.derived && scene.Find(authored.parent()) && keep(node)) {
      scene.Apply(InsertNode{node.authored});
    }
  }
  return scene;
}

Survey::Survey(const Model& model)
    : omits_rooms_(model.omits_rooms),
      world_(*model.engine, SceneWithRooms(model)) {
  for (const ModelNode& node : model.nodes) {
    if (node.hidden()) hidden_.insert(node.authored->id());
  }
  world_.Update();
}

void Survey::ForEachChild(const ModelNode& node,
                          absl::FunctionRef<void(Handle)> visit) const {
  if (const std::optional<Handle> handle =
          world_.scene().Find(node.look().id())) {
    world_.scene().ForEachChild(*handle, visit);
  }
}

std::vector<const v1::Node*> Survey::RoomsOn(const ModelNode& level) const {
  std::vector<const v1::Node*> rooms;
  ForEachChild(level, [&](Handle child) {
    const v1::Node& node = *world_.scene().node(child);
    if (node.has_room() && !omits_rooms_) rooms.push_back(&node);
  });
  std::ranges::stable_sort(rooms, {}, [](const v1::Node* node) {
    return std::pair(std::round(node->room().centre().z() * 1e3),
                     node->room().centre().x());
  });
  return rooms;
}

}  // namespace lintel
