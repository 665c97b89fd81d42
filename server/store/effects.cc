#include "server/store/effects.h"

#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "absl/functional/overload.h"

namespace lintel::server {
namespace {

template <typename Message>
std::shared_ptr<const Message> Take(Message* message) {
  return std::make_shared<Message>(std::move(*message));
}

bool HasPlace(const v1::Node& node, bool is_new, const Scene& scene) {
  const std::optional<KindId> kind = scene.schema().KindOf(node);
  const std::optional<Handle> old = scene.Find(node.id());
  return kind && scene.Find(node.parent()) &&
         (is_new ? !old : old && old->kind() == *kind);
}

std::optional<Effect> Decode(store::Effect& stored, const Scene& scene) {
  switch (stored.change_case()) {
    case store::Effect::kInsert:
      if (!HasPlace(stored.insert(), /*is_new=*/true, scene)) break;
      return InsertNode{Take(stored.mutable_insert())};
    case store::Effect::kReplace:
      if (!HasPlace(stored.replace(), /*is_new=*/false, scene)) break;
      return ReplaceNode{Take(stored.mutable_replace())};
    case store::Effect::kMove:
      if (!HasPlace(stored.move(), /*is_new=*/false, scene) ||
          !scene.Find(stored.before())) {
        break;
      }
      return MoveNode{Take(stored.mutable_move()), stored.before()};
    case store::Effect::kErase:
      if (stored.erase().empty() || !scene.Find(stored.erase())) break;
      return EraseSubtree{stored.erase()};
    case store::Effect::kResources:
      return ReplaceResources{Take(stored.mutable_resources())};
    case store::Effect::kParameters:
      return ReplaceParameters{Take(stored.mutable_parameters())};
    case store::Effect::CHANGE_NOT_SET:
      break;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Effect> EffectsOf(const Scene& scene) {
  std::vector<Effect> effects = {ReplaceResources{scene.resources()}};
  if (!scene.parameters()->by_name().empty()) {
    effects.emplace_back(ReplaceParameters{scene.parameters()});
  }
  scene.ForEachDescendant(Handle::Root(), [&](Handle node) {
    effects.emplace_back(InsertNode{scene.node(node)});
  });
  return effects;
}

Scene Renewed(const Scene& scene) {
  Scene renewed(scene.schema());
  for (const Effect& effect : EffectsOf(scene)) renewed.Apply(effect);
  return renewed;
}

void AddEffects(absl::Span<const Effect> effects, store::Record& record) {
  for (const Effect& effect : effects) {
    store::Effect& stored = *record.add_effects();
    std::visit(
        absl::Overload{
            [&](const InsertNode& e) { *stored.mutable_insert() = *e.node; },
            [&](const ReplaceNode& e) { *stored.mutable_replace() = *e.node; },
            [&](const MoveNode& e) {
              *stored.mutable_move() = *e.node;
              stored.set_before(e.before);
            },
            [&](const EraseSubtree& e) { stored.set_erase(e.id); },
            [&](const ReplaceResources& e) {
              *stored.mutable_resources() = *e.resources;
            },
            [&](const ReplaceParameters& e) {
              *stored.mutable_parameters() = *e.parameters;
            }},
        effect);
  }
}

absl::Status Replay(store::Record& record, Scene& scene) {
  for (store::Effect& stored : *record.mutable_effects()) {
    const std::optional<Effect> effect = Decode(stored, scene);
    if (!effect) return absl::DataLossError("its log does not fit its scene");
    scene.Apply(*effect);
  }
  return absl::OkStatus();
}

}  // namespace lintel::server
